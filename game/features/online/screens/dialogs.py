"""The cards that open over a room or its match."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.base.language import tr
from game.ui.app import App
from game.ui.dialog import Dialog
from game.ui.paint.canvas import Canvas
from game.ui.paint.rect import Rect
from game.ui.widgets.pages import Pages
from game.ui.widgets.widgets import Button, TextBox, Widget


class ListItem(NamedTuple):
    id: str
    label: str
    action: Callable[[], object]
    chosen: bool | None = None  # One that can be ticked leaves the list open.


class Listing(Dialog):
    def __init__(self, app: App, heading: str, items: Callable[[], Sequence[ListItem]]) -> None:
        super().__init__(app, "back")
        self._heading, self._items, self._pages = heading, items, Pages("items")

    @property
    def busy(self) -> bool:
        return self._under.busy

    @property
    def _card(self) -> Rect:
        return self.app.canvas.area.centred(440, 170 + 50 * min(len(self._items()), 9))

    def _take(self, item: ListItem) -> None:
        if item.chosen is None:
            self.back()
        item.action()

    def widgets(self) -> list[Widget]:
        card = self._card
        area = Rect(card.x + 28, card.y + 86, card.w - 56, card.h - 169)
        rows, turner = self._pages.lay_out(self._items(), area, 44, 6)
        back = Rect(area.x, card.bottom - 70, area.w, 44)
        return [
            *(
                Button(
                    item.id,
                    rect,
                    item.label,
                    partial(self._take, item),
                    "plain" if item.chosen is None else "row",
                    chosen=item.chosen,
                    one_of_many=False,
                )
                for item, rect in rows
            ),
            *turner,
            Button("back", back, tr("Back"), self.back, "primary"),
        ]

    def paint(self, canvas: Canvas) -> None:
        self.paint_card(canvas, self._card, self._heading)


class PasswordDialog(Dialog):
    def __init__(
        self, app: App, heading: str, enter: Callable[[str], object], cancel: Callable[[], object]
    ) -> None:
        super().__init__(app, "password")
        self._heading, self._enter, self._cancel = heading, enter, cancel
        self.form.typed = self._typed = ""

    def update(self, seconds: float) -> None:
        """What is typed has to outlast a Tab to the button."""
        self._typed = self._typed if self.form.typed is None else self.form.typed

    @property
    def _card(self) -> Rect:
        return self.app.canvas.area.centred(520, 230)

    def _take(self, password: str) -> None:
        self.app.close_screen()
        self._enter(password)

    def back(self) -> None:
        self.app.close_screen()
        self._cancel()

    def widgets(self) -> list[Widget]:
        card = self._card
        rows = Rect(card.x + 28, card.y + 92, card.w - 56, 0)
        cancel, join = rows.row(1, 48, 14).centred(332, 44).columns(2, 12)
        typed = self.form.typed or self._typed
        return [
            TextBox("password", rows.row(0, 48, 14), self._typed, self._take, needs_enter=True),
            Button("back", cancel, tr("Cancel"), self.back),
            Button("join", join, tr("Join"), partial(self._take, typed), "primary"),
        ]

    def paint(self, canvas: Canvas) -> None:
        self.paint_card(canvas, self._card, self._heading)

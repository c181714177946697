"""The base class of the cards that open over a screen, and a dialog that asks for confirmation."""

from collections.abc import Callable
from typing import NamedTuple

from game.base.language import tr
from game.ui.action import Action
from game.ui.app import App
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import BLACK, Look, faded
from game.ui.paint.rect import Rect
from game.ui.paint.text_styles import (
    CARD_TITLE,
    NOTE,
    write,
)
from game.ui.screen import Screen
from game.ui.widgets.layout import Column, Layout, Part, Row, Text
from game.ui.widgets.widgets import Widget


class Margins(NamedTuple):
    top: float = 80  # The heading is drawn inside the top margin.
    side: float = 28
    bottom: float = 28


class Dialog(Screen):
    """A card over the screen beneath, in that screen's look. A subclass gives its `content`."""

    app: App
    see_through = True
    dims_the_rest = True
    width = 480.0
    margins = Margins()

    def __init__(self, app: App, heading: str, focus: str | None = None) -> None:
        super().__init__(app, focus)
        self.heading = heading
        self._under = app.screens[-1]

    @property
    def look(self) -> Look:
        return self._under.look

    @property
    def caption(self) -> str:
        return self._under.caption

    def content(self) -> Part:
        """Return what is under the heading. The card is made high enough for it."""
        raise NotImplementedError

    def card_of(self, height: float) -> Rect:
        return self.app.canvas.area.centred(self.width, height)

    def _lay_out(self) -> tuple[Rect, Layout]:
        canvas = self.app.canvas
        content = self.content()
        top, side, bottom = self.margins
        card = self.card_of(top + content.height_at(canvas, self.width - 2 * side) + bottom)
        return card, content.laid_out(canvas, card.inset(side, top, side, bottom))

    def widgets(self) -> list[Widget]:
        return self._lay_out()[1].widgets

    def paint(self, canvas: Canvas) -> None:
        look = self.look
        card, layout = self._lay_out()
        if self.dims_the_rest:
            canvas.box(canvas.whole_area, faded(look["background"], 0.78))
        canvas.glow(card.grown(-10), faded(BLACK, 0.45), 40)
        canvas.box(card, look["background"], look.radius + 6, look["edge"], 1.5)
        write(canvas, look, self.heading, card.head(88).inset(20, 0, 20, 0), CARD_TITLE, "centre")
        self.form.paint(canvas, look)
        layout.paint(look)


class Confirm(Dialog):
    """Asks before something is thrown away. The focus starts on the Cancel button."""

    def __init__(
        self, app: App, heading: str, warning: str, label: str, action: Callable[[], object]
    ) -> None:
        super().__init__(app, heading, "keep")
        self.warning = warning
        self.label = label
        self.action = action

    def content(self) -> Part:
        return Column(
            Text(self.warning, NOTE, max_lines=2, height=48),
            Row(
                Action("keep", tr("Cancel"), self.back), Action("confirm", self.label, self.confirm)
            ),
            gap=28,
        )

    def confirm(self) -> None:
        self.back()
        self.action()

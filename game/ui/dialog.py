"""The frame of every card that opens over a screen, and the one that asks to confirm."""

from collections.abc import Callable

from game.base.language import tr
from game.ui.app import App
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import BLACK, Look, faded
from game.ui.paint.rect import Rect
from game.ui.screen import Screen
from game.ui.widgets.widgets import Button, Widget


class Dialog(Screen):
    """A card over the screen beneath, in that screen's look."""

    app: App
    see_through = True

    def __init__(self, app: App, focus: str | None = None) -> None:
        super().__init__(app, focus)
        self._under = app.screens[-1]

    @property
    def look(self) -> Look:
        return self._under.look

    @property
    def caption(self) -> str:
        return self._under.caption

    def paint_card(self, canvas: Canvas, card: Rect, heading: str, *, dim: bool = True) -> None:
        look = self.look
        if dim:
            canvas.box(canvas.area, faded(look["background"], 0.78))
        canvas.glow(card.grown(-10), faded(BLACK, 0.45), 40)
        canvas.box(card, look["background"], look.radius + 6, look["edge"], 1.5)
        canvas.text(
            heading,
            card.cx,
            card.y + 44,
            28,
            look["text"],
            bold=True,
            align="centre",
            most=card.w - 40,
        )
        self.form.paint(canvas, look)


class Confirm(Dialog):
    """Asks before something is thrown away. The focus starts on keeping it."""

    def __init__(
        self, app: App, heading: str, warning: str, label: str, action: Callable[[], object]
    ) -> None:
        super().__init__(app, "keep")
        self.heading, self.warning, self.label, self.action = heading, warning, label, action

    @property
    def _card(self) -> Rect:
        return self.app.canvas.area.centred(480, 228)

    def widgets(self) -> list[Widget]:
        card = self._card
        keep, go_on = Rect(card.x + 28, card.bottom - 72, card.w - 56, 44).columns(2, 12)
        return [
            Button("keep", keep, tr("Cancel"), self.back),
            Button("confirm", go_on, self.label, self.confirm),
        ]

    def confirm(self) -> None:
        self.back()
        self.action()

    def paint(self, canvas: Canvas) -> None:
        card = self._card
        self.paint_card(canvas, card, self.heading)
        lines = canvas.wrap(self.warning, 17, card.w - 56)[:2]
        for row, line in enumerate(lines):
            y = card.y + 116 - 12 * len(lines) + 24 * row
            canvas.text(line, card.cx, y, 17, self.look["muted"], align="centre", most=card.w - 40)

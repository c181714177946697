"""The frame of every card that opens over a screen."""

from game.ui.app import App
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import BLACK, Look, faded
from game.ui.paint.rect import Rect
from game.ui.screen import Screen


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

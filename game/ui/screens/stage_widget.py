"""One stage on a campaign's page."""

from collections.abc import Callable
from dataclasses import dataclass

from game.ui.offer import Offer
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look, faded, ink_on, mixed
from game.ui.paint.medals import paint_medal
from game.ui.widgets.widgets import Widget


@dataclass
class StageStone(Widget):
    """A stage that is won is a solid cell, one that is open is an outline, and the rest are dim."""

    stage: Offer
    number: int
    name_width: float
    action: Callable[[], object]

    def accept(self) -> None:
        if not self.stage.locked_by:
            self.action()

    def paint(self, canvas: Canvas, look: Look, focused: bool) -> None:
        rect = self.rect
        stage = self.stage
        tint = look[stage.card.colour]
        radius = rect.w * 0.18
        if look.theme.glow and not stage.locked_by and (focused or not stage.is_won):
            canvas.glow(rect.grown(-8), faded(tint, 0.9), 36)
        if stage.is_won:
            canvas.cell(rect, tint, "soft", tint)
            ink = ink_on(tint)
        elif stage.locked_by:
            canvas.box(rect, look["panel"], radius, look["edge"], 1.5)
            ink = faded(look["muted"], 0.55)
        else:
            canvas.box(rect, mixed(look["field"], tint, 0.25), radius, tint, 3)
            ink = look["text"]
        if focused:
            canvas.box(rect.grown(6), None, radius + 5, look["text"], 2.5)
        canvas.text(
            str(self.number), rect.cx, rect.cy, rect.h * 0.44, ink, bold=True, align="centre"
        )
        name = faded(look["muted"], 0.7) if stage.locked_by else look["text"]
        y = rect.bottom + 19
        canvas.text(
            stage.title, rect.cx, y, 15, name, bold=True, align="centre", max_width=self.name_width
        )
        paint_medal(canvas, stage.medal, rect.right - 2, rect.y + 2, 11)

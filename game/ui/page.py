"""The frame of every full screen of the menus."""

from game.base.language import tr
from game.ui.app import App
from game.ui.paint.canvas import Canvas
from game.ui.paint.rect import Rect
from game.ui.screen import Screen
from game.ui.widgets.widgets import Button


class Page(Screen):
    """A screen with a heading, a body, and a foot that has Back and a line of help."""

    app: App
    scrim = 0.6

    @property
    def frame(self) -> Rect:
        area = self.app.canvas.area
        return area.centred(
            min(1180, area.w - 48), min(area.h - 48, 672 if area.w > area.h else 1000)
        )

    @property
    def body(self) -> Rect:
        frame = self.frame
        return Rect(frame.x, frame.y + 64, frame.w, frame.h - 64 - 64)

    def back_button(self) -> Button:
        return Button(
            "back", Rect(self.frame.x, self.frame.bottom - 44, 120, 44), tr("Back"), self.back
        )

    def paint_page(self, canvas: Canvas, heading: str, help_width: float = 2000) -> None:
        frame, look = self.frame, self.look
        canvas.text(heading, frame.x, frame.y + 24, 34, look["text"], bold=True, most=frame.w)
        if widget := self.form.focused():
            room = min(help_width, frame.w - 140)
            lines = canvas.wrap(widget.about, 15, room)[:2]
            for row, line in enumerate(lines):
                y = frame.bottom - 22 + 20 * row - 10 * (len(lines) - 1)
                canvas.text(line, frame.x + 140, y, 15, look["muted"], most=room)
        self.form.paint(canvas, look)

"""What every screen has in common."""

from typing import TYPE_CHECKING

from game.language import tr
from game.ui.devices.press import Press
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import BLACK, Look, faded
from game.ui.paint.rect import Rect
from game.ui.widgets.form import Form
from game.ui.widgets.widgets import Button, Widget

if TYPE_CHECKING:
    from game.ui.app import App


class Screen:
    """Screens form a stack. The top one gets input and time; it may let those under it show."""

    see_through = False
    notices_top = 24.0

    def __init__(self, app: "App", focus: str | None = None) -> None:
        self.app = app
        self.form = Form(self.widgets, app.audio.play)
        self.form.focus = focus

    @property
    def look(self) -> Look:
        return self.app.look

    @property
    def caption(self) -> str:
        """For the window's title bar."""
        return "Quadfall"

    @property
    def busy(self) -> bool:
        """Whether it needs every frame even when nothing seems to change."""
        return False

    @property
    def playing(self) -> bool:
        """Whether directions move a block, so that holding one must not repeat it as in a menu."""
        return False

    @property
    def wants_every_key(self) -> bool:
        """Whether even the keys for muting and fullscreen should come to it."""
        return self.form.typed is not None

    def widgets(self) -> list[Widget]:
        return []

    def paint(self, canvas: Canvas) -> None:
        self.form.paint(canvas, self.look)

    def update(self, seconds: float) -> None:
        """This much time has passed."""

    def press(self, press: Press) -> None:
        if not self.form.press(press) and press.menu_move == "back":
            self.back()

    def release(self, press: Press) -> None:
        """A key or button has come up."""

    def point(self, x: float, y: float) -> None:
        self.form.point(x, y)

    def click(self, x: float, y: float, *, primary: bool) -> None:
        if primary:
            self.form.click(x, y)

    def drag(self, x: float, y: float) -> None:
        self.form.drag(x)

    def scroll(self, step: int) -> None:
        if widget := self.form.focused():
            widget.adjust(step)

    def interrupt(self) -> None:
        """The window has lost the focus, or a gamepad has gone."""

    def reloaded(self) -> None:
        """The files have been read again."""

    def back(self) -> None:
        self.app.close_screen()

    def returned(self) -> None:
        """It is on top again."""

    def closed(self) -> None:
        """It has left the stack."""


class Page(Screen):
    """A screen with a heading, a body, and a foot that has Back and a line of help."""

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


class Dialog(Screen):
    """A card over the screen beneath, in that screen's look."""

    see_through = True

    def __init__(self, app: "App", focus: str | None = None) -> None:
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

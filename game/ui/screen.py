"""What every screen has in common."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from game.config.settings import Request
from game.ui.audio import Audio
from game.ui.devices.press import Press
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look
from game.ui.paint.rect import Rect
from game.ui.widgets.form import Form
from game.ui.widgets.widgets import Widget


class Stack(Protocol):
    """What every screen needs of the App, which holds the screens and so cannot be named here."""

    look: Look
    audio: Audio

    def close_screen(self) -> None: ...


class Screen:
    """Screens form a stack. The top one gets input and time; it may let those under it show."""

    see_through = False
    scrim = 0.0
    """How far the backdrop is dimmed behind it."""
    rests_after_seconds = 10.0
    """With no input for this long, its ornaments stand still, unless it is `busy`."""
    request: Request | None = None
    """The game whose settings are in force while it is open."""

    def __init__(self, app: Stack, focus: str | None = None) -> None:
        self.app = app
        self.form = Form(self.widgets, app.audio.play)
        self.form.focus = focus

    @property
    def look(self) -> Look:
        return self.app.look

    @property
    def caption(self) -> str:
        """Return the text for the window's title bar."""
        return "Quadfall"

    def notices_corner(self, area: Rect) -> tuple[float, float]:
        return area.right - 20, 76

    @property
    def music(self) -> str | None:
        """A sound's name or path. None leaves it to the screen beneath, or to the theme."""
        return None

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

    def update_beneath(self, seconds: float) -> None:
        """The same, while another screen is on top."""

    def refresh(self) -> None:
        """Bring what it shows up to date. This comes before `paint`, which changes nothing."""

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

    def reloaded(self, saved: Sequence[Path]) -> list[str] | None:
        """The files have been read again. It may return rules that must wait for the next game."""

    def back(self) -> None:
        self.app.close_screen()

    def returned(self) -> None:
        """It is on top again."""

    def closed(self) -> None:
        """It has left the stack."""

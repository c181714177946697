"""The base class for platforms, with default versions of all the methods that the window calls."""

import subprocess
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any


class Platform:
    """The default behaviour, which each operating system's subclass may override.

    A key's *place* is its physical position on the keyboard. A platform that knows the place puts
    the place's number above the 32 bits of the key's symbol. A release then matches its press, even
    if Shift has changed in between.
    """

    places: Mapping[int, str] = {}
    """The name of the key that a US keyboard has in each place, by the place's number."""
    caps: Mapping[str, str] = {}
    """What to call a key on screen, where that is not its name."""
    icon_sizes: tuple[int, ...] = (32, 64)
    scroll_direction = 1
    """The sign, 1 or -1, of the value that pyglet reports for scrolling up."""
    _last_screen: Any = None

    def load_libraries(self) -> None:
        """Import arcade, with pyglet set up for this platform."""
        import arcade  # noqa: F401 (it sets the option below to "stretch")
        import pyglet

        # Our layout follows the window's size, so sizes and the mouse can be in plain pixels.
        pyglet.options.dpi_scaling = "real"

    def scale_of(self, screen: Any) -> float:
        """Return how many times larger than usual a window should be on this screen."""
        return float(screen.get_scale())

    def screen_of(self, window: Any) -> Any:
        """Return the monitor that has the middle of the window."""
        if window.fullscreen:
            return window.screen
        x, y = window.get_location()
        middle = x + window.width // 2, y + window.height // 2
        if not _holds(self._last_screen, *middle):  # Asking for the monitors can take long.
            screens = window.display.get_screens()
            self._last_screen = next((s for s in screens if _holds(s, *middle)), window.screen)
        return self._last_screen

    def refresh_rate(self, window: Any) -> float:
        """Return how many frames a second the window's monitor shows."""
        try:
            rate = self.screen_of(window).get_mode().rate
        except (AttributeError, NotImplementedError, IndexError):
            rate = None
        return usual_unless_likely(rate)

    def set_fullscreen(self, window: Any, fullscreen: bool) -> None:
        window.set_fullscreen(fullscreen, self.screen_of(window) if fullscreen else None)

    def set_vsync(self, window: Any, vsync: bool) -> None:
        window.set_vsync(vsync)

    def expect_frame(self, seconds: float) -> None:
        """Tell the platform that the next update is due in this many seconds."""

    def prepare_gamepads(self) -> None:
        """Do any setup that is needed before pyglet looks for gamepads."""

    def adopt(self, window: Any, shut_down: Callable[[], None]) -> None:
        """Set up a new window. Arrange to call `shut_down` if the system ends the process."""

    def allow_input_method(self, window: Any, allowed: bool) -> None:
        """Switch the input method, such as Pinyin, on or off. It is on only for editing text."""

    def forget_held_keys(self, window: Any) -> None:
        """Forget the keys that are down, because no release will be reported for them."""

    def direction_pad(self, controller: Any, x: float, y: float) -> tuple[float, float]:
        """Return which way the direction pad is pushed, given what pyglet has reported."""
        return x, y

    def language(self) -> str | None:
        """Return the user's language, on systems that do not tell a double-clicked program."""
        return None

    def open_in_editor(self, path: Path) -> None:
        """Open a text file in the user's editor, without waiting. Raises OSError."""
        subprocess.Popen(["xdg-open", path], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def show_error(self, text: str) -> None:
        """Show a message box, and wait until it is closed."""


def usual_unless_likely(rate: float | None) -> float:
    """Return `rate` if it is believable, or else 60. Some drivers report a rate of 0 or 1."""
    return float(rate) if rate and 59 <= rate <= 500 else 60.0


def _holds(screen: Any, x: int, y: int) -> bool:
    if screen is None:
        return False
    return bool(0 <= x - screen.x < screen.width and 0 <= y - screen.y < screen.height)

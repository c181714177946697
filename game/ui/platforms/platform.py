"""All that the window asks of a platform, with the usual answers."""

from collections.abc import Callable, Mapping
from typing import Any


class Platform:
    """Where a platform can tell a key's place, it puts its number above the 32 bits of its symbol.

    A key is then released as the same key that was pressed, whatever Shift has done meanwhile.
    """

    places: Mapping[int, str] = {}
    """By that number, the key that a US keyboard has in each place."""
    caps: Mapping[str, str] = {}
    """What to call a key on screen, where that is not its name."""
    icon_sizes: tuple[int, ...] = (32, 64)
    scroll_direction = 1
    """pyglet's sign for scrolling up."""

    def load_libraries(self) -> None:
        """Import arcade, with pyglet set up for this platform."""
        import arcade  # noqa: F401 (it sets the option below to "stretch")
        import pyglet

        # Our layout follows the window's size, so sizes and the mouse can be in plain pixels.
        pyglet.options.dpi_scaling = "real"

    def scale_of(self, screen: Any) -> float:
        """How much larger than usual a window should be on this screen."""
        return float(screen.get_scale())

    def adopt(self, window: Any, shut_down: Callable[[], None]) -> None:
        """The window has been made. Call `shut_down` if the process is about to be ended."""

    def allow_input_method(self, window: Any, allowed: bool) -> None:
        """It is allowed only while a text box is being edited."""

    def forget_held_keys(self, window: Any) -> None:
        """No release will come for the keys that are down."""

    def direction_pad(self, controller: Any, x: float, y: float) -> tuple[float, float]:
        """Which way it is pushed, given what pyglet has reported."""
        return x, y

    def language(self) -> str | None:
        """The user's language, where a program that is double-clicked is not told it."""
        return None

    def show_error(self, text: str) -> None:
        """In a message box, which has to be closed before this returns."""

"""Linux, through X11."""

import re
import shutil
import subprocess
from collections.abc import Callable
from functools import partial
from typing import Any

from game.engine.bot.processes import outside_environment
from game.ui.platforms.platform import Platform

USUAL_DPI = 96

_ROWS = {10: "1234567890-=", 24: "QWERTYUIOP[]", 38: "ASDFGHJKL;'`", 51: "\\ZXCVBNM,./"}
_KEYPAD = (90, 87, 88, 89, 83, 84, 85, 79, 80, 81)
_MESSAGE_BOXES = (
    ("zenity", "--error", "--no-markup", "--title=Quadfall", "--text"),
    ("kdialog", "--title", "Quadfall", "--error"),
    ("xmessage", "-center", "-title", "Quadfall"),
)


class Linux(Platform):
    places = {first + i: name for first, row in _ROWS.items() for i, name in enumerate(row)} | {
        code: f"Num{digit}" for digit, code in enumerate(_KEYPAD)
    }

    def load_libraries(self) -> None:
        super().load_libraries()
        from pyglet.display.xlib import XlibScreen

        XlibScreen.get_dpi = _dpi_of  # type: ignore[assignment,method-assign]

    def adopt(self, window: Any, shut_down: Callable[[], None]) -> None:
        """Make key events include the key's place, and replace pyglet's handler for drags.

        pyglet's own key symbols depend on Shift, and are not letters at all in a Russian layout.
        """
        from pyglet.libs.x11 import xlib

        read_event = window._event_text_symbol

        def with_place(event: Any) -> tuple[str | None, int]:
            text, symbol = read_event(event)
            code = event.xkey.keycode
            unshifted = xlib.XKeycodeToKeysym(window._x_display, code, 0)
            return text, code << 32 | unshifted if symbol and code else 0

        window._event_text_symbol = with_place
        window._event_drag_enter = partial(_drag_entered, window)

    def forget_held_keys(self, window: Any) -> None:
        """Clear pyglet's held keys. Otherwise it would ignore each one's next press as a repeat."""
        getattr(window, "pressed_keys", set()).clear()

    def show_error(self, text: str) -> None:
        if command := next((box for box in _MESSAGE_BOXES if shutil.which(box[0])), None):
            subprocess.run([*command, text], check=False, env=outside_environment())


def _dpi_of(screen: Any) -> int:
    """Read the screen's DPI. pyglet's own function raises for a value such as 115.2."""
    from pyglet.libs.x11 import xlib

    resources = xlib.XResourceManagerString(screen.display._display) or b""
    found = re.search(rb"^Xft\.dpi:\s*([1-9]\d+)", resources, re.MULTILINE)
    return int(found[1]) if found else USUAL_DPI


def _drag_entered(window: Any, event: Any) -> None:
    """Accept a drag that enters the window.

    pyglet's own handler raises unless the source offers files and more than three data types. This
    one always asks for files. A source that has none says so, and nothing happens.
    """
    source, flags = event.xclient.data.l[:2]
    window._xdnd_source = source
    window._xdnd_version = flags >> 24
    window._xdnd_format = window._xdnd_atoms["text/uri-list"]

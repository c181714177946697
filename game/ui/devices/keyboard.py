"""Names keys so that Shift and the keyboard's layout cannot lose them."""

from typing import Any

from pyglet.window import key

from game.config.keys import KEY_NAMES
from game.ui.devices.press import Press

_BY_SYMBOL: dict[int, str] = {
    **{getattr(key, name.upper()): name for name in KEY_NAMES if hasattr(key, name.upper())},
    **{ord(name.lower()): name for name in KEY_NAMES if len(name) == 1},
    **{getattr(key, f"NUM_{digit}"): f"Num{digit}" for digit in range(10)},
    key.ESCAPE: "Esc",
    key.NUM_ENTER: "Enter",
    key.GRAVE: "`",
}

# X11's key codes follow the keys' places, whatever the layout.
_US_ROWS = {10: "1234567890-=", 24: "QWERTYUIOP[]", 38: "ASDFGHJKL;'`", 51: "\\ZXCVBNM,./"}
_BY_X11_CODE = {first + i: name for first, row in _US_ROWS.items() for i, name in enumerate(row)}
_BY_X11_CODE |= {c: f"Num{d}" for d, c in enumerate((90, 87, 88, 89, 83, 84, 85, 79, 80, 81))}


def x11_symbol(window: Any, event: Any) -> int:
    """A symbol for a key event that is the same for its press and its release.

    pyglet's own depends on Shift, and is no letter at all under a Russian layout. This one is
    the unshifted symbol with the key's code above it. Other platforms need no such help.
    """
    from pyglet.libs.x11 import xlib

    code: int = event.xkey.keycode
    unshifted: int = xlib.XKeycodeToKeysym(window._x_display, code, 0)
    return code << 32 | unshifted if code else 0


def press_of(symbol: int, modifiers: int) -> Press:
    names = _BY_SYMBOL.get(symbol & 0xFFFFFFFF), _BY_X11_CODE.get(symbol >> 32)
    ctrl = bool(modifiers & (key.MOD_CTRL | key.MOD_COMMAND))
    found = tuple(dict.fromkeys(name for name in names if name))
    return Press(symbol, found, ctrl=ctrl, shift=bool(modifiers & key.MOD_SHIFT))

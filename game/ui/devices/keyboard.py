"""Gives each key a name that can be recognised with or without Shift, in any keyboard layout."""

from collections.abc import Mapping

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
    key.LOPTION: "LAlt",
    key.ROPTION: "RAlt",
}


def press_of(symbol: int | None, modifiers: int, places: Mapping[int, str]) -> Press:
    """Turn one of pyglet's key events into a Press.

    `Platform` explains `symbol` and `places`. pyglet passes None as the symbol of a key that has no
    name.
    """
    place, printed = divmod(symbol or 0, 1 << 32)
    names = dict.fromkeys(filter(None, [_BY_SYMBOL.get(printed), places.get(place)]))
    return Press(
        ("place", place) if place else printed,
        tuple(names),
        ctrl=bool(modifiers & (key.MOD_CTRL | key.MOD_COMMAND)),
        shift=bool(modifiers & key.MOD_SHIFT),
    )

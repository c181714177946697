"""One key or button, on whatever device."""

from dataclasses import dataclass
from typing import Literal

MenuMove = Literal["up", "down", "left", "right", "accept", "back", "next", "previous"]

_MENU_MOVES: dict[str, MenuMove] = {
    "Up": "up", "Down": "down", "Left": "left", "Right": "right",
    "Enter": "accept", "Space": "accept", "Esc": "back", "Tab": "next",
    "dpup": "up", "dpdown": "down", "dpleft": "left", "dpright": "right",
    "a": "accept", "start": "accept", "b": "back",
    "rightshoulder": "next", "leftshoulder": "previous",
}  # fmt: skip


@dataclass(frozen=True)
class Press:
    """A press of one key or button.

    Its `names` are tried in order: first the name printed on the key, then the name of the key in
    the same place on a US keyboard.
    """

    identity: object  # A press and its release have the same identity.
    names: tuple[str, ...]
    pad: int | None = None  # which gamepad, in order of connecting
    ctrl: bool = False
    shift: bool = False

    @property
    def name(self) -> str:
        return self.names[0] if self.names else ""

    @property
    def menu_move(self) -> MenuMove | None:
        """Return what this press means in a menu, or None if it means nothing there."""
        move = _MENU_MOVES.get(self.name)
        return "previous" if move == "next" and self.shift else move

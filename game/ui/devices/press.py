"""One key or button, on whatever device."""

from dataclasses import dataclass
from typing import Literal

Command = Literal["up", "down", "left", "right", "accept", "back", "next", "previous"]

_COMMANDS: dict[str, Command] = {
    "Up": "up", "Down": "down", "Left": "left", "Right": "right",
    "Enter": "accept", "Space": "accept", "Esc": "back", "Tab": "next",
    "dpup": "up", "dpdown": "down", "dpleft": "left", "dpright": "right",
    "a": "accept", "start": "accept", "b": "back",
    "rightshoulder": "next", "leftshoulder": "previous",
}  # fmt: skip


@dataclass(frozen=True)
class Press:
    """`names` are tried in order: what is printed on a key, then what a US keyboard has there."""

    identity: object  # the same for its release
    names: tuple[str, ...]
    pad: int | None = None  # which gamepad, in order of connecting
    ctrl: bool = False
    shift: bool = False

    @property
    def name(self) -> str:
        return self.names[0] if self.names else ""

    @property
    def command(self) -> Command | None:
        """What it means in a menu."""
        command = _COMMANDS.get(self.name)
        return "previous" if command == "next" and self.shift else command

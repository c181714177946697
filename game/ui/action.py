"""Something that the player can do. A screen turns a list of these into buttons."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Action:
    id: str
    """The id of the button. In an exercise, the key bound to this id also presses the button."""
    label: str
    run: Callable[[], object]
    is_primary: bool = False
    enabled: bool = True
    keys: tuple[str, ...] = ()
    """The key and gamepad button that run this action, on a screen with no room for buttons."""

"""Something that the player can do. A screen turns a list of these into buttons."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Action:
    id: str
    """Names its button. In an exercise, the key of the action with this name presses it too."""
    label: str
    run: Callable[[], object]
    is_primary: bool = False
    enabled: bool = True
    keys: tuple[str, ...] = ()
    """A key and a gamepad's button, for a screen that lists keys and has no room for buttons."""

"""Records which mod made each lasting change to a board.

That is needed to find the mod's pictures and sounds, and to undo its changes if it is switched off.
"""

from dataclasses import dataclass, field
from typing import Any

from game.components.questions import Ask


@dataclass(slots=True)
class ModEffects:
    speeds: dict[str, int] = field(default_factory=dict)
    """The Speed percent that each mod has last set. The newest entry comes last."""
    waiting_for: str = ""  # the mod that last made the queue wait longer
    looks: dict[str, dict[int, tuple[object, str]]] = field(default_factory=dict)
    """By kind, such as "Opacity", and then by entity: the component, and the mod that added it."""
    sounds: dict[str, str] = field(default_factory=dict)  # by name: the last mod to emit it
    music: dict[str, str] = field(default_factory=dict)
    """The music that each mod has last asked for. The newest entry comes last."""
    asks: list[tuple[Ask, str]] = field(default_factory=list)  # not yet answered, and whose
    rules: dict[str, tuple[Any, str]] = field(default_factory=dict)
    """The rules that mods have retuned, by dotted key: the value, and the mod that set it."""
    base_rules: Any = None
    """The board's Rules without those changes. It is None until a mod retunes one."""
    rules_are_stale: bool = False  # The board's Rules have to be worked out again.
    loose: dict[int, str] = field(default_factory=dict)
    """The cells that are in no block and not in the stack, and the mod that made each."""
    off: tuple[str, ...] = ()
    """Mods that are switched off. Their drawings, music and questions wait for their return."""

    def owner(self, kind: type, entity: int) -> str:
        return self.looks.get(kind.__name__, {}).get(entity, (None, ""))[1]

    @property
    def open_ask(self) -> tuple[Ask, str] | None:
        return next((asked for asked in self.asks if asked[1] not in self.off), None)

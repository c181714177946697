"""Which mod is behind what lasts on a board, so that it can be undone when that mod is off."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class ModEffects:
    speeds: dict[str, int] = field(default_factory=dict)  # the last set by each mod, newest last
    waiting_for: str = ""  # the mod that last made the queue wait longer
    looks: dict[str, dict[int, tuple[object, str]]] = field(default_factory=dict)
    """By kind, such as "Opacity", and then by cell: the component, and the mod that added it."""

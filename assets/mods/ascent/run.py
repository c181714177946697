"""What the pack remembers: during a run, and for good."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Settings:
    rows: int = field(default=10, metadata={"min": 1, "title": "Rows for a card"})


@dataclass
class Run:
    floor: int = 1
    damage: int = 0  # done to this floor's boss
    blocks: int = 0  # locked since it last struck
    hurt_until: int = 0  # a tick
    cards: list[str] = field(default_factory=list)
    offered: list[str] = field(default_factory=list)


@dataclass
class Best:
    floor: int = 0
    score: int = 0

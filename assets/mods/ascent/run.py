"""What the pack remembers: during a run, and for good."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Settings:
    rows: int = field(default=10, metadata={"min": 1, "title": "Rows for a card"})


@dataclass
class Run:
    floor: int = 1
    damage: int = 0  # done to this floor's boss
    blocks: int = 0  # locked since it last struck
    hurt_until: int = 0  # a tick
    cursed_until: int = 0  # a tick; until then, the boss's last strike goes on working
    hardest_hit: int = 0
    fight_ticks: list[int] = field(default_factory=list)  # how long each beaten boss took
    cards: list[str] = field(default_factory=list)  # by title
    card_floors: list[int] = field(default_factory=list)  # where each was taken
    offered: list[str] = field(default_factory=list)
    arrows: int = 0  # how often ten blocks have gone by, for the Quiver
    rows_to_burn: int = 0  # These clear at the next chance.
    has_risen: bool = False  # The Phoenix has been used.
    rules: dict[str, Any] = field(default_factory=dict)  # those that have been retuned


@dataclass
class Best:
    floor: int = 0
    score: int = 0

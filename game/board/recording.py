"""All that a board was given, and fingerprints of what it did with it."""

import zlib
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import TypeVar

from game.board.simulation import Simulation
from game.components.board import Occupancy, Stats
from game.components.inputs import Input
from game.config.settings import BoardSettings

T = TypeVar("T")


@dataclass
class Recording:
    settings: BoardSettings
    seed: int
    ticks: int = 0
    journal: dict[int, tuple[Input, ...]] = field(default_factory=dict)  # by tick, in order
    digests: dict[int, int] = field(default_factory=dict)  # by the tick of each lock, in order
    trace: dict[int, tuple[int, int]] = field(default_factory=dict)  # (score, height) at each lock
    final: int = 0  # the digest of the whole board at the last tick; set by `Timeline.finish`

    def copy(self) -> "Recording":
        return replace(
            self, journal=dict(self.journal), digests=dict(self.digests), trace=dict(self.trace)
        )

    def cut(self, ticks: int) -> "Recording":
        """Forget everything after this tick, and return that part."""
        rest = replace(
            self,
            journal=_cut(self.journal, ticks),
            digests=_cut(self.digests, ticks),
            trace=_cut(self.trace, ticks),
        )
        self.ticks = ticks
        return rest

    def after(self, tick: int) -> "Recording":
        """A copy of what follows this tick. Its cost does not grow with what came before."""
        return replace(
            self, journal=_after(self.journal, tick), digests=_after(self.digests, tick), trace={}
        )

    def extend(self, rest: "Recording") -> None:
        """Add what follows, such as what `cut` returned."""
        self.ticks = rest.ticks
        self.journal |= rest.journal
        self.digests |= rest.digests
        self.trace |= rest.trace


def _after(by_tick: dict[int, T], tick: int) -> dict[int, T]:
    return {at: by_tick[at] for at in [*takewhile(lambda at: at > tick, reversed(by_tick))][::-1]}


def _cut(by_tick: dict[int, T], ticks: int) -> dict[int, T]:
    later = _after(by_tick, ticks)
    for _ in later:
        by_tick.popitem()
    return later


# Replays store these digests, so what goes into them can never change.


def lock_digest(sim: Simulation, cells: object) -> int:
    """Of where a block locked, the score, and how full each row is."""
    stats, fill = sim.one(Stats), bytes(map(len, sim.one(Occupancy).rows))
    return zlib.crc32(fill, zlib.crc32(repr((cells, stats.score, stats.lines)).encode()))


def board_digest(sim: Simulation) -> int:
    stats = sim.one(Stats)
    figures = stats.score, stats.lines, stats.level, stats.blocks, stats.attack
    return zlib.crc32(repr((sim.rows(), sim.falling(), figures, sim.over)).encode())

"""The recording of a board: all its inputs, and checksums (digests) of what they led to."""

import zlib
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import TypeVar

from game.components.board import Occupancy, Stats
from game.components.inputs import Input
from game.config.settings import BoardSettings
from game.engine.board.simulation import Simulation
from game.modding.mod import LoadedMod
from game.modding.requirements import stored_mods

T = TypeVar("T")


@dataclass(frozen=True)
class ModChange:
    """The mods that run from now on, because one was edited, switched on or off, or has failed."""

    mods: tuple[LoadedMod, ...]
    settings: tuple[object, ...] = ()


@dataclass
class Recording:
    settings: BoardSettings
    seed: int
    ticks: int = 0
    journal: dict[int, tuple[Input, ...]] = field(default_factory=dict)  # by tick, in order
    digests: dict[int, int] = field(default_factory=dict)  # by the tick of each lock, in order
    trace: dict[int, tuple[int, int]] = field(default_factory=dict)  # (score, height) at each lock
    final: int = 0  # the digest of the whole board at the last tick; set by `Timeline.finish`
    mod_changes: dict[int, tuple[ModChange, ...]] = field(default_factory=dict)
    """The changes of mods, in order. Each key is the tick after which they were made."""
    won: bool = False  # whether this board's side won the round; set by the match

    def mods_after(self, tick: int) -> tuple[LoadedMod, ...]:
        """Return the mods that were running once this tick was over."""
        for changed_at in reversed(self.mod_changes):
            if changed_at <= tick:
                return self.mod_changes[changed_at][-1].mods
        return self.settings.mods

    @property
    def last_mod_change(self) -> int:
        """The tick after which the mods last changed, or 0."""
        return next(reversed(self.mod_changes), 0)

    @property
    def every_mod(self) -> list[LoadedMod]:
        """Every version of every mod that is needed to replay this recording."""
        changes = [change for changes in self.mod_changes.values() for change in changes]
        sets = [self.settings.mods, *(change.mods for change in changes)]
        return list(dict.fromkeys(mod for running in sets for mod in stored_mods(running)))

    def copy(self) -> "Recording":
        return replace(
            self,
            journal=dict(self.journal),
            digests=dict(self.digests),
            trace=dict(self.trace),
            mod_changes=dict(self.mod_changes),
        )

    def cut(self, ticks: int) -> "Recording":
        """Forget everything after this tick, and return that part."""
        rest = replace(
            self,
            journal=_cut(self.journal, ticks),
            digests=_cut(self.digests, ticks),
            trace=_cut(self.trace, ticks),
            mod_changes=_cut(self.mod_changes, ticks),
        )
        self.ticks = ticks
        return rest

    def after(self, tick: int) -> "Recording":
        """Return a copy of the part after this tick. A longer past does not make this slower."""
        return replace(
            self,
            settings=replace(self.settings, mods=self.mods_after(tick - 1)),
            journal=_after(self.journal, tick),
            digests=_after(self.digests, tick),
            trace={},
            # A mod change is made after its tick, so the changes at `tick` belong to the copy too.
            mod_changes=_after(self.mod_changes, tick - 1),
        )

    def extend(self, rest: "Recording") -> None:
        """Append a later part of the recording, such as one that `cut` returned."""
        self.ticks = rest.ticks
        self.journal |= rest.journal
        self.digests |= rest.digests
        self.trace |= rest.trace
        self.mod_changes |= rest.mod_changes


def _after(by_tick: dict[int, T], tick: int) -> dict[int, T]:
    return {at: by_tick[at] for at in [*takewhile(lambda at: at > tick, reversed(by_tick))][::-1]}


def _cut(by_tick: dict[int, T], ticks: int) -> dict[int, T]:
    later = _after(by_tick, ticks)
    for _ in later:
        by_tick.popitem()
    return later


# Replays store these digests, so what goes into them can never change.


def lock_digest(sim: Simulation, cells: object) -> int:
    """Return a checksum of where a block locked, the score, and how full each row is."""
    stats = sim.one(Stats)
    fill = bytes(map(len, sim.one(Occupancy).rows))
    return zlib.crc32(fill, zlib.crc32(repr((cells, stats.score, stats.lines)).encode()))


def board_digest(sim: Simulation) -> int:
    stats = sim.one(Stats)
    figures = stats.score, stats.lines, stats.level, stats.blocks, stats.attack
    return zlib.crc32(repr((sim.rows(), sim.falling(), figures, sim.over)).encode())

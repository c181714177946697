"""Runs systems in order of phase. Boards, matches and scenes each have a schedule."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from time import perf_counter_ns

import esper


@dataclass(frozen=True, slots=True, eq=False)
class Slot:
    """A system's place in the schedule. `mod` names its owner, if it is not built in."""

    phase: IntEnum
    name: str
    system: esper.Processor
    mod: str | None = None


SystemTable = Iterable[tuple[IntEnum, str, type[esper.Processor]]]
"""How a schedule is written down: each system's phase, name and class."""


class Schedule:
    """Calls the processors itself, so that it can run a few phases and time each system."""

    def __init__(self, slots: Iterable[Slot]) -> None:
        self.slots = sorted(slots, key=lambda slot: slot.phase)
        self.nanoseconds: dict[Slot, int] | None = None
        """Set this to a dictionary to have it hold each system's last running time."""

    @classmethod
    def of(cls, table: SystemTable) -> "Schedule":
        return cls(Slot(phase, name, system()) for phase, name, system in table)

    def phases(self, *phases: IntEnum) -> list[Slot]:
        return [slot for slot in self.slots if slot.phase in phases]

    def run(self, tick: object, slots: list[Slot]) -> None:
        if (times := self.nanoseconds) is None:
            for slot in slots:
                slot.system.process(tick)
            return
        for slot in slots:
            started = perf_counter_ns()
            slot.system.process(tick)
            times[slot] = perf_counter_ns() - started

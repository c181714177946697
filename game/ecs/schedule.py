"""Runs systems in order of phase."""

from collections.abc import Iterable
from dataclasses import dataclass
from time import perf_counter_ns

import esper

from game.ecs.tick import Tick
from game.ecs.world import flush_deleted, has_changed, watch_for_change
from game.systems.phases import Phase


@dataclass(frozen=True, slots=True, eq=False)
class Slot:
    """A system's place in the schedule. `mod` names its owner, if it is not built in."""

    phase: Phase
    name: str
    system: esper.Processor
    mod: str | None = None


class SystemFailed(Exception):
    """A mod's system raised, or left the world in a state that cannot be used."""

    def __init__(self, mod: str, error: BaseException) -> None:
        super().__init__(f"{mod}: {error!r}")
        self.mod = mod
        self.error = error


class Schedule:
    """Calls the processors itself, to time each, name the one that raises, and tidy up after it."""

    def __init__(
        self, slots: Iterable[Slot], vet: esper.Processor, reconcile: esper.Processor
    ) -> None:
        """After each system of a mod, `vet` runs; then `reconcile`, if the world has changed."""
        self.slots = sorted(slots, key=lambda slot: slot.phase)
        self.each_tick = [slot for slot in self.slots if slot.phase is not Phase.RENDER]
        self._has_mods = any(slot.mod for slot in self.slots)
        self._vet, self._reconcile = vet, reconcile
        self.nanoseconds: dict[Slot, int] | None = None
        """Set this to a dictionary to have it hold each system's last running time."""

    def phase(self, phase: Phase) -> list[Slot]:
        return [slot for slot in self.slots if slot.phase is phase]

    def run(self, tick: Tick, slots: list[Slot]) -> None:
        """Raises SystemFailed for a fault in a mod."""
        times = self.nanoseconds
        if times is None and not self._has_mods:
            for slot in slots:
                slot.system.process(tick)
            return
        for slot in slots:
            started = 0 if times is None else perf_counter_ns()
            if slot.mod is None:
                slot.system.process(tick)
            else:
                self._run_mod(tick, slot.system, slot.mod)
            if times is not None:
                times[slot] = perf_counter_ns() - started

    def _run_mod(self, tick: Tick, system: esper.Processor, mod: str) -> None:
        watch_for_change()
        try:
            system.process(tick)
            flush_deleted()
            self._vet.process(tick)
            if has_changed():
                self._reconcile.process(tick)
        except (Exception, SystemExit) as error:
            raise SystemFailed(mod, error) from error

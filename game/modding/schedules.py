"""Puts mods into one world: their state on its first entity, and their systems in its schedule."""

from collections.abc import Callable, Sequence

import esper

from game.ecs.schedule import Schedule, Slot
from game.ecs.world import ROOT
from game.modding.built_in import TABLES
from game.modding.errors import ModError
from game.modding.migration import migrate
from game.modding.mod import LoadedMod, ModSystem
from game.modding.watchdog import TooSlow, limited
from game.toolkit.phases import WorldName, world_of

Guard = Callable[[LoadedMod, ModSystem], esper.Processor]
"""Wraps a mod's system in whatever watches over it in that world."""


def add_state(world: WorldName, mod: LoadedMod) -> None:
    """Give the current world the mod's state, keeping what an earlier version has left there.

    Raises ModError.
    """
    try:
        # `limited` makes a call, and stops it if a mod's code runs for too long.
        limited(migrate, mod)
        for its_world, kind in mod.state:
            if its_world == world and not esper.has_component(ROOT, kind):
                esper.add_component(ROOT, limited(kind))
    except (Exception, SystemExit, TooSlow) as error:
        raise ModError(mod.name, mod.path, error) from error


def built_in_slots(world: WorldName) -> dict[str, Slot]:
    return {name: Slot(phase, name, system()) for phase, name, system in TABLES[world]}


def schedule_with(
    world: WorldName, slots: dict[str, Slot], mods: Sequence[LoadedMod], guard: Guard
) -> Schedule:
    """Return a schedule of these built-in systems, as the mods change it and add to it."""

    def slot_for(mod: LoadedMod, system: ModSystem) -> Slot:
        return Slot(system.phase, system.kind.__name__, guard(mod, system), mod.name)

    slots = dict(slots)
    added = []
    for mod in mods:
        for name, system in mod.replaced.items():
            if system is None:
                slots.pop(name, None)
            elif name in slots:
                slots[name] = slot_for(mod, ModSystem(slots[name].phase, system))
        added += [slot_for(mod, own) for own in mod.systems if world_of(own.phase) == world]
    return Schedule([*slots.values(), *added])

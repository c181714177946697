"""Notes what each mod leaves in force on a board, and undoes it when the mod is switched off.

What has already happened stays: cells that it made or moved, and points that it gave.
"""

from collections.abc import Collection

import esper

from game.components.board import Occupancy, Queue, Speed
from game.components.cell import Badge, Opacity, Tint
from game.components.drawing import Anchor, Picture
from game.components.effects import ModEffects
from game.components.events import Music, Sound
from game.components.questions import Ask
from game.ecs.world import ROOT, components_of, each

LOOKS = (Badge, Opacity, Tint)


def in_force() -> tuple[int, int]:
    """Return the board's speed and queue delay, for `note_effects` to compare with later."""
    has = components_of(ROOT)
    return has[Speed].percent, has[Queue].wait_ticks


def note_effects(
    mod: str, before: tuple[int, int], events: list[object], *, world_changed: bool
) -> None:
    effects: ModEffects = components_of(ROOT)[ModEffects]
    percent, wait_ticks = in_force()
    if percent != before[0]:
        effects.speeds.pop(mod, None)
        effects.speeds[mod] = percent
    if wait_ticks > before[1]:
        effects.waiting_for = mod
    for event in events:
        if isinstance(event, Ask):
            effects.asks.append((event, mod))
        elif isinstance(event, Sound):
            effects.sounds[event.name] = mod
        elif isinstance(event, Music):
            effects.music.pop(mod, None)
            effects.music[mod] = event.name
    for kind in (*LOOKS, Anchor, Picture) if world_changed else ():
        known = effects.looks.get(kind.__name__, {})
        effects.looks[kind.__name__] = {
            cell: known[cell] if cell in known and known[cell][0] is look else (look, mod)
            for cell, look in each(kind)
        }


def undo_effects(mods: Collection[str], running: Collection[str]) -> None:
    has = components_of(ROOT)
    effects: ModEffects = has[ModEffects]
    effects.off = tuple(sorted({*effects.off, *mods} - {*running}))
    if effects.speeds.keys() & mods:
        effects.speeds = {mod: set_to for mod, set_to in effects.speeds.items() if mod not in mods}
        has[Speed].percent = next(reversed(effects.speeds.values()), Speed().percent)
    if effects.waiting_for in mods:
        effects.waiting_for = ""
        has[Queue].wait_ticks = 0
    for kind in LOOKS:
        for cell, (_, mod) in effects.looks.get(kind.__name__, {}).items():
            if mod in mods and esper.entity_exists(cell):
                esper.try_remove_component(cell, kind)
    has[Occupancy].edition += 1

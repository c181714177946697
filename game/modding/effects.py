"""Notes what each mod leaves in force on a board, and undoes it when the mod is switched off.

What has already happened stays: cells that it made or moved, and points that it gave.
"""

import copy
from collections.abc import Collection

import esper

from game.components.board import Occupancy, Queue, Speed
from game.components.cell import Badge, Opacity, Settled, Tint
from game.components.common import Colour, Position, Shape
from game.components.drawing import Anchor, Picture
from game.components.effects import ModEffects
from game.components.events import Music, Retuned, Sound
from game.components.questions import Ask
from game.ecs.world import ROOT, components_of, each, holders_of
from game.rules.overrides import with_overrides
from game.rules.ruleset import Rules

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
        elif isinstance(event, Retuned):
            _note_rules(effects, event, mod)
    if events or world_changed:
        note_media(mod, events, world_changed=world_changed)
    if world_changed:
        effects.loose = {cell: effects.loose.get(cell, mod) for cell in _loose_cells()}


def note_media(mod: str, events: list[object], *, world_changed: bool) -> None:
    """Note which sounds and drawings are this mod's. The scene needs that as a board does."""
    effects: ModEffects = components_of(ROOT)[ModEffects]
    for event in events:
        if isinstance(event, Sound):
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


def _loose_cells() -> list[int]:
    """Return the entities with a Position and a Colour that are not in a block or in the stack."""
    loose = holders_of(Position) - holders_of(Settled) - holders_of(Shape) - {ROOT}
    return sorted(loose & holders_of(Colour))


def _note_rules(effects: ModEffects, retuned: Retuned, mod: str) -> None:
    before = dict(effects.rules)
    for key, value in retuned.changes.items():
        if value is None:
            effects.rules.pop(key, None)
        else:
            effects.rules[key] = copy.deepcopy(value), mod
    if effects.rules != before:
        effects.base_rules = effects.base_rules or components_of(ROOT)[Rules]
        effects.rules_are_stale = True


def apply_retuned_rules(effects: ModEffects) -> None:
    """Give the board its own rules, with the changes of mods over them."""
    effects.rules_are_stale = False
    try:
        overrides = {key: value for key, (value, _) in effects.rules.items()}
        rules = with_overrides(effects.base_rules, overrides)
    except ValueError:  # The changes suited other rules, which a live tweak has since replaced.
        rules = effects.base_rules
    esper.add_component(ROOT, rules)


def undo_effects(mods: Collection[str], running: Collection[str]) -> None:
    has = components_of(ROOT)
    effects: ModEffects = has[ModEffects]
    effects.off = tuple(sorted({*effects.off, *mods} - {*running}))
    if effects.speeds.keys() & mods:
        effects.speeds = {mod: set_to for mod, set_to in effects.speeds.items() if mod not in mods}
        has[Speed].percent = next(reversed(effects.speeds.values()), Speed().percent)
    if any(mod in mods for _, mod in effects.rules.values()):
        effects.rules = {
            key: set_by for key, set_by in effects.rules.items() if set_by[1] not in mods
        }
        effects.rules_are_stale = True
    if effects.waiting_for in mods:
        effects.waiting_for = ""
        has[Queue].wait_ticks = 0
    for kind in LOOKS:
        for cell, (_, mod) in effects.looks.get(kind.__name__, {}).items():
            if mod in mods and esper.entity_exists(cell):
                esper.try_remove_component(cell, kind)
    has[Occupancy].edition += 1

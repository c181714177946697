"""Applies the inputs that take effect before any system runs, so that no mod can replace them."""

import json
from collections.abc import Sequence

import esper

from game.components.effects import ModEffects
from game.components.inputs import Chosen, Input, Message, Remembered, Retune
from game.ecs.tick import Tick
from game.ecs.world import ROOT
from game.modding.mod import LoadedMod
from game.modding.plain import event_from
from game.modding.saved_state import recall


def take_in(tick: Tick, item: Input, mods: Sequence[LoadedMod]) -> None:
    match item:
        case Retune(components):
            for component in components:
                esper.add_component(ROOT, component)
        case Chosen():
            if asked := tick.one(ModEffects).open_ask:
                tick.one(ModEffects).asks.remove(asked)
        case Message(name, values):
            if kind := next((mod.events[name] for mod in mods if name in mod.events), None):
                tick.emit(event_from(kind, json.loads(values)))
        case Remembered(values):
            recall(mods, json.loads(values))

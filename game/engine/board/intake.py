"""Applies the inputs that take effect before any system runs, so that no mod can replace them."""

import json
from collections.abc import Sequence

import esper

from game.components.effects import ModEffects
from game.components.inputs import Chosen, Input, Message, Remembered, Retune, Transcribed
from game.ecs.tick import Tick
from game.ecs.world import ROOT
from game.engine.board.transcribed import carry_out
from game.modding.messages import event_of
from game.modding.mod import LoadedMod
from game.modding.saved_state import recall
from game.rules.ruleset import Rules


def take_in(tick: Tick, item: Input, mods: Sequence[LoadedMod]) -> None:
    match item:
        case Retune(components):
            for component in components:
                effects = tick.one(ModEffects)
                if isinstance(component, Rules) and effects.base_rules:
                    # What mods have retuned stays in force, over the new rules.
                    effects.base_rules = component
                    effects.rules_are_stale = True
                else:
                    esper.add_component(ROOT, component)
        case Chosen():
            if asked := tick.one(ModEffects).open_ask:
                tick.one(ModEffects).asks.remove(asked)
        case Message():
            if (event := event_of(item, mods)) is not None:
                tick.emit(event)
        case Remembered(values):
            recall(mods, json.loads(values))
        case _ if isinstance(item, Transcribed):
            carry_out(tick, item)

"""Runs a mod's bot. The bot is given a Game that knows only what a player can see."""

import io
import pickle
from concurrent.futures import Executor, Future
from dataclasses import replace
from typing import Any

import esper

from game.components.board import Controls, Queue
from game.components.checked import shown
from game.components.common import Streams
from game.ecs.world import ROOT
from game.engine.board.keyframes import Keyframes
from game.engine.board.recording import Recording
from game.engine.board.timeline import Timeline, TimelineSnapshot
from game.engine.bot.brain import Bot, Forfeit
from game.engine.bot.placements import Placement, decision_for, look_at_once
from game.engine.bot.view import Decision, View
from game.engine.headless.scripted_game import game_around
from game.modding.errors import ModError, at_definition
from game.modding.guard import call
from game.modding.loader import load_mod
from game.modding.mod import LoadedMod
from game.modding.requirements import with_requirements
from game.rules.fields import Table
from game.rules.ruleset import Rules
from game.toolkit.cells import delete_block


class ModBot:
    """A Bot that asks a mod's function for each move. Set its `timeline` before calling `think`."""

    timeline: Timeline
    brought: tuple[LoadedMod, ...] = ()
    """Mods that only add bots and that the board itself does not run, as in an online game."""

    def __init__(self, name: str, stand_in: Bot, worker: Executor | None) -> None:
        """The `stand_in` plays while the mod is switched off."""
        self.name = name
        self._stand_in = stand_in
        self._worker = worker

    def think(self, view: View) -> Future[Decision | None]:
        sim = self.timeline.sim
        mods = sim.mods + self.brought
        if not any(self.name in mod.bots for mod in mods):
            return self._stand_in.think(view)
        # The bot's copy has neither the seed nor the preset blocks, so it cannot see the future.
        settings = replace(self.timeline.recording.settings, mods=mods, queue=())
        moment = TimelineSnapshot(sim.world.save(), Recording(settings, 0, sim.now), (), (), ())
        if self._worker and (packed := _packed(moment)):
            return self._worker.submit(_decide_packed, self.name, packed)
        done: Future[Decision | None] = Future()
        done.set_result(_decide_or_forfeit(self.name, moment))
        return done

    def close(self) -> None:
        """Do nothing. The worker is shared, and is closed by the code that started it."""


def decide(name: str, moment: TimelineSnapshot) -> Decision | None:
    """Return the named bot's move, or None if there is no placement. Raises ModError."""
    timeline = Timeline.restored(moment)
    _forget_the_future(timeline)
    mod = next(mod for mod in timeline.sim.mods if name in mod.bots)
    with game_around(timeline) as game:
        if not ((view := look_at_once(timeline.sim)) and game.placements()):
            return None
        placement = call(mod, mod.bots[name], game)
    try:
        if not isinstance(placement, Placement):
            raise TypeError(f"a bot must return one of game.placements(), not {shown(placement)}")
        return decision_for(view, placement)
    except (TypeError, ValueError) as error:
        raise at_definition(ModError(mod.name, mod.path, error), mod, mod.bots[name]) from error


def _forget_the_future(timeline: Timeline) -> None:
    """Hide what a player could not know from this copy of the board.

    The blocks beyond the previews, and the holes in garbage, will differ from the real ones.
    """
    sim = timeline.sim
    queue = sim.one(Queue)
    shown_blocks = sim.one(Rules).previews
    for block in queue.blocks[shown_blocks:]:
        delete_block(block)
    queue.blocks = queue.blocks[:shown_blocks]
    queue.names = []
    esper.add_component(ROOT, Streams(-1 - sim.now))
    esper.add_component(ROOT, Controls())
    timeline.keyframes = Keyframes([sim.world.save()])


def _decide_or_forfeit(name: str, moment: TimelineSnapshot) -> Decision | None:
    try:
        return decide(name, moment)
    except ModError as error:
        raise Forfeit(str(error)) from None


def _decide_packed(name: str, packed: bytes) -> Decision | None:
    try:
        moment = pickle.loads(packed)[1]
    except ModError as error:
        raise Forfeit(str(error)) from None
    return _decide_or_forfeit(name, moment)


def _packed(moment: TimelineSnapshot) -> bytes | None:
    """Pickle the board for our own worker process.

    Return None if a mod's state cannot be pickled.
    """
    file = io.BytesIO()
    try:  # The mods go first, because the rest of the data refers to their classes.
        _Packer(file).dump((moment.recording.settings.mods, moment))
    except (pickle.PicklingError, AttributeError, TypeError):
        return None
    return file.getvalue()


class _Packer(pickle.Pickler):
    def reducer_override(self, item: Any) -> Any:
        if isinstance(item, LoadedMod):
            others = {mod.name: mod.path for mod in with_requirements(item.requires)}
            return load_mod, (item.name, item.path, others)
        if isinstance(item, Table):
            return type(item).model_validate_json, (item.model_dump_json(),)
        return NotImplemented

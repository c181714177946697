"""One board: a world, a schedule, and the call that advances them. The rules are in the systems."""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from functools import partial
from typing import TypeVar

import esper

from game.components import board, proposals
from game.components.block import Block, Falling
from game.components.board import Board, Hud, Occupancy, Outcome, Queue, Stats
from game.components.cell import Rubble, Settled
from game.components.common import Colour, Offsets, Position, Shape, Streams
from game.components.effects import ModEffects
from game.components.events import Ended
from game.components.inputs import Edge, Input
from game.components.questions import Ask
from game.components.revision import Revision
from game.config.settings import BoardSettings
from game.ecs.schedule import Schedule, Slot
from game.ecs.tick import emitted
from game.ecs.world import ROOT, World
from game.engine.board.intake import take_in
from game.modding.effects import undo_effects
from game.modding.errors import ModError
from game.modding.guard import Guarded, randomise
from game.modding.migration import migrate
from game.modding.mod import LoadedMod
from game.modding.saved_state import Memory, memory_of, recall
from game.modding.tick import BoardTick
from game.modding.watchdog import TooSlow, limited
from game.rules.fields import Table
from game.rules.ruleset import BLOCK_ACTIONS
from game.systems import BUILT_IN
from game.systems.phases import Phase
from game.systems.render import Drawing, anchored
from game.systems.spawn import SpawnSystem

T = TypeVar("T")

_START_EMPTY = (
    *(Occupancy, board.Hold, board.Controls, board.Speed, board.Streaks, board.Garbage),
    *(board.Exchange, board.Tally, Outcome, Hud, ModEffects),
    *(proposals.Intents, proposals.Clear, proposals.Award),
)


class Simulation:
    def __init__(self, settings: BoardSettings, seed: int, *, traced: bool = False) -> None:
        """Build the board, and run SPAWN once as tick 0. Raises ModError if a mod fails."""
        # Components of these types are frozen, so snapshots need not copy them.
        self.world = World(constant=(Table, Shape, Position, Colour, Settled, Rubble))
        self.mods: tuple[LoadedMod, ...] = ()
        esper.create_entity(
            Board(settings.rules.width, settings.rules.height),
            Position(0, 0),
            Colour("field"),
            Streams(seed),
            Revision(settings.revision),
            Queue(names=list(settings.queue), is_finite=settings.puzzle is not None),
            Stats(level=settings.rules.start_level),
            *(settings.rules, settings.goal, settings.handling, settings.side),
            *(kind() for kind in _START_EMPTY),
            *([replace(settings.puzzle)] if settings.puzzle else []),
        )
        self.use_mods(settings.mods, settings.mod_settings)
        recall(self.mods, settings.memory)
        self.trace_mods(traced)
        tick = BoardTick(0)
        self.schedule.run(tick, self.schedule.phases(Phase.SPAWN))
        self.opening = emitted(tick)

    def step(self, inputs: Sequence[Input] = ()) -> list[object]:
        """Advance one tick and return its events. Raises ModError if a mod's system fails."""
        world = self.world
        world.enter()
        world.now += 1
        world.one(Stats).ticks = world.now
        tick = BoardTick(world.now, inputs)  # Systems see the inputs as events.
        for item in inputs:
            if type(item) is not Edge:
                take_in(tick, item, self.mods)  # such as a changed setting
        if world.now == 1:
            self._run_first_tick(tick)
        else:
            self.schedule.run(tick, self._each_tick)
        if (outcome := tick.one(Outcome)).result:
            tick.emit(Ended(outcome.result, outcome.reason))
        return emitted(tick)

    def _run_first_tick(self, tick: BoardTick) -> None:
        """Run the systems as usual, but repeat the events of tick 0 after SPAWN.

        Tick 0 ran only SPAWN, to have a block to show in the countdown. So the other phases have
        not yet seen that block's events.
        """
        spawn = self.schedule.phases(Phase.SPAWN)
        self.schedule.run(tick, spawn)
        for event in self.opening:
            tick.emit(event)
        self.schedule.run(tick, self._each_tick[len(spawn) :])

    # Mods

    def use_mods(self, mods: Sequence[LoadedMod], settings: Sequence[object] = ()) -> None:
        """Run these mods from now on, keeping their components. Raises ModError."""
        self.world.enter()
        running = {mod.name for mod in mods}
        undo_effects({mod.name for mod in self.mods} - running, running)
        for mod in mods:
            try:
                # `limited` makes a call, and stops it if a mod's code runs for too long.
                limited(migrate, mod)
                for kind in mod.state:
                    if not esper.has_component(ROOT, kind):
                        esper.add_component(ROOT, limited(kind))
            except (Exception, SystemExit, TooSlow) as error:
                raise ModError(mod.name, mod.path, error) from error
        for component in settings:
            esper.add_component(ROOT, component)
        self.one(Hud).readouts.clear()
        self.schedule_mods(mods)

    def schedule_mods(self, mods: Sequence[LoadedMod]) -> None:
        """Make the schedule for these mods, touching no entity."""
        self.mods = tuple(mods)
        slots = {name: Slot(phase, name, system()) for phase, name, system in BUILT_IN}
        added = []
        for mod in self.mods:
            # A mod's way of choosing blocks goes into the built-in spawn system, if that is there.
            if mod.randomiser and "spawn" in slots and not slots["spawn"].mod:
                slots["spawn"] = Slot(Phase.SPAWN, "spawn", SpawnSystem(partial(randomise, mod)))
            for name, system in mod.replaced.items():
                if system is None:
                    slots.pop(name, None)
                elif name in slots:
                    slots[name] = _slot(slots[name].phase, system, mod)
            added += [_slot(phase, system, mod) for phase, system in mod.systems]
        self.schedule = Schedule([*slots.values(), *added])
        self._each_tick = self.schedule.phases(*(set(Phase) - {Phase.RENDER}))

    def trace_mods(self, traced: bool) -> None:
        for slot in self.schedule.slots:
            if isinstance(slot.system, Guarded):
                slot.system.traced = traced

    # Reading the board

    def render(self, slot: Slot, *events: object) -> None:
        """Run one of the systems of Phase.RENDER, which `step` leaves out. It sees these events."""
        self.world.enter()
        self.schedule.run(BoardTick(self.now, events), [slot])

    def drawings(self) -> list[Drawing]:
        """Return what mods have anchored on or beside the board."""
        self.world.enter()
        return anchored()

    def one(self, kind: type[T]) -> T:
        """Return the board's component of this type."""
        return self.world.one(kind)

    @property
    def now(self) -> int:
        return self.world.now

    @property
    def over(self) -> bool:
        return self.one(Outcome).result is not None

    @property
    def actions(self) -> list[str]:
        """Return the name of every action that a key can have, those of mods too."""
        return [*BLOCK_ACTIONS, *(name for mod in self.mods for name in mod.actions)]

    @property
    def asking(self) -> tuple[Ask, str] | None:
        """The question that is waiting for an answer and the name of the mod that asks, or None."""
        effects = self.world.one(ModEffects)
        return effects.open_ask if effects.asks and not self.over else None

    def memory(self) -> Memory:
        """Return the data that the board's mods keep between games. Raises ModError."""
        self.world.enter()
        return memory_of(self.mods)

    def rows(self) -> list[str]:
        """Return the stack as text, top row first.

        A cell is shown as its block's letter, or as X if it has none. An empty place is a dot.
        """
        width = self.one(Board).width
        stack = self.one(Occupancy)

        def letter(cell: int) -> str:
            shape = self.world.components_of(cell).get(Shape)
            return shape.name[:1] or "X" if shape else "X"

        return [
            "".join(letter(row[x]) if x in row else "." for x in range(width))
            for row in reversed(stack.rows)
        ]

    def falling(self) -> Offsets:
        """Return the (x, y) of the falling block's cells. Between blocks there are none."""
        for entity, _ in self.world.each(Falling):
            has = self.world.components_of(entity)
            at = has[Position]
            return tuple([(at.x + dx, at.y + dy) for dx, dy in has[Shape].states[has[Block].state]])
        return ()

    def shape_of(self, block: int) -> Shape:
        return self.world.one(Shape, block)

    def falling_shape(self) -> Shape | None:
        return next((shape for _, _, shape in self.world.each(Falling, Shape)), None)


def _slot(phase: IntEnum, system: type[esper.Processor], mod: LoadedMod) -> Slot:
    return Slot(phase, system.__name__, Guarded(mod, system()), mod.name)

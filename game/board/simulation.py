"""One board: a world, a schedule, and the call that advances them. The rules are in the systems."""

import weakref
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import esper

from game.components import board, proposals
from game.components.block import Falling
from game.components.board import Board, Hud, Occupancy, Outcome, Queue, Stats
from game.components.cell import Opacity, Rubble, Settled
from game.components.common import Colour, Offsets, Position, Shape, Streams
from game.components.events import Ended
from game.components.inputs import Input, Retune
from game.ecs.schedule import Schedule, Slot
from game.ecs.tick import Tick, emitted
from game.ecs.world import ROOT, World, WorldState, components_of, each
from game.modding.errors import ModError
from game.modding.migrating import migrate
from game.modding.mod import LoadedMod
from game.rules.fields import Table
from game.rules.goal import Goal
from game.rules.handling import Handling
from game.rules.ruleset import Rules
from game.systems import BUILT_IN
from game.systems.phases import Phase
from game.systems.reconcile import ReconcileSystem
from game.systems.vetting import VettingSystem

T = TypeVar("T")

_START_EMPTY = (
    *(Occupancy, board.Hold, board.Controls, board.Speed, board.Streaks, board.Garbage),
    *(Outcome, Hud, proposals.Intents, proposals.Clear, proposals.Award),
)


@dataclass(frozen=True)
class Setup:
    """With a seed and a journal, all that decides how a game goes."""

    rules: Rules
    goal: Goal
    handling: Handling
    mods: tuple[LoadedMod, ...] = ()
    settings: tuple[object, ...] = ()
    queue: tuple[str, ...] = ()


@dataclass(frozen=True)
class Moment:
    now: int
    world: WorldState


class Simulation:
    def __init__(self, setup: Setup, seed: int) -> None:
        """Runs SPAWN once, as tick 0. Raises SystemFailed if a mod's system does."""
        self.world = World(constant=(Table, Shape, Position, Colour, Settled, Rubble))
        self.now = 0
        self.mods: tuple[LoadedMod, ...] = ()
        self._render: esper.Processor | None = None
        weakref.finalize(self, self.world.discard)
        self.world.enter()
        esper.create_entity(
            Board(setup.rules.width, setup.rules.height),
            Position(0, 0),
            Colour("field"),
            Streams(seed),
            Queue(names=list(setup.queue)),
            Stats(level=setup.rules.start_level),
            *(setup.rules, setup.goal, setup.handling),
            *(kind() for kind in _START_EMPTY),
        )
        self.use_mods(setup.mods, setup.settings)
        tick = Tick(0)
        self.schedule.run(tick, self.schedule.phase(Phase.SPAWN))
        self.opening = emitted(tick)

    def use_mods(self, mods: Sequence[LoadedMod], settings: Sequence[object] = ()) -> None:
        """Run these mods from now on, keeping their components. Raises ModError."""
        self.world.enter()
        if {mod.name for mod in self.mods} - {mod.name for mod in mods}:
            self._unveil()
        for mod in mods:
            try:
                migrate(mod)
                for kind in mod.state:
                    if not esper.has_component(ROOT, kind):
                        esper.add_component(ROOT, kind())
            except Exception as error:
                raise ModError(mod.name, mod.path, error) from error
        for component in settings:
            esper.add_component(ROOT, component)
        self.one(Hud).readouts.clear()
        self.schedule_mods(mods)

    def _unveil(self) -> None:
        """A mod that has gone must not leave the stack invisible."""
        for cell, _ in each(Opacity):
            esper.remove_component(cell, Opacity)
        self.one(Occupancy).version += 1

    def draw_with(self, render: esper.Processor) -> None:
        """Have this be the built-in render system."""
        self._render = render
        self.schedule_mods(self.mods)

    def schedule_mods(self, mods: Sequence[LoadedMod]) -> None:
        """Make the schedule for these mods, touching no entity."""
        self.mods, render = tuple(mods), self._render
        slots = {name: Slot(phase, name, system()) for phase, name, system in BUILT_IN}
        if render:
            slots["render"] = Slot(Phase.RENDER, "render", render)
        added = []
        for mod in self.mods:
            for name, system in mod.replaced.items():
                if system is None:
                    slots.pop(name, None)
                elif name in slots:
                    slots[name] = Slot(slots[name].phase, system.__name__, system(), mod.name)
            added += [Slot(phase, kind.__name__, kind(), mod.name) for phase, kind in mod.systems]
        self.schedule = Schedule([*slots.values(), *added], VettingSystem(), ReconcileSystem())

    def step(self, inputs: Sequence[Input] = ()) -> list[object]:
        """Advance one tick and return its events. Raises SystemFailed if a mod's system does."""
        self.one(Stats).ticks = self.now = self.now + 1
        for item in inputs:
            if type(item) is Retune:
                for component in item.components:
                    esper.add_component(ROOT, component)
        tick, slots = Tick(self.now, inputs), self.schedule.each_tick
        if self.now == 1:
            # The later phases have yet to hear of the first block.
            spawn = self.schedule.phase(Phase.SPAWN)
            self.schedule.run(tick, spawn)
            for event in self.opening:
                tick.emit(event)
            slots = slots[len(spawn) :]
        self.schedule.run(tick, slots)
        if (outcome := tick.one(Outcome)).result:
            tick.emit(Ended(outcome.result, outcome.reason))
        return emitted(tick)

    def one(self, kind: type[T]) -> T:
        """One of the board's components. Like every method here, it makes this world current."""
        self.world.enter()
        return components_of(ROOT)[kind]  # type: ignore[no-any-return]

    @property
    def over(self) -> bool:
        return self.one(Outcome).result is not None

    def rows(self) -> list[str]:
        """The settled cells, top row first: a block's letter, or X."""
        width, stack = self.one(Board).width, self.one(Occupancy)

        def letter(cell: int) -> str:
            shape = esper.try_component(cell, Shape)
            return shape.name[:1] or "X" if shape else "X"

        return [
            "".join(letter(row[x]) if x in row else "." for x in range(width))
            for row in reversed(stack.rows)
        ]

    def falling(self) -> Offsets:
        self.world.enter()
        return next((falling.placed for _, falling in each(Falling)), ())

    def save(self) -> Moment:
        return Moment(self.now, self.world.save())

    def load(self, moment: Moment) -> None:
        self.world.load(moment.world)
        self.now = moment.now

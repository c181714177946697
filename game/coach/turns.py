"""Follows a board, and notes for each block what its player could see, and what they did."""

from dataclasses import dataclass, replace

import esper

from game.board.simulation import Simulation
from game.bot.finders import Move, grid_for
from game.bot.paths import PathFinder
from game.bot.view import REACTION_TICKS, View, row_bits, row_columns, speed_of
from game.components.block import Falling
from game.components.board import Garbage, Hold, Occupancy, Queue, Stats, Streaks
from game.components.common import Shape
from game.components.events import Dealt, Held, Locked, Spawned
from game.ecs.world import each
from game.rules.ruleset import Rules
from game.rules.timing import ROW


@dataclass(frozen=True)
class Turn:
    """Plain values, which can go to another process."""

    view: View  # as the block appeared
    speed: int  # of its fall
    move: Move
    shape: Shape  # that was played
    start_tick: int  # the last before it appeared
    tick: int  # of its lock
    round: int = 0


class Onlooker:
    """Call `before_tick` and `after_tick` around each tick of the board."""

    def __init__(self, sim: Simulation) -> None:
        self._sim, self._has_held = sim, False
        self._view: View | None = None
        self._note()
        if falling := [shape for _, _, shape in each(Falling, Shape)]:
            self._begin([*falling, *self._shapes])

    def before_tick(self) -> None:
        if self._view is None:
            self._note()

    def after_tick(self, events: list[object]) -> Turn | None:
        """A block may appear, be held and lock all within one tick."""
        locks = [event for event in events if type(event) is Locked]
        if self._view is None and Spawned in map(type, events):
            self._sim.world.enter()
            blocks = [event.block for event in events if type(event) is Dealt]
            dealt = [_shape_of(block) for block in blocks if esper.entity_exists(block)]
            self._begin([*(self._shapes or [lock.shape for lock in locks]), *dealt])
        self._has_held |= Held in map(type, events)
        if not (locks and self._view):
            return None
        view, lock, self._view = self._view, locks[0], None
        move = self._has_held, grid_for(view.rules_json).bits(lock.cells), lock.spin
        return Turn(view, self._speed, move, lock.shape, self._tick, self._sim.now)

    def _note(self) -> None:
        sim = self._sim
        sim.world.enter()
        held, streaks = sim.one(Hold).block, sim.one(Streaks)
        self._shapes = list(map(_shape_of, sim.one(Queue).blocks))
        self._rows, self._held = row_bits(sim.one(Occupancy)), _shape_of(held) if held else None
        self._streaks, self._tick = (streaks.combo, streaks.back_to_back), sim.now
        self._incoming, self._blocks = sum(sim.one(Garbage).waiting), sim.one(Stats).blocks

    def _begin(self, shapes: list[Shape]) -> None:
        rules, self._speed, self._has_held = self._sim.one(Rules), speed_of(self._sim), False
        if not shapes:
            return
        finder = PathFinder(rules, row_columns(self._rows), shapes[0])
        pose, previews = finder.start(), tuple(shapes[1 : 1 + rules.previews])
        lands_soon = self._speed * REACTION_TICKS >= max(1, pose[2] - finder.dropped(pose)[2]) * ROW
        grounded, can_hold = lands_soon and rules.lock_delay_ms != 0, "hold" in rules.actions
        view = View(
            rules.as_json, self._rows, shapes[0], pose, grounded, self._held, can_hold, previews
        )
        combo, back_to_back = self._streaks
        self._view = replace(
            view,
            combo=combo,
            back_to_back=back_to_back,
            incoming=self._incoming,
            blocks=self._blocks,
        )


def _shape_of(block: int) -> Shape:
    return esper.component_for_entity(block, Shape)

"""Follows a board, and notes for each block what its player could see, and what they did."""

from dataclasses import dataclass, replace

from game.components.board import Garbage, Hold, Occupancy, Queue, Stats, Streaks
from game.components.common import Shape
from game.components.events import Dealt, Held, Locked, Spawned
from game.engine.board.simulation import Simulation
from game.engine.bot.finders import Move, grid_for
from game.engine.bot.new_block import view_of_new_block
from game.engine.bot.view import View, row_bits, speed_of
from game.rules.ruleset import Rules


@dataclass(frozen=True)
class PlayedMove:
    """One move of a game. It holds plain values, which can be sent to another process."""

    view: View  # what the player saw when the block appeared
    speed: int  # how fast the block fell
    move: Move
    shape: Shape  # the shape that was played
    start_tick: int  # the last tick before the block appeared
    tick: int  # the tick in which the block locked
    round: int = 0


class Onlooker:
    """Call `before_tick` and `after_tick` around each tick of the board."""

    def __init__(self, sim: Simulation) -> None:
        self._sim = sim
        self._has_held = False
        self._view: View | None = None
        self._note()
        if falling := sim.falling_shape():
            self._begin([falling, *self._shapes])

    def before_tick(self) -> None:
        if self._view is None:
            self._note()

    def after_tick(self, events: list[object]) -> PlayedMove | None:
        """Return the move that this tick completed, or None.

        A block may appear, be held and lock all within one tick.
        """
        locks = [event for event in events if type(event) is Locked]
        if self._view is None and Spawned in map(type, events):
            blocks = [event.block for event in events if type(event) is Dealt]
            dealt = [self._sim.shape_of(b) for b in blocks if self._sim.world.components_of(b)]
            self._begin([*(self._shapes or [lock.shape for lock in locks]), *dealt])
        self._has_held |= Held in map(type, events)
        if not (locks and self._view):
            return None
        view = self._view
        lock = locks[0]
        self._view = None
        move = self._has_held, grid_for(view.rules_json).bits(lock.cells), lock.spin
        return PlayedMove(view, self._speed, move, lock.shape, self._tick, self._sim.now)

    def _note(self) -> None:
        sim = self._sim
        held = sim.one(Hold).block
        streaks = sim.one(Streaks)
        self._shapes = list(map(sim.shape_of, sim.one(Queue).blocks))
        self._rows = row_bits(sim.one(Occupancy))
        self._held = sim.shape_of(held) if held else None
        self._streaks = (streaks.combo, streaks.back_to_back)
        self._tick = sim.now
        self._incoming = sum(sim.one(Garbage).waiting)
        self._blocks = sim.one(Stats).blocks

    def _begin(self, shapes: list[Shape]) -> None:
        rules = self._sim.one(Rules)
        self._speed = speed_of(self._sim)
        self._has_held = False
        if not shapes:
            return
        seen = shapes[: 1 + rules.previews]
        view = view_of_new_block(rules, self._rows, seen, self._held, self._speed)
        combo, back_to_back = self._streaks
        self._view = replace(
            view,
            combo=combo,
            back_to_back=back_to_back,
            incoming=self._incoming,
            blocks=self._blocks,
        )

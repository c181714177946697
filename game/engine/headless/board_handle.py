"""What a program can read of a board and press on it, in a Game or in a seat of a Match."""

import copy
import threading

import esper

from game.base.language import unknown
from game.components.board import Hold, Occupancy, Queue, Stats
from game.components.common import Shape
from game.components.inputs import Edge
from game.components.questions import Ask
from game.ecs.world import has_changed, watch_for_change
from game.engine.board.timeline import Timeline
from game.engine.bot.placements import Placement, look_at_once, placements_in
from game.modding.guard import tidy_up
from game.modding.repairs import falling_places
from game.modding.tick import BoardTick
from game.rules.ruleset import Rules

one_at_a_time = threading.RLock()  # esper has one current world for all threads.


class BoardHandle:
    """x counts from the left and y from the floor, both from 0."""

    def __init__(self, board: Timeline) -> None:
        self._adopt(board)

    def _adopt(self, board: Timeline) -> None:
        self._board, self._edited = board, False
        self._edges = {name: (Edge(name, True), Edge(name, False)) for name in board.sim.actions}
        board.sim.world.enter()
        self._watch()

    def press(self, action: str) -> None:
        """Press an action's key on the next tick. Raises ValueError for an unknown action."""
        with one_at_a_time:
            self._enter().push(self._edges_of(action)[0])

    def release(self, action: str) -> None:
        """Release an action's key on the next tick. Raises ValueError for an unknown action."""
        with one_at_a_time:
            self._enter().push(self._edges_of(action)[1])

    def choose(self, index: int) -> None:
        """Pick a card on the next tick. Raises ValueError if there is no such card."""
        with one_at_a_time:
            self._enter().choose(index)

    def rows(self) -> list[str]:
        """The settled cells, top row first: the letter of each one's block, or X."""
        with one_at_a_time:
            return self._enter().sim.rows()

    def falling(self) -> list[tuple[int, int]]:
        """The (x, y) of the falling block's cells; empty between blocks."""
        with one_at_a_time:
            return list(self._enter().sim.falling())

    def placements(self) -> list[Placement]:
        """Those open to the falling block, then to the one from hold; none between blocks."""
        with one_at_a_time:
            view = look_at_once(self._enter().sim)
            return placements_in(view) if view else []

    @property
    def queue(self) -> list[str]:
        """The names of the coming blocks that are shown."""
        with one_at_a_time:
            sim = self._enter().sim
            return list(map(_name_of, sim.one(Queue).blocks[: sim.one(Rules).previews]))

    @property
    def held(self) -> str | None:
        with one_at_a_time:
            block = self._enter().sim.one(Hold).block
            return _name_of(block) if block else None

    @property
    def asking(self) -> Ask | None:
        """A mod's question. The board stands still until `choose` has answered it."""
        with one_at_a_time:
            asked = self._enter().sim.asking
            return asked[0] if asked else None

    @property
    def stats(self) -> Stats:
        """A copy of the score and the other figures."""
        with one_at_a_time:
            stats = copy.copy(self._enter().sim.one(Stats))
            stats.clears = dict(stats.clears)
            return stats

    @property
    def over(self) -> bool:
        with one_at_a_time:
            return self._enter().sim.over

    def _enter(self) -> Timeline:
        """Make this the board that esper sees, and take in what esper calls have done to it."""
        sim = self._board.sim
        sim.world.enter()
        if has_changed():
            stack = sim.one(Occupancy)
            before = stack.rows, self._placed
            tidy_up(BoardTick(sim.now), dict(self._placed), has_emitted=False)
            self._watch()
            self._edited |= (stack.rows, self._placed) != before
        return self._board

    def _watch(self) -> None:
        self._placed = falling_places()
        watch_for_change()

    def _edges_of(self, action: str) -> tuple[Edge, Edge]:
        if action not in self._edges:
            raise ValueError(unknown(str(action), self._edges))
        return self._edges[action]

    def _check_replayable(self) -> None:
        self._enter()
        if self._edited:
            raise ValueError("no replay can repeat a change that was made with esper between steps")


def _name_of(block: int) -> str:
    return esper.component_for_entity(block, Shape).name

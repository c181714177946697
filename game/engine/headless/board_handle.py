"""What a program can read of a board and press on it, in a Game or in a seat of a Match."""

import threading
from typing import get_args

from game.base.language import unknown
from game.components.board import Board, Hold, Occupancy, Queue, Stats, copy_stats
from game.components.checked import check_choice
from game.components.inputs import Button, Edge, Pointer
from game.components.questions import Ask
from game.ecs.world import has_changed, watch_for_change
from game.engine.board.timeline import Timeline
from game.engine.bot.placements import Placement, look_at_once, placements_in
from game.modding.guard import tidy_up
from game.modding.repairs import falling_places
from game.rules.ruleset import Rules
from game.toolkit.tick import GameTick
from game.wording.figures import OwnValue

one_at_a_time = threading.RLock()  # esper has one current world for all threads.


class ScriptedBoard:
    """A board that a program steps. Between steps, the program may change it with esper calls."""

    def __init__(self, timeline: Timeline, *, edited: bool = False) -> None:
        self.timeline = timeline
        self.edited = edited
        """Whether it has been changed from outside, which no replay could repeat."""
        actions = timeline.sim.actions
        self._edges = {name: (Edge(name, True), Edge(name, False)) for name in actions}
        self.watch()

    def enter(self) -> Timeline:
        """Make this the board that esper sees, and take in what esper calls have done to it.

        The manual promises that `each` sees the game that was used last, so every use comes here.
        """
        sim = self.timeline.sim
        sim.world.enter()
        if has_changed():
            stack = sim.one(Occupancy)
            before = stack.rows, self._placed
            tidy_up(GameTick(sim.now), dict(self._placed), has_emitted=False)
            self.watch()
            if (stack.rows, self._placed) != before:
                self.edited = True
        return self.timeline

    def watch(self) -> None:
        """Start watching the board, so that any change from now on counts as the program's.

        Call this after the game itself has changed the board.
        """
        self.timeline.sim.world.enter()
        self._placed = falling_places()
        watch_for_change()

    def edges_of(self, action: str) -> tuple[Edge, Edge]:
        """Return an action's press and its release. Raises ValueError for an unknown action."""
        if action not in self._edges:
            raise ValueError(unknown(str(action), self._edges))
        return self._edges[action]

    def check_replayable(self) -> None:
        self.enter()
        if self.edited:
            raise ValueError("no replay can repeat a change that was made with esper between steps")


class BoardHandle:
    """The public face of a ScriptedBoard. x counts from the left and y from the floor, from 0."""

    def __init__(self, board: ScriptedBoard) -> None:
        self._board = board

    def press(self, action: str) -> None:
        """Press an action's key on the next tick. Raises ValueError for an unknown action."""
        with one_at_a_time:
            self._board.enter().push(self._board.edges_of(action)[0])

    def release(self, action: str) -> None:
        """Release an action's key on the next tick. Raises ValueError for an unknown action."""
        with one_at_a_time:
            self._board.enter().push(self._board.edges_of(action)[1])

    def click(self, x: int, y: int, button: Button = "left") -> None:
        """Press and release a button over this cell on the next tick.

        Raises ValueError unless a mod has asked for the pointer, and the cell is on the board.
        """
        check_choice("button", button, get_args(Button))
        with one_at_a_time:
            timeline = self._board.enter()
            board = timeline.sim.one(Board)
            if not timeline.sim.has_pointer:
                raise ValueError("no mod of this game has called mod.pointer()")
            if x not in range(board.width) or y not in range(board.height):
                raise ValueError(f"({x!r}, {y!r}) is not a cell of the board")
            timeline.pending += [Pointer(int(x), int(y), button, down) for down in (True, False)]

    def choose(self, index: int) -> None:
        """Pick a card on the next tick. Raises ValueError if there is no such card."""
        with one_at_a_time:
            self._board.enter().choose(index)

    def rows(self) -> list[str]:
        """Return the stack as text, top row first.

        A cell is shown as its block's letter, or as X if it has none. An empty place is a dot.
        """
        with one_at_a_time:
            return self._board.enter().sim.rows()

    def falling(self) -> list[tuple[int, int]]:
        """Return the (x, y) of the falling block's cells. Between blocks the list is empty."""
        with one_at_a_time:
            return list(self._board.enter().sim.falling())

    def placements(self) -> list[Placement]:
        """Return the placements of the falling block, then those of the block that hold gives.

        Between blocks there are none.
        """
        with one_at_a_time:
            view = look_at_once(self._board.enter().sim)
            return placements_in(view) if view else []

    @property
    def queue(self) -> list[str]:
        """The names of the coming blocks that are shown."""
        with one_at_a_time:
            sim = self._board.enter().sim
            return [sim.shape_of(b).name for b in sim.one(Queue).blocks[: sim.one(Rules).previews]]

    @property
    def held(self) -> str | None:
        with one_at_a_time:
            sim = self._board.enter().sim
            block = sim.one(Hold).block
            return sim.shape_of(block).name if block else None

    @property
    def asking(self) -> Ask | None:
        """A mod's question. The board stands still until `choose` has answered it."""
        with one_at_a_time:
            asked = self._board.enter().sim.asking
            return asked[0] if asked else None

    @property
    def stats(self) -> Stats:
        """A copy of the score and the other figures."""
        with one_at_a_time:
            return copy_stats(self._board.enter().sim.one(Stats), Stats())

    @property
    def figures(self) -> dict[str, OwnValue]:
        """The values of the figures that mods have added, by name."""
        with one_at_a_time:
            figures = self._board.enter().sim.figures()
            return {name: figure.value for name, figure in figures.items()}

    @property
    def over(self) -> bool:
        with one_at_a_time:
            return self._board.enter().sim.over

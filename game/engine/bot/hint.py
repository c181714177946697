"""Asks the bot where it would put the player's block."""

from concurrent.futures import Executor, Future
from dataclasses import replace

from game.components.board import Occupancy, Stats
from game.engine.board.simulation import Simulation
from game.engine.bot.levels import LEVELS
from game.engine.bot.search import decide
from game.engine.bot.view import Decision, look, row_bits

LEVEL = replace(LEVELS["hard"], perfect_nodes=60_000)


class Hint:
    """The bot's suggestion for one block."""

    def __init__(self, sim: Simulation, worker: Executor) -> None:
        self._sim = sim
        self._board = sim.one(Stats).blocks, row_bits(sim.one(Occupancy))
        view = look(sim)
        self._answer: Future[Decision | None] | None = None
        if view:
            self._answer = worker.submit(decide, view, LEVEL)

    @property
    def decision(self) -> Decision | None:
        """Return the bot's move.

        It is None until the bot has answered, and once the board has changed.
        """
        answer = self._answer
        sim = self._sim
        is_stale = self._board != (sim.one(Stats).blocks, row_bits(sim.one(Occupancy)))
        if is_stale or not (answer and answer.done()) or answer.exception():
            return None
        return answer.result()

"""Asks the bot where it would put the player's block."""

from concurrent.futures import Executor, Future

from game.bot.levels import LEVELS
from game.bot.search import decide
from game.bot.view import Decision, look
from game.components.board import Stats
from game.session.session import Session


class Hint:
    """The answer for one block."""

    def __init__(self, session: Session, worker: Executor) -> None:
        session.marks.add("hint")
        self._sim = sim = session.board.sim
        self._blocks = sim.one(Stats).blocks
        view = look(sim)
        self._answer: Future[Decision | None] | None = None
        if view:
            self._answer = worker.submit(decide, view, LEVELS["hard"])

    @property
    def stale(self) -> bool:
        return self._sim.one(Stats).blocks != self._blocks

    @property
    def decision(self) -> Decision | None:
        answer = self._answer
        return answer.result() if answer and answer.done() and not answer.exception() else None

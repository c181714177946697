"""The methods that every bot must have, and the built-in bot."""

from concurrent.futures import Executor, Future
from typing import Protocol

from game.engine.bot.levels import Level
from game.engine.bot.search import decide
from game.engine.bot.view import Decision, View


class Forfeit(Exception):
    """A bot cannot go on. The message says why."""


class Bot(Protocol):
    def think(self, view: View) -> Future[Decision | None]:
        """Start to choose a move. Reading the future's result may raise Forfeit."""

    def close(self) -> None: ...


class BuiltInBot:
    def __init__(self, level: Level, worker: Executor | None = None) -> None:
        """If there is no worker, it thinks at once, so that a game is the same every time."""
        self.level = level
        self.worker = worker

    def think(self, view: View) -> Future[Decision | None]:
        if self.worker:
            return self.worker.submit(decide, view, self.level)
        done: Future[Decision | None] = Future()
        done.set_result(decide(view, self.level))
        return done

    def close(self) -> None:
        """Do nothing. The worker is shared, so whoever started it must shut it down."""

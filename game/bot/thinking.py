"""Where the thinking happens: here and now, or in a process of its own."""

import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from typing import ParamSpec, Protocol, TypeVar

from game.bot.levels import Level
from game.bot.search import decide
from game.bot.view import Decision, View

P = ParamSpec("P")
T = TypeVar("T")


class Forfeit(Exception):
    """A bot cannot go on. The message says why."""


class Bot(Protocol):
    def think(self, view: View) -> Future[Decision | None]:
        """The future may raise Forfeit."""

    def close(self) -> None: ...


class BuiltInBot:
    def __init__(self, level: Level, worker: Executor | None = None) -> None:
        """Without a worker it thinks at once, so that a game is the same every time."""
        self.level, self.worker = level, worker

    def think(self, view: View) -> Future[Decision | None]:
        if self.worker:
            return self.worker.submit(decide, view, self.level)
        done: Future[Decision | None] = Future()
        done.set_result(decide(view, self.level))
        return done

    def close(self) -> None:
        """The worker is shared, and belongs to whoever started it."""


class Worker(Executor):
    """A process, since a busy thread would hold up frames. It starts, or restarts, when asked."""

    def __init__(self) -> None:
        self._pool: Executor | None = None

    def submit(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        if self._pool:
            with contextlib.suppress(BrokenExecutor):
                return self._pool.submit(job, *args, **kwargs)
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _serve_parent)
        # The first job starts the process, which inherits this. Ctrl+C is for the game alone.
        interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            return self._pool.submit(job, *args, **kwargs)
        finally:
            signal.signal(signal.SIGINT, interrupt)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if self._pool:
            self._pool.shutdown(wait, cancel_futures=cancel_futures)


def _serve_parent() -> None:
    """Give way to the game, and end when it does, however it ends."""

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not hand that down.
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=follow, daemon=True).start()

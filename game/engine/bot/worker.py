"""Other processes, for work that would hold up frames."""

import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def all_cores() -> "Worker":
    return Worker(min(os.cpu_count() or 1, 6))


class Worker(Executor):
    """Runs jobs in other processes, since a busy thread would hold up frames.

    The processes start, or restart, when a job is submitted.
    """

    def __init__(self, processes: int = 1) -> None:
        self._processes = processes
        self._pool: Executor | None = None

    def submit(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        # Ignore Ctrl+C while a process may be starting. The new process inherits that setting, so
        # only the game reacts to Ctrl+C.
        may_start = self._pool is None or self._processes > 1
        interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN) if may_start else None
        try:
            if self._pool:
                with contextlib.suppress(BrokenExecutor):
                    return self._pool.submit(job, *args, **kwargs)
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self._processes, context, _serve_parent)
            return self._pool.submit(job, *args, **kwargs)
        finally:
            if interrupt is not None:
                signal.signal(signal.SIGINT, interrupt)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if self._pool:
            self._pool.shutdown(wait, cancel_futures=cancel_futures)


def _serve_parent() -> None:
    import game.engine.bot.brain  # noqa: F401 (or a bot's first move would wait for it)

    if hasattr(os, "nice"):
        os.nice(15)  # Give way to the game.
    end_with_parent()


def end_with_parent() -> None:
    """Have this process end when the game does, however that ends."""

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(0)

    # On Windows, a process does not inherit this setting from its parent.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()

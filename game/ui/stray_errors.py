"""Catches the errors that Python cannot raise, so that each reaches the log.

On Windows and macOS the system calls the game's handlers through ctypes, and an exception cannot
pass back through that. Such an error ends the game as any other would, with its games saved.
"""

import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from game.base.paths import write_log


@contextmanager
def caught(stop: Callable[[], None]) -> Iterator[None]:
    """Call `stop` if a handler fails, and raise its error when the `with` block has ended."""
    failures: list[BaseException] = []

    def unraisable(report: Any) -> None:
        if failures:
            return  # A handler that runs each frame would fill the log.
        _log(report.exc_value)
        if "ctypes callback" in (report.err_msg or ""):
            failures.append(report.exc_value)
            stop()

    def in_a_thread(report: Any) -> None:
        _log(report.exc_value)
        usual[1](report)

    usual = sys.unraisablehook, threading.excepthook
    sys.unraisablehook = unraisable
    threading.excepthook = in_a_thread
    try:
        yield
    finally:
        sys.unraisablehook, threading.excepthook = usual
    if failures:
        raise failures[0]


def _log(error: BaseException | None) -> None:
    write_log("".join(traceback.format_exception(error)))

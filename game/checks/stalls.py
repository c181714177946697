"""Ends a check whose mod never returns. The watchdog cannot stop one call, such as time.sleep."""

import faulthandler
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from game.base.language import tr
from game.config.problems import Problem
from game.modding import watchdog

STALL_SECONDS = 15.0


@contextmanager
def ending_stalls() -> Iterator[Callable[[], None]]:
    """End the process unless the function that this gives is called every so often."""
    progress = threading.Event()
    done = threading.Event()
    checker = threading.get_ident()

    def watch() -> None:
        while not done.is_set():
            # A call that never lets this thread run, such as 10 ** 10 ** 10, is ended by this.
            with suppress(OSError, RuntimeError):
                faulthandler.dump_traceback_later(2 * STALL_SECONDS, exit=True, file=2)
            if not progress.wait(STALL_SECONDS):
                _give_up(checker)
            progress.clear()
            done.wait(1)

    watcher = threading.Thread(target=watch, name="stalls", daemon=True)
    watcher.start()
    try:
        yield progress.set
    finally:
        done.set()
        progress.set()
        watcher.join()
        faulthandler.cancel_dump_traceback_later()


def _give_up(thread: int) -> None:
    """Name the mod's line that the thread is stuck at, and exit. With no such line, wait on."""
    frame = sys._current_frames().get(thread)
    while frame and frame.f_code.co_filename not in watchdog.mods_files:
        frame = frame.f_back
    if frame:
        text = tr("this line does not return, which would hang the game")
        problem = Problem(text, Path(frame.f_code.co_filename), line=frame.f_lineno)
        os.write(2, f"\n{problem}\n".encode(errors="backslashreplace"))
        os._exit(1)

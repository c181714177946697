"""Stops a mod's code that has run for too long, by raising an exception inside it.

It cannot stop a single call that never returns to Python, such as time.sleep(1e9).
"""

import ctypes
import sys
import threading
import time
from collections.abc import Callable
from types import FrameType
from typing import Any, ParamSpec, TypeVar

from game.toolkit.names import MODULE_PREFIX

P = ParamSpec("P")
T = TypeVar("T")

MOST_SECONDS = 2.0
LOOK_SECONDS = 0.1

_running: dict[int, object] = {}  # by thread id: a unique object for the mod call in progress
_watcher: threading.Thread | None = None


class TooSlow(BaseException):
    """Raised inside a mod's code that has run for too long.

    It is not an Exception, so that a mod's `except Exception` does not catch it.
    """

    def __init__(self) -> None:
        super().__init__(f"it ran for {MOST_SECONDS:g} seconds; is this a loop without end?")
        # A bare `except:` would catch this error, so make that handler's next line raise it again.
        frame: Any = sys._getframe().f_back
        is_ours = not frame or frame.f_globals.get("__name__", "").startswith("game.")
        if threading.get_ident() in _running and not is_ours:
            frame.f_trace = _raise_again
            sys.settrace(lambda *_: None)


def _raise_again(frame: FrameType, event: str, _: object) -> Any:
    if event == "line":
        raise TooSlow
    return _raise_again


def limited(code: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a mod's code. Raises TooSlow if it runs for more than MOST_SECONDS."""
    global _watcher
    thread = threading.get_ident()
    if thread in _running:
        return code(*args, **kwargs)
    if not (_watcher and _watcher.is_alive()):  # A forked process does not inherit the thread.
        _watcher = threading.Thread(target=_watch, name="watchdog", daemon=True)
        _watcher.start()
    _running[thread] = object()
    try:
        return code(*args, **kwargs)
    except TooSlow:
        sys.settrace(None)
        raise
    finally:
        _running.pop(thread, None)


def is_in_a_mod() -> bool:
    """Say whether this thread is running a mod's code."""
    return threading.get_ident() in _running


def _watch() -> None:
    """Raise TooSlow in any thread whose call to a mod has run for too long.

    Time is measured by counting the turns of this loop, and not by the clock. So no mod is stopped
    only because the computer has been asleep.
    """
    looks: dict[object, int] = {}
    while True:
        time.sleep(LOOK_SECONDS)
        calls = dict(_running)
        looks = {call: looks.get(call, 0) + 1 for call in calls.values()}
        for thread, call in calls.items():
            if looks[call] > 1 and _may_take_long(sys._current_frames().get(thread)):
                looks[call] = 0
            elif looks[call] * LOOK_SECONDS >= MOST_SECONDS and _running.get(thread) is call:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(thread), ctypes.py_object(TooSlow)
                )


def _may_take_long(frame: FrameType | None) -> bool:
    """Say whether the mod is importing an installed library, or has stopped in a debugger."""
    while frame and frame.f_code is not limited.__code__:
        file = frame.f_code.co_filename
        module = frame.f_globals.get("__name__", "")
        loading = frame.f_code.co_name == "<module>" and not module.startswith(MODULE_PREFIX)
        if (loading and file not in mods_files) or module.startswith(("bdb", "_pydevd")):
            return True
        frame = frame.f_back
    return False


mods_files: set[str] = set()
"""The files of every mod that has been loaded. Unlike a library, these get no extra import time."""

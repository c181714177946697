"""Starts another program so that neither it nor its children can outlive the game."""

import contextlib
import ctypes
import os
import shlex
import subprocess
import sys
from typing import Any

_KILL_ON_JOB_CLOSE = 0x2000
_EXTENDED_LIMITS = 9


def outside_environment() -> dict[str, str]:
    """Return the environment for another program, which must not load the app's own libraries."""
    environment = dict(os.environ)
    if hasattr(sys, "frozen") and sys.platform == "linux":
        environment.pop("LD_LIBRARY_PATH", None)
        # PyInstaller saves the user's own value under this name.
        if users_own := environment.pop("LD_LIBRARY_PATH_ORIG", None):
            environment["LD_LIBRARY_PATH"] = users_own
    return environment


class Program:
    """Another program, whose stdin and stdout are pipes.

    Starting it may raise OSError, ValueError or IndexError.
    """

    def __init__(self, command: str) -> None:
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        if sys.platform == "win32":
            self.process = subprocess.Popen(
                command, creationflags=subprocess.CREATE_NO_WINDOW, **pipes
            )
            self._job = _job_holding(self.process)
        else:
            environment = outside_environment()
            self.process = subprocess.Popen(
                shlex.split(command), start_new_session=True, env=environment, **pipes
            )
            # However the game ends, this pipe closes, and the shell then ends the whole group.
            self._guard = subprocess.Popen(
                ["/bin/sh", "-c", f"read _; kill -s KILL -- -{self.process.pid}"],
                stdin=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
                env=environment,
            )

    def end(self, grace_seconds: float = 0) -> None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(grace_seconds)
        if sys.platform == "win32":
            ctypes.windll.kernel32.TerminateJobObject(self._job, 1)
        elif self._guard.stdin:
            self._guard.stdin.close()
            self._guard.wait()
        self.process.kill()
        self.process.wait()


def _job_holding(process: Any) -> ctypes.c_void_p:
    """Put the process in a new Windows job, and return the job's handle.

    Windows ends a job's processes when its last handle closes, which is when the game ends.
    """
    kernel = ctypes.WinDLL("kernel32")  # type: ignore[attr-defined]
    kernel.CreateJobObjectW.restype = ctypes.c_void_p
    job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
    # This array is a JOBOBJECT_EXTENDED_LIMIT_INFORMATION. Its fifth item holds the flags.
    limits = (ctypes.c_uint32 * 36)()
    limits[4] = _KILL_ON_JOB_CLOSE
    kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, ctypes.sizeof(limits))
    kernel.AssignProcessToJobObject(job, ctypes.c_void_p(int(process._handle)))
    return job

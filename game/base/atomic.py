"""Writes files so that neither a crash nor a second copy of the game can spoil them."""

import contextlib
import errno
import os
import re
import shutil
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path

DRAFT = "-draft"
DRAFT_SECONDS = 600
RETRY_SECONDS = (0.01, 0.03, 0.1, 0.3)
LOCK_SECONDS = 5


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Have other threads and other copies of the game wait while a file is read and then changed.

    SQLite's lock works on every system, and ends with the process that holds it. If the lock cannot
    be taken, as in a folder that is read only, the change is tried without it.
    """
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError, sqlite3.Error):
            folder.mkdir(parents=True, exist_ok=True)
            lock = sqlite3.connect(folder / ".lock", timeout=LOCK_SECONDS)
            stack.callback(lock.close)
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN IMMEDIATE")
        yield


def write_atomically(path: Path, content: bytes) -> None:
    """Replace a file, so that a crash leaves the old one or the whole new one. Raises OSError."""
    path = path.resolve()  # Replace what a link points to, not the link.
    if path.is_dir() or (path.exists() and not os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    sweep_drafts(path.parent)
    draft = path.with_name(f".{path.name[:100]}.{os.getpid()}{DRAFT}")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        _replace(path, draft)
    finally:
        draft.unlink(missing_ok=True)


def sweep_drafts(folder: Path) -> None:
    """Delete the half-written files that a crash has left."""
    with contextlib.suppress(OSError):
        for name in os.listdir(folder):  # noqa: PTH208 (far quicker, in a folder of many replays)
            found = name[0] == "." and re.search(
                rf"\.(\d{{1,9}}){DRAFT}$|\.qfr\.(\d{{1,9}})$", name
            )
            if found and not _is_writing(int(found[1] or found[2]), folder / name):
                (folder / name).unlink()


def _is_writing(process: int, draft: Path) -> bool:
    if time.time() - draft.stat().st_mtime > DRAFT_SECONDS:
        return False
    if os.name != "posix":  # On Windows, os.kill would end the process.
        return True
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    except PermissionError:
        pass
    return True


def _replace(path: Path, draft: Path) -> None:
    """Rename the draft to `path`, trying again a few times if that is refused.

    Windows refuses while another program, such as a virus scanner, has either file open.
    """
    for seconds in RETRY_SECONDS:
        with contextlib.suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(seconds)
    draft.replace(path)

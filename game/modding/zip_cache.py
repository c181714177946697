"""The folders that zips are unpacked into: `packs/NAME.zip/HASH/` in the cache folder.

All runs of the game share these folders, so a crash leaves nothing extra behind.
"""

import contextlib
import hashlib
import os
import shutil
import tempfile
import threading
import time
from functools import cache
from pathlib import Path

from game.base.language import tr
from game.base.paths import cache_folder, listed
from game.modding.zips import MAX_BYTES, BadPack, is_unpacked_in, over_the_limit, unpack

UNUSED_SECONDS = 30 * 24 * 60 * 60
VERSIONS_OF_ONE_ZIP = 3

_lock = threading.Lock()  # Saved games are read in another thread, which may unpack zips too.
# For each zip: its time, size and inode, and the folder that it was unpacked into or the error.
_known: dict[Path, tuple[object, Path | BadPack]] = {}


def unpacked(path: Path, *, check_limits: bool = True) -> Path:
    """Return a folder that holds the zip as it now is. Raises BadPack."""
    try:
        status = path.stat()
        stamp = status.st_mtime_ns, status.st_size, status.st_ino
        if check_limits and status.st_size > MAX_BYTES * 1.1:
            raise over_the_limit()
        with _lock:
            known_stamp, outcome = _known.get(path, (None, Path()))
            was_pruned = isinstance(outcome, Path) and not outcome.is_dir()
            if known_stamp != stamp or was_pruned:
                try:
                    outcome = _cached(path, check_limits)
                except BadPack as refusal:
                    outcome = refusal
                _known[path] = stamp, outcome
    except OSError as error:
        raise BadPack(tr("the file cannot be read: {reason}", reason=error.strerror)) from None
    if isinstance(outcome, BadPack):
        raise BadPack(str(outcome))
    return outcome


def _cached(path: Path, check_limits: bool) -> Path:
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()[:12]
    versions = _writable_cache() / path.name
    folder = versions / digest
    if not (folder.is_dir() and is_unpacked_in(path, folder)):
        shutil.rmtree(folder, ignore_errors=True)
        versions.mkdir(exist_ok=True)
        # Unpack elsewhere and then rename, so that another running game never sees half a pack.
        with tempfile.TemporaryDirectory(dir=versions, ignore_cleanup_errors=True) as scratch:
            (draft := Path(scratch, digest)).mkdir()
            unpack(path, draft, check_limits=check_limits)
            with contextlib.suppress(OSError):  # Another running game has unpacked it first.
                draft.rename(folder)
    os.utime(folder)
    _prune(versions.parent)
    return folder


def _prune(packs: Path) -> None:
    """Delete what has not been used for long, and all but the latest versions of each zip."""
    for versions in listed(packs):
        with contextlib.suppress(OSError):  # Another running game may be pruning too.
            last_used = {folder: folder.stat().st_mtime for folder in listed(versions)}
            for rank, folder in enumerate(sorted(last_used, key=last_used.__getitem__)[::-1]):
                if rank >= VERSIONS_OF_ONE_ZIP or time.time() - last_used[folder] > UNUSED_SECONDS:
                    shutil.rmtree(folder)
            if last_used and not listed(versions):
                versions.rmdir()


def _writable_cache() -> Path:
    packs = cache_folder() / "packs"
    with contextlib.suppress(OSError):
        packs.mkdir(parents=True, exist_ok=True)
    is_writable = os.access(packs, os.W_OK)
    return (packs if is_writable else Path(_scratch().name)).resolve()


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    """Return a temporary folder, for use when the cache folder cannot be written."""
    return tempfile.TemporaryDirectory(prefix="quadfall-", ignore_cleanup_errors=True)

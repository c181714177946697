"""A pack as one file. A zip is unpacked into a folder that lasts as long as this process."""

import io
import shutil
import stat
import tempfile
import threading
import zipfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path, PureWindowsPath

from game.language import tr
from game.paths import is_test, leads_outside

MOST_BYTES, MOST_FILES = 100_000_000, 5000
_LITTER = ("__pycache__", "__macosx", "thumbs.db", "desktop.ini")

_lock = threading.Lock()  # Saved games are read in a thread.
_unpacked: dict[Path, tuple[object, Path, str]] = {}  # its stamp, its folder, why it was refused


class BadPack(ValueError):
    """The message says why a pack is refused."""


def is_litter(name: str) -> bool:
    """Whether a file or folder of this name is no part of the pack that it lies in."""
    name = name.lower()
    is_by_product = name.endswith(("~", ".pyc", ".zip", ".qfr"))
    return name.startswith(".") or name in _LITTER or is_by_product or is_test(Path(name))


def unpacked(path: Path) -> Path:
    """The same folder each time, brought up to date if the zip has changed. Raises BadPack."""
    try:
        status = path.stat()
    except OSError as error:
        raise BadPack(tr("the file cannot be read: {reason}", reason=error.strerror)) from None
    stamp = status.st_mtime_ns, status.st_size, status.st_ino
    with _lock:
        known, folder, refusal = _unpacked.get(path) or (None, _new_folder(path), "")
        if known != stamp:
            shutil.rmtree(folder, ignore_errors=True)
            _unpacked[path] = stamp, folder, (refusal := _unpack(path, folder))
    if refusal:
        raise BadPack(refusal)
    return folder


def zipped(files: Mapping[str, Path]) -> bytes:
    """The same files always give the same bytes. Raises OSError or BadPack."""
    if refusal := _over_a_limit([path.stat().st_size for path in files.values()]):
        raise BadPack(refusal)
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, path in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return content.getvalue()


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="quadfall-", ignore_cleanup_errors=True)


def _new_folder(path: Path) -> Path:
    """It is named after the zip, so that a message about one of its files makes sense."""
    return Path(tempfile.mkdtemp(dir=_scratch().name)).resolve() / path.name


def _unpack(path: Path, folder: Path) -> str:
    """Says why it could not, if it could not."""
    try:
        with zipfile.ZipFile(path, metadata_encoding="utf-8") as archive:
            if refusal := _refusal(archive.infolist()):
                return refusal
            folder.mkdir()
            for entry in archive.infolist():
                parts = PureWindowsPath(entry.filename).parts
                if not (entry.filename.endswith(("/", "\\")) or any(map(is_litter, parts))):
                    (target := folder.joinpath(*parts)).parent.mkdir(parents=True, exist_ok=True)
                    # It gives no more than the size that the entry declares.
                    with archive.open(entry) as source, target.open("wb") as file:
                        shutil.copyfileobj(source, file)
    except UnicodeDecodeError:
        return tr("the names in the zip are not UTF-8; use quadfall mod pack")
    except Exception as error:  # zipfile raises whatever it runs into.
        return tr("the zip is damaged, or cannot be unpacked ({reason})", reason=str(error)[:100])
    return ""


def _refusal(entries: list[zipfile.ZipInfo]) -> str:
    for entry in entries:
        if leads_outside(entry.filename) or stat.S_ISLNK(entry.external_attr >> 16):
            return tr("the zip names a path outside itself: {name}", name=repr(entry.filename[:80]))
        # The other methods can fill the memory, whatever size an entry declares.
        if entry.flag_bits & 1 or entry.compress_type not in (0, zipfile.ZIP_DEFLATED):
            return tr("the zip has a password or an unusual compression; use quadfall mod pack")
    return _over_a_limit([entry.file_size for entry in entries])


def _over_a_limit(sizes: list[int]) -> str:
    if sum(sizes) > MOST_BYTES or len(sizes) > MOST_FILES:
        return tr("the pack is over the limit of 100 MB unpacked, or of 5,000 files")
    return ""

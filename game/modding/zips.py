"""Reads and writes a pack as one zip file."""

import io
import shutil
import stat
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from urllib.parse import quote

from game.base.language import tr
from game.base.paths import is_test, leads_outside

MAX_BYTES = 100_000_000
MAX_FILES = 5000
UNREADABLE = "\N{REPLACEMENT CHARACTER}"
"""A name that was not UTF-8 in the zip begins with this once it is unpacked."""

_LITTER = ("__pycache__", "__macosx", "thumbs.db", "desktop.ini")
_HAS_PASSWORD = 0x1
_NAME_IS_UTF8 = 0x800


class BadPack(ValueError):
    """The message says why a pack is refused."""


def is_litter(name: str) -> bool:
    """Say whether a file or folder of this name is no part of the pack that it lies in."""
    name = name.lower()
    is_by_product = name.endswith(("~", ".pyc", ".zip", ".qfr"))
    return name.startswith(".") or name in _LITTER or is_by_product or is_test(Path(name))


def zipped(files: Mapping[str, Path | bytes], *, check_limits: bool = True) -> bytes:
    """Return a zip of these files. The same files always give the same bytes.

    Raises OSError or BadPack.
    """
    if check_limits:
        _check_limits([_size_of(content) for content in files.values()])
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(_readable(name.encode(errors="surrogateescape")))
            entry.external_attr = 0o644 << 16
            data = content if isinstance(content, bytes) else content.read_bytes()
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return output.getvalue()


def unpack(path: Path, folder: Path, *, check_limits: bool = True) -> None:
    """Write the zip's files into a folder. Raises BadPack."""
    with _opened(path) as archive:
        if check_limits:
            _check_limits([entry.file_size for entry in archive.infolist()])
        for name, entry in _files_in(archive).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            # The size limit holds, because zipfile reads no more than an entry's declared size.
            with archive.open(entry) as source, (folder / name).open("wb") as target:
                shutil.copyfileobj(source, target)


def is_unpacked_in(path: Path, folder: Path) -> bool:
    """Say whether the folder has every file of the zip, at its full size."""
    try:
        with _opened(path) as archive:
            files = _files_in(archive).items()
            return all(_size_of(folder / name) == entry.file_size for name, entry in files)
    except BadPack:
        return False


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except BadPack:
        raise
    except Exception as error:  # zipfile can raise almost any kind of exception.
        text = tr("the zip is damaged, or cannot be unpacked ({reason})", reason=str(error)[:100])
        raise BadPack(text) from None


def _files_in(archive: zipfile.ZipFile) -> dict[Path, zipfile.ZipInfo]:
    """Return the entries that belong to the pack, by their paths in it. Raises BadPack."""
    files = {}
    for entry in archive.infolist():
        name = entry.orig_filename
        if not entry.flag_bits & _NAME_IS_UTF8:
            name = _readable(name.encode("cp437"))  # Encoding undoes zipfile's decoding.
        _check_entry(name, entry)
        parts = PureWindowsPath(name).parts
        if not (name.endswith(("/", "\\")) or any(map(is_litter, parts))):
            files[Path(*parts)] = entry
    return files


def _readable(path: bytes) -> str:
    """Decode a path. We guess no encoding: a name that is not UTF-8 is spelt out as its bytes."""
    names = []
    for name in path.split(b"/"):
        try:
            names.append(name.decode())
        except UnicodeDecodeError:
            names.append(UNREADABLE + quote(name)[-200:])
    return "/".join(names)


def _check_entry(name: str, entry: zipfile.ZipInfo) -> None:
    if leads_outside(name) or stat.S_ISLNK(entry.external_attr >> 16):
        raise BadPack(tr("the zip names a path outside itself: {name}", name=repr(name[:80])))
    # Other compression methods can fill the memory, whatever size an entry declares.
    is_usual = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if entry.flag_bits & _HAS_PASSWORD or not is_usual:
        raise BadPack(tr("the zip has a password or an unusual compression; use quadfall mod pack"))


def _check_limits(sizes: list[int]) -> None:
    if sum(sizes) > MAX_BYTES or len(sizes) > MAX_FILES:
        raise over_the_limit()


def over_the_limit() -> BadPack:
    return BadPack(tr("the pack is over the limit of 100 MB unpacked, or of 5,000 files"))


def _size_of(content: Path | bytes) -> int:
    return len(content) if isinstance(content, bytes) else content.stat().st_size

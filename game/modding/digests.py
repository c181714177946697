"""The hash that names one version of a mod. Stored games hold these, so they can never change.

Two copies have the same digest if they play the same, however each was packed and downloaded.
"""

import hashlib
import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path, PurePosixPath
from unicodedata import normalize

from game.modding.manifest import MANIFEST
from game.modding.packs import CODE, code_of, files_under, package_folder, top_of

LARGE_BYTES = 50_000

Contents = Mapping[str, bytes | Path]
"""A mod's files, by their paths in it. A large picture or sound stays on disk."""

_PAPERS = re.compile(
    r"(readme|licen[cs]e|copying|changelog|notice)([-_.][^/]*)?(?<!\.py)|tests?/.*"
)
_DOCUMENT_SUFFIXES = (".md", ".txt", ".rst", ".pdf", ".html")
_LOADED_BY_NAME = (".py", ".toml")


def contents_of(path: Path) -> dict[str, bytes | Path]:
    """Read the mod at this path. A lone script is named as in a pack. Raises OSError or BadPack."""
    top = top_of(path)
    code = code_of(path)
    contents: dict[str, bytes | Path] = {}
    for file in files_under(top):
        name = file.relative_to(top).as_posix()
        if file == code and not package_folder(path) and name.lower() != CODE:
            name = CODE
        is_large = file.stat().st_size > LARGE_BYTES and file.suffix != ".py"
        contents[name] = file if is_large else file.read_bytes()
    return contents


def digest_of(contents: Contents) -> str:
    """Hash the files that can change how the mod plays or looks. Raises OSError."""
    code = b"".join(
        content
        for name, content in contents.items()
        if name.endswith(".py") and isinstance(content, bytes) and not _PAPERS.fullmatch(name)
    )
    digests: dict[str, str] = {}
    for name in sorted(contents):
        if not _is_only_for_people(name, code):
            digest = _digest_of_file(contents[name])
            digests[_portable(name, digest)] = digest
    return _combined(dict(sorted(digests.items())))


def digest_at(path: Path) -> str:
    """Return the digest of a mod without running it. Raises OSError or BadPack."""
    return digest_of(contents_of(path))


def stored_digests_at(path: Path) -> set[str]:
    """Return every digest that a stored game may have for this version. Raises like `digest_at`.

    Release 1.1 hashed all of a pack's files, and 1.0 only the first file of a package.
    """
    contents = contents_of(path)
    every_file = {name: _digest_of_file(contents[name]) for name in sorted(contents)}
    digests = {digest_of(contents), _combined(every_file)}
    if package_folder(path):
        digests.add(_digest_of_file(path))
    return digests


def _is_only_for_people(name: str, code: bytes) -> bool:
    """A text file may also be a mod's data, so it counts if the code mentions its suffix."""
    name = name.lower()
    suffix = PurePosixPath(name).suffix
    is_unread_document = suffix in _DOCUMENT_SUFFIXES and suffix.encode() not in code.lower()
    return name == MANIFEST or is_unread_document or bool(_PAPERS.fullmatch(name))


def _portable(name: str, digest: str) -> str:
    """Zip programs spell names beyond ASCII in many ways, so most of those are left out."""
    if name.isascii() or name.lower().endswith(_LOADED_BY_NAME):
        return normalize("NFC", name)
    return f"*{digest}"


def _combined(digests: dict[str, str]) -> str:
    """A lone file keeps its own digest when it is made a pack."""
    if digests.keys() == {CODE}:
        return digests[CODE]
    return _digest_of_bytes(ascii(digests).encode())


def _digest_of_file(content: bytes | Path) -> str:
    if isinstance(content, bytes):
        return _digest_of_bytes(content)
    status = content.stat()
    return _digest_of_large_file(content, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=4096)
def _digest_of_large_file(file: Path, *_stamp: int) -> str:
    """It is read again only when its size or its time has changed."""
    return _digest_of_bytes(file.read_bytes())


def _digest_of_bytes(content: bytes) -> str:
    """It makes no difference how an editor or git has ended the lines."""
    plain = content.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    return hashlib.sha256(plain).hexdigest()[:16]

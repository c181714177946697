"""The outer format of a replay file: gzipped lines of JSON, each with a checksum.

A finished replay is one line. A game that is still being played adds a line each time it is saved.
Each line is compressed separately, so a crash can spoil only the last one.
"""

import errno
import gzip
import hashlib
import io
import json
import zlib
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from game.base.language import tr
from game.config.problems import BadInput, Problem

SUFFIX = ".qfr"
MAX_UNPACKED_BYTES = 32_000_000


class Unplayable(BadInput):
    """The replay is not damaged, but needs a mod or a newer Quadfall, or is over a limit."""


class StoredLine(NamedTuple):
    text: bytes
    body: dict[str, Any]
    altered: bool


def refuse(path: Path, message: str, kind: type[BadInput] = BadInput) -> NoReturn:
    raise kind([Problem(message, path)]) from None


def line_of(body: dict[str, Any]) -> bytes:
    """Return one line of JSON with a checksum. Raises OSError if it is too large to read back."""
    text = _compact(body)
    text = text[:-1] + f',"checksum":"{_checksum(text)}"}}'.encode()
    if len(text) > MAX_UNPACKED_BYTES:
        raise OSError(errno.EFBIG, tr("the replay is larger than the limit of 32 MB unpacked"))
    return text


def packed(text: bytes) -> bytes:
    return gzip.compress(text, compresslevel=6, mtime=0)


def read_lines(path: Path) -> list[StoredLine]:
    """Return the file's lines, up to the first damaged one. Raises BadInput.

    The first line is returned even if its checksum is wrong, provided that the whole file could be
    unpacked.
    """
    raw, fault = _unpacked(path)
    lines: list[StoredLine] = []
    for text in map(bytes.rstrip, io.BytesIO(raw)):
        if (line := _parsed(text)) is None or (line.altered and (lines or fault)):
            break
        lines.append(line)
    # Someone may have reformatted the JSON over several lines, so try the file as a whole.
    if not lines and not fault and (line := _parsed(raw)):
        return [line]
    if not lines:
        refuse(path, fault or tr("this is not a Quadfall replay, or it is damaged"))
    return lines


def _unpacked(path: Path) -> tuple[bytes, str]:
    """Return as much of the file as can be unpacked, and the reason if that is not all."""
    raw = bytearray()
    fault = ""
    try:
        with gzip.open(path) as file:
            while len(raw) <= MAX_UNPACKED_BYTES and (more := file.read1(1 << 20)):
                raw += more
    except EOFError:
        fault = tr("the replay is cut short")
    except (gzip.BadGzipFile, zlib.error):
        fault = tr("this is not a Quadfall replay, or it is damaged")
    except OSError as error:
        refuse(path, tr("the file cannot be read: {reason}", reason=error.strerror), Unplayable)
    if len(raw) > MAX_UNPACKED_BYTES:
        refuse(path, tr("the replay is larger than the limit of 32 MB unpacked"), Unplayable)
    return bytes(raw), fault


def _parsed(text: bytes) -> StoredLine | None:
    try:
        body = json.loads(text)
        if not isinstance(body, dict):
            return None
        return StoredLine(text, body, body.pop("checksum", None) != _checksum(_compact(body)))
    except (ValueError, RecursionError):
        return None


def _compact(body: dict[str, Any]) -> bytes:
    return json.dumps(body, separators=(",", ":")).encode()


def _checksum(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()[:16]

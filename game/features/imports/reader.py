"""Tells which game a file or a pasted text is from, and has it read."""

import gzip
import json
import zlib
from pathlib import Path

from pydantic import ValidationError

from game.base.language import later
from game.features.imports import refusal
from game.features.imports.jstris.game import read_jstris
from game.features.imports.jstris.lz_string import unpacked
from game.features.imports.refusal import Refusal
from game.features.imports.tetrio.files import read_tetrio
from game.features.imports.transcript import ForeignGame


def read_file(path: Path) -> ForeignGame:
    """Raises Refusal."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            content = file.read(refusal.MOST_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise refusal.not_a_replay() from None
    except OSError as error:
        text = later("the file cannot be read: {reason}")
        raise Refusal(text, {"reason": error.strerror}) from None
    if len(content) > refusal.MOST_BYTES:
        raise refusal.too_large()
    try:
        return read_text(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal(later("the file is not UTF-8; save it with that encoding")) from None


def read_text(text: str) -> ForeignGame:
    """Raises Refusal."""
    if len(text) > refusal.MOST_BYTES:
        raise refusal.too_large()
    text = text.lstrip()
    if text.startswith(("http://", "https://")):
        raise Refusal(later("Quadfall fetches nothing from a site; give it the replay itself"))
    try:
        document = json.loads(text if text.startswith("{") else unpacked(text))
    except (ValueError, RecursionError):
        raise refusal.not_a_replay() from None
    try:
        match document:
            case {"c": dict(), "d": str()}:
                return read_jstris(document)
            case {"replay": dict()} | {"data": dict() | list()}:
                return read_tetrio(document)
    except ValidationError as error:
        first = error.errors()[0]
        raise refusal.damaged(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None
    raise refusal.not_a_replay()

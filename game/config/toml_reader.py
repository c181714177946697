"""Reads a TOML file into a dictionary with lower-case keys, and explains common typing mistakes."""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from game.base.language import backslash_advice, tr
from game.base.paths import exists
from game.config.problems import BadInput, Problem
from game.rules.fields import FORMAT, newer_format

MAX_BYTES = 1_000_000

Data = dict[str, Any]
KeyPath = tuple[str, ...]
"""Where a value is in a file: ("handling", "das_ms")."""

MAX_KEY_PARTS = 32

# What a Chinese input method or a word processor types in place of TOML's punctuation. Full-width
# letters, digits and signs need no list, since Unicode knows their plain forms.
_LOOKALIKES = dict(zip("“”‘’「」【】、。—–−", '""\'\'""[],.---', strict=True))
STRING_OR_COMMENT = re.compile(
    r""" \"{3}(?:\\.|[^\\])*?(?:\"{3}|\Z) | '{3}.*?(?:'{3}|\Z) | "(?:\\.|[^"\\\n])*"? | '[^'\n]*'?
    | (?P<comment>\#[^\n]*) """,
    re.VERBOSE | re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_KEY_PARTS}}}")


def read_text(path: Path) -> str:
    """Return a TOML file's text, with empty duplicate tables commented out. Raises BadInput."""
    try:
        if exists(path) and not path.is_file():
            raise BadInput([Problem(tr("this is not a file"), path)])
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
        if len(raw) > MAX_BYTES:
            raise BadInput([Problem(tr("the file is larger than the limit of 1 MB"), path)])
        return _without_idle_headers(raw.decode("utf-8-sig"))
    except OSError as error:
        message = tr("the file cannot be read: {reason}", reason=error.strerror)
        raise BadInput([Problem(message, path)]) from None
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        message = tr("the file is not UTF-8; save it with that encoding")
        raise BadInput([Problem(message, path, line=line)]) from None


def _without_idle_headers(text: str) -> str:
    """Comment out the header of a table that is empty here and also declared elsewhere.

    The first config.toml has a header for every table, and TOML would refuse the same one in a
    snippet pasted into it.
    """
    lines = text.split("\n")
    code = [(number, line.split("#")[0].strip().lower()) for number, line in enumerate(lines)]
    code = [(number, line) for number, line in code if line]
    counts = Counter(line for _, line in code)
    for (number, line), (_, following) in pairwise([*code, (0, "[end]")]):
        if counts[line] > 1 and re.fullmatch(r"\[\w+\]", line) and following.startswith("["):
            lines[number] = "# " + lines[number]
            counts[line] -= 1
    return "\n".join(lines)


def read_toml(path: Path) -> Data:
    """Read a TOML file, with every key in lower case. Raises BadInput."""
    return fold(read_as_spelt(path), path)


def read_as_spelt(path: Path) -> Data:
    """Read a file, keeping the letter case of its keys.

    Do not change the result. Raises BadInput.
    """
    return _parsed(read_text(path), path)


def _parsed(text: str, path: Path) -> Data:
    if _LONG_KEY.search(STRING_OR_COMMENT.sub("s", text)):  # tomllib would take minutes over it.
        raise BadInput([Problem(tr("tables are nested too deeply"), path)])
    try:
        return _parse(text)
    except (ValueError, RecursionError) as error:
        raise BadInput([_syntax_problem(path, text, str(error))]) from None


_parse = lru_cache(maxsize=512)(tomllib.loads)  # The menus read every bundled file, often.


def _syntax_problem(path: Path, text: str, report: str) -> Problem:
    lines = text.rstrip().split("\n")
    reason, _, place = report.partition(" (at ")
    found = re.search(r"\d+", place)
    number = min(int(found[0]), len(lines)) if found else len(lines)
    code = STRING_OR_COMMENT.sub("", lines[number - 1])
    if mark := next((mark for mark in code if _plain(mark) != mark), ""):
        message = tr("{found} is a full-width or typographic character; type {plain} instead")
        reason = message.format(found=repr(mark), plain=repr(_plain(mark)))
    elif "\0" in text:
        reason = tr("the file is not UTF-8; save it with that encoding")
    elif reason.startswith(("Unescaped '\\'", "Invalid hex value", "Escaped character")):
        reason = backslash_advice()
    elif reason == "Invalid value":
        reason = tr('this is not a value; write a number, true, false, or text in "quotes"')
    else:
        reason = tr("this is not valid TOML: {reason}", reason=reason[:200])
    return Problem(reason, path, line=number)


def _plain(mark: str) -> str:
    plain = _LOOKALIKES.get(mark) or unicodedata.normalize("NFKC", mark)
    return plain if plain.isascii() else mark


def fold(table: Mapping[str, Any], path: Path | None = None, depth: int = 0) -> Data:
    """Return a copy with every key in lower case.

    Raises BadInput if two keys become the same, or if tables are nested too deeply.
    """
    if depth > 16:
        raise BadInput([Problem(tr("tables are nested too deeply"), path)])
    folded: Data = {}
    for key, value in table.items():
        if (name := str(key).strip().lower()) in folded:
            raise BadInput([Problem(tr("this is given twice"), path, name)])
        folded[name] = fold(value, path, depth + 1) if isinstance(value, Mapping) else value
    return folded


def merge(base: Data, over: Data, within: KeyPath = ()) -> Data:
    """Return `base` with `over` laid on top. Tables merge key by key; other values are replaced.

    The value `false` removes a block, a kick table or one turn of a kick table. A kick table's
    "any" replaces all the turns that the table inherits.
    """
    is_kick_table = within[-2:-1] == ("kicks",) and within[-3:-2] != ("blocks",)
    removes = is_kick_table or within[-1:] in (("blocks",), ("kicks",))
    merged = {} if is_kick_table and over.get("any", False) is not False else dict(base)
    for key, value in over.items():
        if removes and value is False and key in base:
            merged.pop(key, None)
        elif isinstance(value, dict):
            old = merged.get(key)
            merged[key] = merge(old if isinstance(old, dict) else {}, value, (*within, key))
        else:
            merged[key] = value
    return merged


def flatten(table: Mapping[str, Any], prefix: str = "") -> Data:
    """Return every value by its dotted key, such as "handling.das_ms"."""
    flat: Data = {}
    for key, value in table.items():
        if isinstance(value, Mapping):
            flat |= flatten(value, f"{prefix}{key}.")
        else:
            flat[f"{prefix}{key}"] = value
    return flat


def read_document(path: Path) -> Data:
    """Read one of the game's own kinds of TOML file, such as a ruleset.

    Raises BadInput if the file cannot be read, or if its format is newer than this game knows.
    """
    return document_in(read_text(path), path)


def document_in(text: str, path: Path) -> Data:
    """Return what `read_document` would, if the file held this text."""
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise BadInput([Problem(tr("the file is larger than the limit of 1 MB"), path)])
    data = fold(_parsed(text, path), path)
    if isinstance(version := data.get("format"), int | float) and version >= FORMAT + 1:
        raise BadInput([Problem(newer_format(version, FORMAT), path)])
    return data

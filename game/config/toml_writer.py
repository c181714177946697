"""Changes values in config.toml, keeping the user's comments, order and line ends."""

import re
import uuid
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from game.base.atomic import locked, write_atomically
from game.base.language import tr
from game.base.paths import exists, user_folder
from game.config.descriptions import written
from game.config.editor_schemas import schema_line
from game.config.problems import BadInput, Problem, cannot_write
from game.config.toml_reader import (
    STRING_OR_COMMENT,
    Data,
    KeyPath,
    document_in,
    flatten,
    read_text,
)


def write_settings(path: Path, changes: Mapping[KeyPath, Any]) -> None:
    """Write each value at its key path. None removes the key.

    Raises BadInput if that fails, and then the file is unchanged.
    """
    with locked(user_folder()):
        text = read_text(path) if exists(path) else schema_line("config") + "\n"
        before = document_in(text, path)
        new = text.replace("\r\n", "\n")
        for keys, value in changes.items():
            new = _removed(new, keys) if value is None else _set(new, keys, value, path)
        _read_back(before, document_in(new, path), changes, path)
        try:
            write_atomically(path, (new.replace("\n", "\r\n") if "\r\n" in text else new).encode())
        except OSError as error:
            raise BadInput([cannot_write(path, error)]) from None


def _read_back(before: Data, after: Data, changes: Mapping[KeyPath, Any], path: Path) -> None:
    """Raise BadInput unless the new text has the changes, and everything else is as it was."""
    expected = flatten(before)
    for keys, value in changes.items():
        name = ".".join(keys)
        expected = {k: v for k, v in expected.items() if not f"{k}.".startswith(f"{name}.")}
        if value is not None:
            expected |= flatten({name: value})
    found = flatten(after)
    for key in expected.keys() | found.keys():
        if key not in found or key not in expected or written(found[key]) != written(expected[key]):
            raise BadInput([Problem(tr("it would not read back as it was meant"), path, key)])


def _set(text: str, keys: KeyPath, value: Any, path: Path) -> str:
    import tomlkit  # Slow to import, and most runs write nothing.

    table: Any
    table = document = tomlkit.parse(text)
    for depth, key in enumerate(keys[:-1], start=2):
        key = _as_spelt(table, key)
        if key not in table:
            inline = isinstance(table, tomlkit.items.InlineTable)
            table[key] = tomlkit.inline_table() if inline else tomlkit.table(depth < len(keys))
        table = table[key]
        if not isinstance(table, Mapping):
            raise BadInput([Problem(tr("this should be a table"), path, key)])
    key = _as_spelt(table, keys[-1])
    value = list(value) if isinstance(value, tuple) else value
    if not (comments := _comments_within(table.get(key))):
        table[key] = value
        return tomlkit.dumps(document)
    table[key] = marker = uuid.uuid4().hex
    written = tomlkit.item(value).as_string()
    return _line_of(marker).sub(
        lambda line: comments + line[0].replace(f'"{marker}"', written), tomlkit.dumps(document)
    )


def _removed(text: str, keys: KeyPath) -> str:
    """Return the text without this key, but with its comments.

    tomlkit would delete the comments along with the key. So the value is replaced by a marker, and
    the line that has the marker is then cut out of the text.
    """
    import tomlkit

    parent: Any
    parent = document = tomlkit.parse(text)
    for key in keys[:-1]:
        parent = parent.get(_as_spelt(parent, key))
        if not isinstance(parent, Mapping):
            return text
    markers = {}
    for table, key in list(_values_at(parent, _as_spelt(parent, keys[-1]))):
        if isinstance(table, tomlkit.items.InlineTable):
            del table[key]
        else:
            comments = _comments_within(table[key])
            table[key] = marker = uuid.uuid4().hex
            markers[marker] = comments
    text = tomlkit.dumps(document)
    for marker, comments in markers.items():
        if line := _line_of(marker).search(text):
            kept = comments + (line["comment"] + "\n" if line["comment"] else "")
            text = text.replace(line[0], kept)
    return text


def _values_at(table: Any, key: str) -> Iterator[tuple[Any, str]]:
    """Yield the table and key of this value, or of every value inside it if it is a table.

    A table itself is never yielded, so its header stays in the file.
    """
    if isinstance(inner := table.get(key), Mapping):
        for name in inner:
            yield from _values_at(inner, name)
    elif key in table:
        yield table, key


def _comments_within(item: Any) -> str:
    """Return the comments inside a value, such as a list that runs over several lines."""
    source = item.as_string() if hasattr(item, "as_string") else ""
    return "".join(
        f"{found[0]}\n" for found in STRING_OR_COMMENT.finditer(source) if found["comment"]
    )


def _line_of(marker: str) -> re.Pattern[str]:
    return re.compile(rf'^.*"{marker}"[^#\n]*(?P<comment>#.*)?\n?', re.MULTILINE)


def _as_spelt(table: Any, key: str) -> str:
    return next((str(name) for name in table if name.strip().lower() == key), key)

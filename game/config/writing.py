"""Changes values in config.toml, keeping the user's comments, order and line ends."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from game.config.problems import BadInput, Problem
from game.config.reading import read_text, read_toml
from game.language import tr
from game.paths import write_atomically
from game.rules.fields import FORMAT, newer_format


def write_settings(path: Path, changes: Mapping[tuple[str, ...], Any]) -> None:
    """Set each value at its keys; None removes it. Raises BadInput and leaves the file alone."""
    import tomlkit  # Slow to import, and most runs write nothing.

    text = ""
    if path.exists():
        version = read_toml(path).get("format")
        if isinstance(version, int) and version > FORMAT:
            raise BadInput([Problem(newer_format(version, FORMAT), path)])
        text = read_text(path)
    document = tomlkit.parse(text.replace("\r\n", "\n"))
    for keys, value in changes.items():
        table: Any = document
        for depth, key in enumerate(keys[:-1], start=2):
            key = _as_spelt(table, key)
            if key not in table and value is None:
                table = {}
                break
            if key not in table:
                inline = isinstance(table, tomlkit.items.InlineTable)
                table[key] = tomlkit.inline_table() if inline else tomlkit.table(depth < len(keys))
            table = table[key]
            if not isinstance(table, Mapping):
                raise BadInput([Problem(tr("this should be a table"), path, key)])
        if value is None:
            table.pop(_as_spelt(table, keys[-1]), None)
        else:
            table[_as_spelt(table, keys[-1])] = list(value) if isinstance(value, tuple) else value
    new = tomlkit.dumps(document)
    try:
        write_atomically(path, (new.replace("\n", "\r\n") if "\r\n" in text else new).encode())
    except OSError as error:
        message = tr("the file cannot be written: {reason}", reason=error.strerror)
        raise BadInput([Problem(message, path)]) from None


def _as_spelt(table: Any, key: str) -> str:
    return next((str(name) for name in table if name.strip().lower() == key), key)

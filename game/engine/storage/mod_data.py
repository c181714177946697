"""What mods keep between games: a JSON file for each, in `mod_data/`."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict
from pydantic_core import from_json

from game.base.atomic import locked, write_atomically
from game.base.language import tr
from game.base.paths import exists, listed, user_folder
from game.config.problems import Problem
from game.config.settings import BoardSettings
from game.engine.storage.troubles import Troubles
from game.modding.manifest import is_called, plain_name
from game.modding.mod import LoadedMod
from game.modding.saved_state import Memory, Saved
from game.rules.fields import newer_format

FORMAT = 1
MAX_BYTES = 1_000_000


class _Stored(BaseModel):
    model_config = ConfigDict(defer_build=True)
    format: int = FORMAT
    saved: Saved = {}


def with_memory(board: BoardSettings) -> BoardSettings:
    return replace(board, memory=read_memory(board.mods))


def read_memory(mods: Iterable[LoadedMod]) -> Memory:
    """Return what these mods have saved.

    A file that cannot be read is skipped here. `write_memory` reports it.
    """
    memory: Memory = {}
    for mod in mods:
        try:
            if mod.saved and (stored := _read(_file_to_read(mod))[0]).format <= FORMAT:
                memory[mod.name] = stored.saved
        except OSError:
            continue
    return memory


def write_memory(mod: LoadedMod, before: Saved, after: Saved, troubles: Troubles) -> None:
    """Store what has changed since the file held `before`. All else in the file stays."""
    path = _path_of(mod)
    try:
        with locked(user_folder()):
            stored, is_sound = _read(source := _file_to_read(mod))
            if stored.format > FORMAT:
                troubles.add_once(Problem(newer_format(stored.format, FORMAT), source))
                return
            saved = merged(before, after, stored.saved)
            content = json.dumps({"format": FORMAT, "saved": saved}).encode()
            if len(content) > MAX_BYTES:
                raise ValueError(tr("the file is larger than the limit of 1 MB"))
            _Stored.model_validate_json(content)
            if is_sound or troubles.set_aside(source):
                write_atomically(path, content)
    except OSError as error:
        troubles.cannot_write(path, error.strerror)
    except ValueError as error:
        troubles.cannot_write(path, str(error)[:200])


def merged(before: Saved, ours: Saved, theirs: Saved) -> Saved:
    """Combine what two games have each made of `before`, field by field."""
    result = {kind: dict(fields) for kind, fields in theirs.items()}
    for kind, fields in ours.items():
        old = before.get(kind, {})
        other = result.setdefault(kind, {})
        for name, value in fields.items():
            other[name] = _merged_value(old.get(name), value, other.get(name, old.get(name)))
    return result


def _merged_value(before: Any, ours: Any, theirs: Any) -> Any:
    """Combine two games' values for one field.

    If both games have changed it, the number that moved further from `before` is kept, and a list
    gets the new items of both.
    """
    if theirs in (before, ours):
        return ours
    if ours == before:
        return theirs
    if isinstance(ours, int | float) and isinstance(theirs, int | float):
        start = before if isinstance(before, int | float) else 0
        return max(ours, theirs, key=lambda number: abs(number - start))
    if isinstance(ours, list) and isinstance(theirs, list):
        old = before if isinstance(before, list) else []
        return theirs + [item for item in ours if item not in old and item not in theirs]
    if isinstance(ours, dict) and isinstance(theirs, dict) and "tuple" not in ours:
        # A set or a dict is stored as {"set": [items]} or {"dict": [pairs]}.
        wrapped = before if isinstance(before, dict) else {}
        return {key: _merged_value(wrapped.get(key), ours[key], theirs.get(key)) for key in ours}
    return ours


def _path_of(mod: LoadedMod) -> Path:
    return user_folder() / "mod_data" / f"{plain_name(mod.name)}.json"


def _file_to_read(mod: LoadedMod) -> Path:
    """Return the path from which to read this mod's data.

    If the usual file is missing, look for one named after the mod's file, such as
    `spells-main.json`.
    """
    path = _path_of(mod)
    if exists(path):
        return path
    files = [file for file in listed(path.parent) if file.suffix == ".json"]
    earlier = [file for file in files if is_called(file.stem, path.stem, mod.path)]
    return max(earlier, key=lambda file: file.stat().st_mtime, default=path)


def _read(path: Path) -> tuple[_Stored, bool]:
    """Return all that can be read, and whether that is the whole file. Raises OSError."""
    if not exists(path):
        return _Stored(), True
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        text = file.read(MAX_BYTES + 1)
    try:
        return _Stored.model_validate_json(text), True
    except ValueError:
        return _salvaged(text), False


def _salvaged(text: str) -> _Stored:
    """Read what is left of a file that was cut short.

    A number at the very end is dropped, because it may have lost digits.
    """
    whole_values = re.sub(r"(?<=[\s:,\[])[-+.\de]+$", "", text.partition("\0")[0])
    try:
        return _Stored.model_validate(from_json(whole_values, allow_partial=True))
    except ValueError:
        return _Stored()

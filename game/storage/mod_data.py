"""What mods keep between games: a JSON file for each, in `mod_data/`."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from game.atomic import write_atomically
from game.config.problems import Problem
from game.config.settings import BoardSettings
from game.language import tr
from game.modding.mod import LoadedMod
from game.modding.remembering import Memory
from game.paths import exists, user_folder
from game.rules.fields import newer_format
from game.storage.troubles import Troubles

FORMAT = 1
MOST_BYTES = 1_000_000


class _Stored(BaseModel):
    model_config = ConfigDict(defer_build=True)
    format: int = FORMAT
    saved: dict[str, dict[str, Any]] = {}  # by class, then by field


def with_memory(board: BoardSettings) -> BoardSettings:
    return replace(board, memory=read_memory(board.mods))


def read_memory(mods: Iterable[LoadedMod]) -> Memory:
    """A file that cannot be read counts as empty. Writing is what reports it."""
    memory: Memory = {}
    for mod in mods:
        try:
            if mod.saved and (stored := _read(_path_of(mod.name))).format <= FORMAT:
                memory[mod.name] = stored.saved
        except (OSError, ValueError):
            continue
    return memory


def write_memory(memory: Memory, troubles: Troubles) -> None:
    """What a mod no longer declares stays in its file."""
    for name, classes in memory.items():
        path = _path_of(name)
        try:
            try:
                stored = _read(path)
            except ValueError:
                if not troubles.set_aside(path):
                    continue
                stored = _Stored()
            if stored.format > FORMAT:
                troubles.add_once(Problem(newer_format(stored.format, FORMAT), path))
                continue
            merged = {kind: stored.saved.get(kind, {}) | values for kind, values in classes.items()}
            content = json.dumps({"format": FORMAT, "saved": stored.saved | merged}).encode()
            if len(content) > MOST_BYTES:
                troubles.cannot_write(path, tr("the file is larger than the limit of 1 MB"))
            else:
                write_atomically(path, content)
        except OSError as error:
            troubles.cannot_write(path, error.strerror)


def _path_of(mod: str) -> Path:
    return user_folder() / "mod_data" / f"{mod}.json"


def _read(path: Path) -> _Stored:
    """Raises OSError or ValueError."""
    if not exists(path):
        return _Stored()
    with path.open(encoding="utf-8-sig") as file:
        return _Stored.model_validate_json(file.read(MOST_BYTES + 1))

"""Keeps the JSON Schemas in the user's folder, where the `#:schema` lines of their files point."""

import contextlib
import copy
import json
from typing import get_args

from game.base.atomic import write_atomically
from game.base.paths import exists, user_folder
from game.config.descriptions import Schema, schema_of
from game.config.editor_schemas import EditorSchemas, FileKind, finished, schema_name, suggest
from game.config.library import Library
from game.engine.storage.puzzle_schema import Header, PuzzleEntry

FILE_KINDS: tuple[FileKind, ...] = get_args(FileKind)


def schema_text(library: Library, kind: FileKind) -> str:
    schema = _of_puzzles(library) if kind == "puzzles" else EditorSchemas(library).of(kind)
    return json.dumps(schema, indent=1, ensure_ascii=False) + "\n"


def _of_puzzles(library: Library) -> Schema:
    schema = copy.deepcopy(schema_of(Header))
    suggest(schema["properties"]["ruleset"], library.files("rulesets"))
    schema["properties"]["puzzle"] = {"type": "array", "items": schema_of(PuzzleEntry)}
    return finished(schema)


def write_schemas(library: Library, kinds: tuple[FileKind, ...] = FILE_KINDS) -> None:
    """Bring these schemas up to date with what is installed. Nothing depends on its success."""
    library = library.as_it_is_now()
    with contextlib.suppress(OSError):
        for kind in kinds:
            path = user_folder() / schema_name(kind)
            content = schema_text(library, kind).encode()
            if not exists(path) or path.read_bytes() != content:
                write_atomically(path, content)

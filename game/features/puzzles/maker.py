"""Turns a board into a puzzle, and adds it to a file of the user's."""

import contextlib
import json
from pathlib import Path

from game.base.atomic import locked, write_atomically
from game.base.language import tr
from game.base.paths import exists, user_folder
from game.components.common import Offsets
from game.config.descriptions import written
from game.config.editor_schemas import schema_line
from game.config.library import Library
from game.config.problems import BadInput, Problem, cannot_write
from game.config.toml_reader import document_in, read_text
from game.engine.bot.solver import TooHard
from game.engine.bot.view import View, rules_from
from game.engine.storage.puzzle_files import PuzzleReader
from game.engine.storage.puzzle_schema import PuzzleEntry
from game.engine.storage.schema_files import write_schemas
from game.features.puzzles.solutions import at_the_start, solve
from game.rules.task import Task

MOST_PLACEMENTS = 20_000  # for each goal that is tried
MAX_FILES = 20  # the most files of the user's own puzzles for one ruleset
GOALS = (
    {"perfect": True},
    *({"rows": rows, "spin": "full"} for rows in (3, 2)),
    {"rows": 4},
    {"rows": 1, "spin": "full"},
    *({"rows": rows} for rows in (3, 2, 1)),
)


def _drawn(cells: dict[tuple[int, int], str], width: int) -> tuple[str, ...]:
    height = max((y for _, y in cells), default=-1) + 1
    return tuple(
        "".join(cells.get((x, y), ".") for x in range(width)) for y in reversed(range(height))
    )


def _field(view: View) -> tuple[str, ...]:
    width = rules_from(view.rules_json).width
    cells = {(x, y): "X" for y, row in enumerate(view.rows) for x in range(width) if row >> x & 1}
    return _drawn(cells, width)


def of_position(view: View) -> PuzzleEntry:
    """Make a puzzle with the first of GOALS that the blocks in view can meet.

    Raises BadInput if there is none.
    """
    shapes = [*filter(None, [view.held]), view.shape, *view.previews]
    entry = PuzzleEntry(field=_field(view), queue=tuple(shape.name for shape in shapes))
    for goal in GOALS:
        entry = entry.model_copy(update={"goal": Task.model_validate(goal)})
        with contextlib.suppress(TooHard):
            if solve(at_the_start(entry, rules_from(view.rules_json)), MOST_PLACEMENTS):
                return entry
    raise BadInput(tr("no way was found to clear a row with these blocks"))


def of_better_move(view: View, name: str, cells: Offsets) -> PuzzleEntry:
    """Make a puzzle that asks where the block of this name belongs."""
    shapes = [view.shape, *view.previews]
    if view.can_hold and view.held:
        shapes.insert(1, view.held)
    return PuzzleEntry(
        field=_field(view),
        queue=tuple(shape.name for shape in shapes),
        outline=_drawn(dict.fromkeys(cells, name), rules_from(view.rules_json).width),
        hide_outline=True,
        goal=Task(fill=True),
    )


def add_to_file(entry: PuzzleEntry, ruleset: str, library: Library) -> Path:
    """Add the puzzle to one of the user's files, and return that file's path.

    Raises BadInput if it cannot, and then changes no file.
    """
    reader = PuzzleReader(library)
    folder = user_folder() / "puzzles"
    # Check the puzzle against the ruleset, since its board may have had other rules.
    reader.check(entry, ruleset, folder / f"my_{ruleset}.toml")
    with locked(user_folder()):
        # Skip a file that is full, or that writes its puzzles in another TOML form.
        for suffix in ("", *(f"_{number}" for number in range(2, MAX_FILES + 1))):
            path = folder / f"my_{ruleset}{suffix}.toml"
            if (text := _with_entry(path, entry, ruleset, reader)) is not None:
                try:
                    write_atomically(path, text.encode())
                except OSError as error:
                    raise BadInput([cannot_write(path, error)]) from None
                write_schemas(library, ("puzzles",))
                return path
    raise BadInput([Problem(tr("it would not read back as it was meant"), path)])


def _with_entry(path: Path, entry: PuzzleEntry, ruleset: str, reader: PuzzleReader) -> str | None:
    """Return the file's text with this puzzle added, or None if it would not read back correctly.

    Raises BadInput if the file cannot be read as it is.
    """
    title = written(tr("My puzzles"))
    text = f"{schema_line('puzzles')}\nformat = 1\ntitle = {title}\nruleset = {written(ruleset)}\n"
    if exists(path):
        text = read_text(path)
    before = document_in(text, path).get("puzzle", [])
    end = "\r\n" if "\r\n" in text else "\n"
    text = text.rstrip() + end + end.join(_lines_of(entry)) + end
    try:
        *others, _ = document_in(text, path)["puzzle"]
        after = reader.parse(text, path, [])
    except BadInput:
        return None
    is_added = len(others) + 1 in after.puzzles and after.header.ruleset == ruleset
    return text if is_added and others == before else None


def _lines_of(entry: PuzzleEntry) -> list[str]:
    lines = ["", "[[puzzle]]", f"queue = {written(' '.join(entry.queue))}"]
    goal = entry.goal.model_dump(exclude_defaults=True)
    lines.append("goal = { " + ", ".join(f"{k} = {written(v)}" for k, v in goal.items()) + " }")
    if entry.hide_outline:
        lines.append("hide_outline = true")
    for key, rows in (("field", entry.field), ("outline", entry.outline)):
        if rows:
            lines += [f"{key} = [", *(f"    {json.dumps(row)}," for row in rows), "]"]
    return lines

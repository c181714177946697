"""Turns a board into a puzzle, and adds it to a file of the user's."""

import contextlib
import json
from pathlib import Path

from game.atomic import write_atomically
from game.bot.solver import TooHard
from game.bot.view import View, rules_from
from game.components.common import Offsets
from game.config.describing import written
from game.config.library import Library
from game.config.problems import BadInput, cannot_write
from game.config.reading import read_document, read_text
from game.language import tr
from game.paths import exists, user_folder
from game.puzzles.files import Reader
from game.puzzles.schema import Entry
from game.puzzles.solving import at_the_start, solve
from game.rules.task import Task

MOST_PLACEMENTS = 20_000  # for each goal that is tried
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


def of_position(view: View) -> Entry:
    """With the grandest goal that the blocks in view can meet. Raises BadInput if there is none."""
    shapes = [*filter(None, [view.held]), view.shape, *view.previews]
    entry = Entry(field=_field(view), queue=tuple(shape.name for shape in shapes))
    for goal in GOALS:
        entry = entry.model_copy(update={"goal": Task.model_validate(goal)})
        with contextlib.suppress(TooHard):
            if solve(at_the_start(entry, rules_from(view.rules_json)), MOST_PLACEMENTS):
                return entry
    raise BadInput(tr("no way was found to clear a row with these blocks"))


def of_better_move(view: View, name: str, cells: Offsets) -> Entry:
    """To find where the block of this name belongs."""
    other = view.swapped
    shapes = [
        view.shape,
        *filter(None, [other] * view.can_hold),
        *view.previews[not view.held and view.can_hold :],
    ]
    return Entry(
        field=_field(view),
        queue=tuple(shape.name for shape in shapes),
        outline=_drawn(dict.fromkeys(cells, name), rules_from(view.rules_json).width),
        hide_outline=True,
        goal=Task(fill=True),
    )


def add_to_file(entry: Entry, ruleset: str, library: Library) -> Path:
    """Raises BadInput, and then leaves the file alone."""
    path = user_folder() / "puzzles" / f"my_{ruleset}.toml"
    Reader(library).check(entry, ruleset, path)  # The board may have had other rules.
    text = f"format = 1\ntitle = {written(tr('My puzzles'))}\nruleset = {written(ruleset)}\n"
    if exists(path):
        read_document(path)
        text = read_text(path)
    lines = ["", "[[puzzle]]", f"queue = {written(' '.join(entry.queue))}"]
    goal = entry.goal.model_dump(exclude_defaults=True)
    lines.append("goal = { " + ", ".join(f"{k} = {written(v)}" for k, v in goal.items()) + " }")
    lines += ["hide_outline = true"] * entry.hide_outline
    for key, rows in (("field", entry.field), ("outline", entry.outline)):
        lines += [f"{key} = [", *(f"    {json.dumps(row)}," for row in rows), "]"] if rows else []
    end = "\r\n" if "\r\n" in text else "\n"
    try:
        write_atomically(path, (text.rstrip() + end + end.join(lines) + end).encode())
    except OSError as error:
        raise BadInput([cannot_write(path, error)]) from None
    return path

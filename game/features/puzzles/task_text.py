"""A puzzle's goal and its advice, in words."""

import re
from collections.abc import Callable

from game.base.language import tr, tr_content
from game.engine.storage.puzzle_schema import PuzzleEntry
from game.rules.task import Task


def task_text(task: Task, *, is_hidden: bool = False) -> str:
    parts = []
    if task.spin != "none":
        spins = (tr("Make a spin."), tr("Clear a row with a spin."))
        parts.append(
            spins[task.rows]
            if task.rows < 2
            else tr("Clear {count} rows with a spin.", count=task.rows)
        )
    elif task.rows:
        parts.append(
            tr("Clear {count} rows at once.", count=task.rows)
            if task.rows > 1
            else tr("Clear a row.")
        )
    if task.perfect:
        parts.append(tr("Empty the board."))
    if task.dig:
        parts.append(tr("Dig out every cell."))
    if task.attack:
        parts.append(tr("Attack with {count} rows.", count=task.attack))
    if task.combo:
        parts.append(
            tr(
                "Make a combo: {count} blocks, one after another, must each clear a row.",
                count=task.combo,
            )
        )
    if task.fill and not parts:
        parts.append(tr("Find the best move.") if is_hidden else tr("Fill the dotted cells."))
    return " ".join(parts)


def advice_of(entry: PuzzleEntry, key_of: Callable[[str], str]) -> str:
    """Return a puzzle's advice, with each action that it names between braces shown as its key."""
    return re.sub(r"{(\w+)}", lambda found: f"[{key_of(found[1]) or '–'}]", tr_content(entry.text))

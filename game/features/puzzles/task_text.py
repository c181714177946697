"""A puzzle's goal in words."""

from game.base.language import tr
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
    parts += [tr("Empty the board.")] * task.perfect + [tr("Dig out every cell.")] * task.dig
    parts += [tr("Attack with {count} rows.", count=task.attack)] * bool(task.attack)
    parts += [tr("Clear with {count} blocks in a row.", count=task.combo)] * bool(task.combo)
    if task.fill and not parts:
        parts.append(tr("Find the best move.") if is_hidden else tr("Fill the dotted cells."))
    return " ".join(parts)

"""Says what a saved file has changed."""

import re

from game.base.language import tr
from game.config.descriptions import written
from game.config.problems import Problem
from game.config.toml_reader import Data


def describe_changes(
    old: Data, new: Data, waiting: list[str], problems: list[Problem]
) -> list[str]:
    """Return a line for each changed setting. `old` and `new` hold values by their dotted keys.

    `waiting` names the rules that apply only from the next game. A value that one of the `problems`
    refuses has not been applied, and gets no line.
    """
    refused = tuple(re.sub(r"^ruleset\.[^.]*\.", "rules.", p.key) + "." for p in problems if p.key)
    new_theme = any(old[key] != new[key] for key in ("display.theme", "rules.theme", "mode.theme"))
    lines = []
    for key in old | new:
        table, _, rest = key.partition(".")
        # Do not list the colours of a new theme, or settings and keys that come or go with a mod.
        implied = new_theme and table in ("colours", "theme")
        implied |= table in ("mod", "keys") and not (key in old and key in new)
        if old.get(key) != new.get(key) and not implied and not f"{key}.".startswith(refused):
            before, after = (written(each[key])[:40] if key in each else "–" for each in (old, new))
            lines.append(f"{key}  {before} → {after}")
            if table == "rules" and rest.partition(".")[0] in waiting:
                lines[-1] += " " + tr("(from the next game)")
    return lines

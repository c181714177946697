"""Works out which key does what in one game, and names any clash."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from game.base.language import tr
from game.config.problems import Problem

Keymap = Mapping[str, tuple[str, ...]]

ESSENTIAL = (
    ("left",),
    ("right",),
    ("rotate_cw", "rotate_ccw"),
    ("hard_drop", "soft_drop"),
    ("pause",),
)
"""A game needs a key for at least one action of each group that its ruleset has."""

_EITHER_SIDE = ("Shift", "Ctrl", "Alt")


@dataclass(frozen=True)
class KeyTable:
    """Keys by action. Clashes are reported only for a table that has a `file`."""

    keys: Keymap
    file: Path | None = None
    prefix: str = ""
    # True for a mod's suggested keys. A clash is then reported in this table when it loses a key.
    fallback: bool = False


@dataclass(frozen=True)
class Bindings:
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by action
    actions: dict[str, str] = field(default_factory=dict)  # by physical key, such as "LShift"
    problems: tuple[Problem, ...] = ()


def sides(key: str) -> tuple[str, ...]:
    """The physical keys that a name stands for."""
    return (f"L{key}", f"R{key}") if key in _EITHER_SIDE else (key,)


def bind(tables: list[KeyTable], wanted: Iterable[str], *, may_lack: bool = False) -> Bindings:
    """Bind the wanted actions. A later table wins, both for an action and for a key.

    Unless `may_lack` is true, the ESSENTIAL actions always get a key.
    """
    wanted = list(wanted)
    keys: dict[str, tuple[str, ...]] = {}
    actions: dict[str, str] = {}
    owners: dict[str, KeyTable] = {}
    problems = []
    for table in reversed(tables):
        for action in [name for name in wanted if name in table.keys and name not in keys]:
            keys[action] = ()
            owners[action] = table
            for key in table.keys[action]:
                other = next((actions[side] for side in sides(key) if side in actions), None)
                if other is None:
                    keys[action] += (key,)
                    actions |= dict.fromkeys(sides(key), action)
                elif other != action and (named := table if table.fallback else owners[other]).file:
                    text = tr("{key} is bound to both {first} and {second}; {first} keeps it")
                    message = text.format(key=key, first=other, second=action)
                    problems.append(
                        Problem(
                            message,
                            named.file,
                            named.prefix + (action if table.fallback else other),
                        )
                    )

    for group in () if may_lack else ESSENTIAL:
        needed = [action for action in group if action in wanted]
        if needed and not any(keys.get(action) for action in needed):
            # Bind again without the last of the user's tables, so that the game is playable.
            chosen = [table for table in tables if table.file and not table.fallback]
            if not chosen:
                break
            message = tr(
                "{action} needs a key; the usual keys apply until it has one", action=needed[0]
            )
            problems.append(Problem(message, chosen[-1].file, chosen[-1].prefix + needed[0]))
            fallback = bind([table for table in tables if table is not chosen[-1]], wanted)
            return replace(fallback, problems=(*problems, *fallback.problems))
    return Bindings({a: keys[a] for a in wanted if keys.get(a)}, actions, tuple(problems))

"""Checks for the components that mods make, so that a mistake is reported on the mod's own line."""

import reprlib
from dataclasses import fields
from functools import cache
from typing import Any

from game.base.paths import leads_outside

LARGEST = 10**300
"""Beyond this a number could not be drawn or stored."""


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and -LARGEST < value < LARGEST


@cache
def _wants_text(kind: type) -> dict[str, bool]:
    return {f.name: f.type is str for f in fields(kind) if f.type in (str, int, float)}


def check_types(component: Any) -> None:
    """Checks a dataclass's fields of text and numbers. Raises TypeError."""
    kind: type = type(component)
    for name in _wants_text(kind):
        check_field(kind, name, getattr(component, name))


def check_field(kind: type, name: str, value: object) -> None:
    wants_text = _wants_text(kind).get(name)
    if wants_text is not None and not (isinstance(value, str) if wants_text else is_number(value)):
        wanted = "text" if wants_text else "a number"
        raise TypeError(f"{kind.__name__}.{name} must be {wanted}, not {shown(value)}")


def check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be {' or '.join(map(repr, choices))}, not {shown(value)}")


def check_inside(path: str) -> None:
    """Raise ValueError unless this path stays within the mod's own folder."""
    if not isinstance(path, str) or leads_outside(path):
        raise ValueError(f"{shown(path)} is not a path within the mod, such as 'art/boss.png'")


def shown(value: object) -> str:
    """Return a short form of a value, for a message."""
    if isinstance(value, int) and not is_number(value):
        return "so large a one"
    return reprlib.repr(value)

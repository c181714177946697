"""Lets what mods construct refuse a wrong type, on the mod's own line."""

import reprlib
from dataclasses import fields
from functools import cache
from typing import Any

LARGEST = 10**300
"""Beyond this a number could not be drawn or stored."""


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and -LARGEST < value < LARGEST


@cache
def _wants_text(kind: type) -> dict[str, bool]:
    return {field.name: field.type is str for field in fields(kind)}


def check_types(component: Any) -> None:
    """For a dataclass of text and numbers. Raises TypeError."""
    kind: type = type(component)
    for name, wants_text in _wants_text(kind).items():
        value = getattr(component, name)
        if not (isinstance(value, str) if wants_text else is_number(value)):
            wanted = "text" if wants_text else "a number"
            raise TypeError(f"{kind.__name__}.{name} must be {wanted}, not {shown(value)}")


def shown(value: object) -> str:
    return (
        "so large a one" if isinstance(value, int) and not is_number(value) else reprlib.repr(value)
    )

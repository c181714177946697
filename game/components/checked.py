"""Lets what mods construct refuse a wrong type, on the mod's own line."""

from dataclasses import fields
from typing import Any


def check_types(component: Any) -> None:
    """For a dataclass of text and numbers. Raises TypeError."""
    for field in fields(component):
        value, wants_text = getattr(component, field.name), field.type is str
        if not isinstance(value, str if wants_text else int | float):
            wanted = "text" if wants_text else "a number"
            raise TypeError(
                f"{type(component).__name__}.{field.name} must be {wanted}, not {value!r}"
            )

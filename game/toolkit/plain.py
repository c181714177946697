"""Converts the objects that a mod sends or saves to JSON, and back. They hold only plain values."""

import dataclasses
import math
import typing
from typing import Any

from game.components.checked import LARGEST, shown

_HAVE_A_ZERO = (int, float, bool, str, tuple, list, dict, set, frozenset)
_COLLECTIONS: dict[str, type] = {kind.__name__: kind for kind in (tuple, set, frozenset, dict)}


def fields_to_json(item: Any) -> dict[str, Any]:
    """Return an object's fields as JSON values. Raises TypeError for a value that is not plain."""
    is_dataclass = dataclasses.is_dataclass(item)
    names = [field.name for field in dataclasses.fields(item)] if is_dataclass else vars(item)
    return {name: _to_json(getattr(item, name), f"{type(item).__name__}.{name}") for name in names}


def event_from(kind: type, values: dict[str, Any]) -> object:
    """Build an event from JSON values, without calling its class's `__init__`.

    A field that `values` lacks gets its default.
    """
    event: object = object.__new__(kind)
    for field in dataclasses.fields(kind):
        value = from_json(values[field.name]) if field.name in values else initial_value(field)
        object.__setattr__(event, field.name, value)
    return event


def _to_json(value: Any, name: str) -> Any:
    """Convert one value. A tuple, set or dict is wrapped with its type's name, to be restored."""
    kind = type(value)
    if value is None or kind in (bool, str):
        return value
    if (kind is int and abs(value) < LARGEST) or (kind is float and math.isfinite(value)):
        return value
    if kind is list:
        return [_to_json(item, name) for item in value]
    if kind is dict:
        return {"dict": [_to_json([*pair], name) for pair in value.items()]}
    if kind in _COLLECTIONS.values():
        items = _to_json([*value], name)
        return {kind.__name__: items if kind is tuple else sorted(items, key=repr)}
    raise TypeError(
        f"{name} must be plain: numbers, text, None, and lists, tuples, sets or dicts of them; "
        f"not {shown(value)}"
    )


def from_json(value: Any) -> Any:
    """Restore a value that `fields_to_json` has written.

    Raises ValueError, KeyError or TypeError for data that it cannot have written.
    """
    if isinstance(value, list):
        return [from_json(item) for item in value]
    if isinstance(value, dict):
        ((name, items),) = value.items()
        return _COLLECTIONS[name](from_json(items))
    return value


def initial_value(field: dataclasses.Field[Any]) -> Any:
    """Return the value for a newly added field.

    That is its default if it has one, or else its type's empty value, such as 0 or "", or else
    None.
    """
    if field.default is not dataclasses.MISSING:
        return field.default
    if field.default_factory is not dataclasses.MISSING:
        return field.default_factory()
    kind = typing.get_origin(field.type) or field.type
    return next((zero() for zero in _HAVE_A_ZERO if kind in (zero, zero.__name__)), None)

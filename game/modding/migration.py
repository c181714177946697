"""Carries a mod's components over into the classes of its newly loaded code."""

import dataclasses
import enum
import sys
from typing import Any

import esper

from game.ecs.world import components_of
from game.modding.mod import LoadedMod
from game.toolkit.names import plain_module_name
from game.toolkit.plain import initial_value


def migrate(mod: LoadedMod) -> None:
    """Move the current world's components to the mod's new classes.

    A component whose class is gone is removed.
    """
    for entity in list(esper.get_entities()):
        for kind, component in list(components_of(entity).items()):
            if _is_own(kind, mod) and _successor(kind, mod) is not kind:
                esper.remove_component(entity, kind)
                if (carried := _carry(component, mod)) is not None:
                    esper.add_component(entity, carried)


def _is_own(kind: type, mod: LoadedMod) -> bool:
    """Say whether any version of this mod has defined the class."""
    return plain_module_name(kind.__module__).partition(".")[0] in mod.modules


def _successor(kind: type, mod: LoadedMod) -> Any:
    plain = plain_module_name(kind.__module__)
    # A module that is imported inside a function was not there when the mod was loaded.
    late = plain.replace(plain_module_name(mod.module.__name__), mod.module.__name__, 1)
    found: Any = mod.modules.get(plain) or sys.modules.get(late)
    for name in kind.__qualname__.split("."):
        found = getattr(found, name, None)
    return found if isinstance(found, type) else None


def _carry(value: Any, mod: LoadedMod) -> Any:
    kind = type(value)
    if kind in (list, tuple, set, frozenset):
        return kind(_carry(item, mod) for item in value)
    if kind is dict:
        return {_carry(key, mod): _carry(item, mod) for key, item in value.items()}
    if not _is_own(kind, mod):
        return value
    if (new := _successor(kind, mod)) is None:
        return None
    if isinstance(value, enum.Enum):
        return getattr(new, value.name, None)
    if dataclasses.is_dataclass(new) and isinstance(new, type):
        carried: object = object.__new__(new)
        for field in dataclasses.fields(new):
            kept = hasattr(value, field.name)
            item = _carry(getattr(value, field.name), mod) if kept else initial_value(field)
            object.__setattr__(carried, field.name, item)
        return carried
    if isinstance(value, tuple):
        return new(*(_carry(item, mod) for item in value))
    try:
        plain = new()  # Gives attributes that are new their first values.
    except TypeError:
        plain = new.__new__(new)
    vars(plain).update(_carry(vars(value), mod))
    return plain

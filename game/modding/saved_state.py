"""Copies the components that `mod.saved` declares from a board to JSON, and back."""

import contextlib
from collections.abc import Iterable
from numbers import Real
from typing import Any

import esper

from game.ecs.world import ROOT
from game.modding.errors import ModError
from game.modding.mod import LoadedMod
from game.toolkit.plain import fields_to_json, from_json

Saved = dict[str, dict[str, Any]]
"""What one mod keeps: by class, and then by field."""
Memory = dict[str, Saved]
"""What several mods keep, by their names."""


def memory_of(mods: Iterable[LoadedMod]) -> Memory:
    """Return what these mods keep between games, from the current world.

    Raises ModError if a value is not plain.
    """
    memory: Memory = {}
    for mod in mods:
        for kind in mod.saved:
            try:
                values = fields_to_json(esper.component_for_entity(ROOT, kind))
            except (TypeError, KeyError, AttributeError, RecursionError) as error:
                raise ModError(mod.name, mod.path, error) from error
            memory.setdefault(mod.name, {})[kind.__name__] = values
    return memory


def recall(mods: Iterable[LoadedMod], memory: Memory) -> None:
    """Put the values that these mods have saved back into the current world's components.

    A field that no longer exists, or whose type has changed, is skipped.
    """
    for mod in mods:
        for kind in mod.saved:
            component: object = esper.component_for_entity(ROOT, kind)
            for name, stored in memory.get(mod.name, {}).get(kind.__name__, {}).items():
                with contextlib.suppress(ValueError, KeyError, TypeError, AttributeError):
                    if _are_alike(value := from_json(stored), getattr(component, name)):
                        object.__setattr__(component, name, value)


def _are_alike(first: object, second: object) -> bool:
    kinds = (Real, list | tuple, type(first))
    return None in (first, second) or any(
        isinstance(first, k) and isinstance(second, k) for k in kinds
    )

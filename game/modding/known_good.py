"""Remembers a world's built-in components, so that a mod's mistake in them can be taken back.

A board does not need this, because it goes back to a keyframe. The match and the scene do.
"""

import dataclasses
from collections.abc import Callable, Collection, Iterable
from functools import cache
from operator import attrgetter
from typing import Any

from game.ecs.world import components_of, flush_deleted, put_back


class KnownGood:
    def __init__(self, entities: Iterable[int], mutable: Collection[type]) -> None:
        """Note which components these entities have, and the fields of the `mutable` kinds."""
        self._components = {entity: list(components_of(entity).values()) for entity in entities}
        readers = {kind: _reader_of(kind) for kind in mutable}
        self._values = [
            (component, read(component))
            for components in self._components.values()
            for component in components
            if (read := readers.get(type(component)))
        ]

    def restore(self) -> None:
        for entity, components in self._components.items():
            put_back(entity, components)
        flush_deleted()
        for component, values in self._values:
            for field, value in zip(dataclasses.fields(component), values, strict=True):
                setattr(component, field.name, value)


@cache
def _reader_of(kind: type) -> Callable[[Any], tuple[Any, ...]]:
    """Return a function that reads all the fields of a dataclass that has two or more."""
    return attrgetter(*(field.name for field in dataclasses.fields(kind)))

"""What a system is handed each time it runs."""

from collections.abc import Iterable
from typing import Any, TypeVar

from game.components.common import Streams
from game.ecs.streams import Stream
from game.ecs.world import ROOT, components_of, each

T = TypeVar("T")


class Tick:
    """One run of a world's systems: on a board, a sixtieth of a second.

    It holds that run's events, and is thrown away afterwards.
    """

    __slots__ = ("_by_kind", "_emitted", "_root", "now")

    board = ROOT
    """The world's own entity: the board, the match or the scene."""

    def __init__(self, now: int, inputs: Iterable[object] = ()) -> None:
        self.now = now
        self._root = components_of(ROOT)
        self._by_kind: dict[type, tuple[Any, ...]] = {}
        self._emitted: list[object] = []
        for item in inputs:
            self._by_kind[type(item)] = (*self._by_kind.get(type(item), ()), item)

    def one(self, kind: type[T]) -> T:
        """Return the board's component of this type, or else that of the first entity that has one.

        Raises LookupError if there is none.
        """
        try:
            return self._root[kind]  # type: ignore[no-any-return]
        except KeyError:
            for _, component in each(kind):
                return component
        raise LookupError(f"no entity has a {kind.__name__}; {self._advice_for(kind)}")

    def _advice_for(self, kind: type) -> str:
        """Say how a missing component could be added."""
        return "add one to the world's first entity"

    def events(self, kind: type[T]) -> tuple[T, ...]:
        """The events of this type that have been emitted so far in this tick."""
        return self._by_kind.get(kind, ())

    def happened(self, *kinds: type) -> bool:
        """Whether an event of any of these types has been emitted so far in this tick."""
        return not self._by_kind.keys().isdisjoint(kinds)

    def emit(self, event: object) -> None:
        """Tell later systems, and whoever called `step`, that something has happened."""
        self._emitted.append(event)
        kind = type(event)
        self._by_kind[kind] = (*self._by_kind.get(kind, ()), event)

    def random(self, name: str) -> Stream:
        """The random stream of this name, seeded from the game's seed."""
        streams = self.one(Streams)
        if name not in streams.by_name:
            streams.by_name[name] = Stream.named(streams.seed, name)
        stream: Stream = streams.by_name[name]
        return stream


def emitted(tick: Tick) -> list[object]:
    """All that the tick's systems emitted, in order."""
    return tick._emitted

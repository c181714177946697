"""Named random streams that snapshots capture and that never change with the Python version."""

import hashlib
from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
_MASK = 2**64 - 1


@dataclass(slots=True)
class Stream:
    """A SplitMix64 generator, with the familiar methods of the `random` module."""

    state: int

    @classmethod
    def named(cls, seed: int, name: str) -> "Stream":
        digest = hashlib.blake2b(f"{seed}:{name}".encode(), digest_size=8).digest()
        return cls(int.from_bytes(digest, "big"))

    def _bits(self) -> int:
        self.state = bits = (self.state + 0x9E3779B97F4A7C15) & _MASK
        bits = ((bits ^ bits >> 30) * 0xBF58476D1CE4E5B9) & _MASK
        bits = ((bits ^ bits >> 27) * 0x94D049BB133111EB) & _MASK
        return bits ^ bits >> 31

    def randrange(self, start: int, stop: int | None = None) -> int:
        """A whole number in `range(start, stop)`. Raises ValueError if there is none."""
        if stop is None:
            start, stop = 0, start
        if stop <= start:
            raise ValueError(f"empty range for randrange({start}, {stop})")
        return start + (self._bits() * (stop - start) >> 64)

    def randint(self, least: int, most: int) -> int:
        return self.randrange(least, most + 1)

    def random(self) -> float:
        return (self._bits() >> 11) / 2**53

    def choice(self, options: Sequence[T]) -> T:
        return options[self.randrange(len(options))]

    def shuffle(self, items: MutableSequence[T]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.randrange(last + 1)
            items[last], items[other] = items[other], items[last]

    def sample(self, options: Sequence[T], k: int) -> list[T]:
        """`k` different items, or all of them if there are fewer."""
        items = list(options)
        self.shuffle(items)
        return items[:k]

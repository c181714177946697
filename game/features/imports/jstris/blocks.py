"""Deals the blocks of a Jstris game from its seed."""

import math
from collections.abc import Iterator

TWO_TO_THE_32 = 2**32


def draws(seed: str) -> Iterator[float]:
    """Yield numbers from 0 to 1, as the generator Alea does."""
    mixed = float(0xEFC8249D)

    def mash(text: str) -> float:
        nonlocal mixed
        for letter in text:
            part = 0.02519603282416938 * (mixed + ord(letter))
            part = part % 1 * math.floor(part)
            mixed = math.floor(part) + part % 1 * TWO_TO_THE_32
        return math.floor(mixed) % TWO_TO_THE_32 / TWO_TO_THE_32

    state = [mash(" ") for _ in range(3)]
    first, second, third = ((each - mash(seed)) % 1 for each in state)
    carry = 1
    while True:
        total = 2091639 * first + carry / TWO_TO_THE_32
        carry = math.floor(total)
        first, second, third = second, third, total - carry
        yield third


def blocks_for(seed: str, *, avoids_one_snake: bool, avoids_two_snakes: bool) -> Iterator[str]:
    """Yield the names of the blocks. Some modes do not begin with an S or a Z, or with both."""
    numbers = draws(seed)

    def new_bag() -> list[str]:
        left = list("IOTLJSZ")
        return [left.pop(math.floor(next(numbers) * len(left))) for _ in range(7)]

    bag = new_bag()
    other = next(place for place, name in enumerate(bag) if name not in "SZ")
    if avoids_one_snake or (avoids_two_snakes and other == 2):
        bag[0], bag[other] = bag[other], bag[0]
    while True:
        yield from bag
        bag = new_bag()

"""TETR.IO's random numbers, and the blocks that it deals from them."""

import math
from collections.abc import Iterator

MODULUS = 2147483647


def draws(seed: int) -> Iterator[float]:
    state = seed % MODULUS or MODULUS - 1
    while True:
        state = state * 16807 % MODULUS
        yield (state - 1) / (MODULUS - 1)


def blocks_for(seed: int, *, no_szo: bool) -> Iterator[str]:
    """Yield the names of the blocks. With `no_szo`, the first is not an S, a Z or an O."""
    numbers = draws(seed)
    is_first_bag = True
    while True:
        bag = list("ZLOSIJT")
        for place in range(6, 0, -1):
            other = math.floor(next(numbers) * (place + 1))
            bag[place], bag[other] = bag[other], bag[place]
        while is_first_bag and no_szo and bag[0] in "SZO":
            bag.append(bag.pop(0))
        is_first_bag = False
        yield from bag

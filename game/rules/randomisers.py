"""The ways to choose the next block. Each keeps what it must remember in `Queue.memory`."""

from collections.abc import Callable

from game.components.board import Queue
from game.rules.ruleset import Rules

Roll = Callable[[int], int]
"""Gives a random whole number below its argument."""

# The NES's order of blocks, with the number that each adds to a second roll.
_NES_NUMBERS = {"T": 2, "J": 7, "Z": 8, "O": 10, "S": 11, "L": 14, "I": 18}


def _uniform(rules: Rules, queue: Queue, roll: Roll) -> str:
    return sorted(rules.blocks)[roll(len(rules.blocks))]


def _bag(rules: Rules, queue: Queue, roll: Roll) -> str:
    """Deal every kind of block once, in random order, and then start again."""
    if not queue.memory:
        queue.memory = sorted(rules.blocks)
    return queue.memory.pop(roll(len(queue.memory)))


def _history(rules: Rules, queue: Queue, roll: Roll) -> str:
    """Roll a few times for a block that is not among the last ones, as TGM does."""
    names = sorted(rules.blocks)
    if not queue.drawn:
        queue.memory = [name for name in rules.history if name in rules.blocks]
        names = [name for name in names if name not in rules.never_first] or names
    for _ in range(rules.history_rolls):
        name = names[roll(len(names))]
        if name not in queue.memory:
            break
    is_full = len(queue.memory) >= len(rules.history)
    queue.memory = [*queue.memory, name]
    if is_full:
        del queue.memory[0]
    return name


def _reroll(rules: Rules, queue: Queue, roll: Roll) -> str:
    """Roll once more if the first roll repeats the last block, as the NES does."""
    names = [name for name in _NES_NUMBERS if name in rules.blocks]
    names += sorted(rules.blocks.keys() - names)
    last = queue.memory[-1] if queue.memory else ""
    index = roll(len(names) + 1)
    if index == len(names) or names[index] == last:
        index = (roll(len(names) + 1) + _NES_NUMBERS.get(last, 0)) % len(names)
    queue.memory = [names[index]]
    return names[index]


RANDOMISERS = {"uniform": _uniform, "bag": _bag, "history": _history, "reroll": _reroll}

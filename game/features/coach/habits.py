"""Finds the faults that a player makes again and again, and ranks them by what they cost."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from game.base.language import later, tr
from game.features.coach.pace import pace_of
from game.features.coach.verdict import Graded

MOST_HABITS = 3
LEAST_MOVES = 3
LEAST_COST = 0.6
"""A habit costs at least this much loss, on average, for each block of the game."""

# Time is turned into loss, so that all habits can be ranked together.
FOR_A_WASTED_KEY = 3
FOR_A_BLOCKS_TIME = 6
ONE_BLOCK_STANDS_OUT = 2.5
"""Wasted keys belong to one block if it wastes this many times as many as the others do."""
LEAST_EXTRA_KEYS = 1.5  # for each such block

OF_REASONS = {
    "holes": ("holes",),
    "well": ("well",),
    "cover": ("cover",),
    "surface": ("gap", "bumps", "height"),
    "missed": ("perfect", "spin", "quad", "slot"),
    "chain": ("chain",),
    "defence": ("cancel", "dig", "top"),
}
"""The kinds of reason that show each habit."""

TEXTS = {
    "holes": later("You bury empty cells"),
    "well": later("You block your well"),
    "cover": later("You pile on top of holes"),
    "surface": later("You build peaks and gaps"),
    "missed": later("You pass up big clears"),
    "chain": later("You end your back-to-back"),
    "defence": later("You build on when in danger"),
    "keys": later("You waste keys"),
    "pauses": later("You stop to think"),
}


@dataclass(frozen=True)
class Habit:
    name: str
    blocks: tuple[Graded, ...]  # the moves that show it, in the game's order
    cost: float  # their loss
    shape: str = ""  # the one block that it concerns, if any

    @property
    def text(self) -> str:
        if self.shape:
            return tr("You waste keys on the {name}", name=self.shape)
        return tr(TEXTS[self.name])


def habits_of(blocks: Sequence[Graded]) -> list[Habit]:
    """Return the costliest habits first."""
    counted = [block for block in blocks if block.verdict.excuse != "lost"]
    if not counted:
        return []
    found = [*_of_moves(counted), *_of_keys(counted), *_of_pauses(counted)]
    least = LEAST_COST * len(counted)
    habits = [each for each in found if len(each.blocks) >= LEAST_MOVES and each.cost >= least]
    return sorted(habits, key=lambda habit: -habit.cost)[:MOST_HABITS]


def _of_moves(blocks: list[Graded]) -> Iterator[Habit]:
    flawed = [block for block in blocks if block.verdict.is_flawed]
    for name, kinds in OF_REASONS.items():
        own = tuple(block for block in flawed if block.reason and block.reason.kind in kinds)
        yield Habit(name, own, sum(block.verdict.loss for block in own))


def _of_keys(blocks: list[Graded]) -> Iterator[Habit]:
    """Keys that are wasted on every block alike count only in a race."""
    wasteful = [block for block in blocks if block.turn.wasted]
    shape = _most_wasteful_shape(blocks)
    if shape:
        wasteful = [block for block in wasteful if block.turn.shape.name == shape]
    pace = pace_of([block.turn for block in blocks])
    is_timed = blocks[0].aim.is_race and pace.a_block
    if shape or is_timed:
        for_each = FOR_A_BLOCKS_TIME * pace.a_key / pace.a_block if is_timed else FOR_A_WASTED_KEY
        cost = for_each * sum(block.turn.wasted for block in wasteful)
        yield Habit("keys", tuple(wasteful), cost, shape)


def _most_wasteful_shape(blocks: list[Graded]) -> str:
    """Return the block on which far more keys are wasted than on the others, or else ""."""
    played = Counter(block.turn.shape.name for block in blocks)
    wasted: Counter[str] = Counter()
    for block in blocks:
        wasted[block.turn.shape.name] += block.turn.wasted
    name, count = wasted.most_common(1)[0]
    on_the_others = (wasted.total() - count) / max(1, len(blocks) - played[name])
    least = max(on_the_others + LEAST_EXTRA_KEYS, on_the_others * ONE_BLOCK_STANDS_OUT)
    return name if count / played[name] >= least else ""


def _of_pauses(blocks: list[Graded]) -> Iterator[Habit]:
    pace = pace_of([block.turn for block in blocks])
    if blocks[0].aim.is_race and pace.a_block:
        slow = tuple(block for block in blocks if pace.lost_to_a_pause(block.turn))
        seconds = sum(pace.lost_to_a_pause(block.turn) for block in slow)
        yield Habit("pauses", slow, FOR_A_BLOCKS_TIME * seconds / pace.a_block)

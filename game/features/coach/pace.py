"""Works out where the time of a race went: to pauses, and to keys that were not needed."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from game.features.coach.moves import PlayedMove
from game.rules.timing import TICKS_PER_SECOND

PAUSE = 2
"""A block was a pause if it took this many times as long as the player's usual block."""
SHORTEST_PAUSE_SECONDS = 0.25


@dataclass(frozen=True)
class Pace:
    """How long one player takes, in seconds."""

    a_block: float
    a_key: float

    def lost_to_keys(self, turn: PlayedMove) -> float:
        return turn.wasted * self.a_key

    def lost_to_a_pause(self, turn: PlayedMove) -> float:
        extra = seconds_of(turn) - self.lost_to_keys(turn) - self.a_block
        return extra if extra >= max((PAUSE - 1) * self.a_block, SHORTEST_PAUSE_SECONDS) else 0


def seconds_of(turn: PlayedMove) -> float:
    return turn.ticks / TICKS_PER_SECOND


def pace_of(turns: Sequence[PlayedMove]) -> Pace:
    """A key's time comes from the quicker blocks, since the others hold thinking too."""
    if not turns:
        return Pace(0, 0)
    for_a_key = sorted(seconds_of(turn) / (turn.presses + 1) for turn in turns)
    return Pace(statistics.median(map(seconds_of, turns)), for_a_key[len(for_a_key) // 4])

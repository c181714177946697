"""The strengths of the built-in bot."""

from dataclasses import dataclass, replace

from game.ecs.streams import Stream
from game.engine.bot.weights import Weights


@dataclass(frozen=True)
class Level:
    # A limit on the boards judged for each block. It is not a time, so a game can be repeated.
    nodes: int
    depth: int  # blocks looked ahead, the falling one included
    attacks: bool  # builds for big clears where the rules reward them
    slip_percent: int  # how often it plays a worse move than the best
    think_ticks: int  # the pause before its first key
    key_ticks: int  # the pause between keys
    perfect_nodes: int = 0  # placements that it may try in search of a perfect clear
    weights: Weights = Weights()  # noqa: RUF009 (it is a tuple)


LEVELS = {
    "easy": Level(nodes=1, depth=1, attacks=False, slip_percent=33, think_ticks=60, key_ticks=14),
    "normal": Level(nodes=200, depth=2, attacks=False, slip_percent=0, think_ticks=28, key_ticks=8),
    "hard": Level(
        nodes=1500,
        depth=4,
        attacks=True,
        slip_percent=0,
        think_ticks=18,
        key_ticks=5,
        perfect_nodes=2000,
    ),
    "expert": Level(
        nodes=6500,
        depth=6,
        attacks=True,
        slip_percent=0,
        think_ticks=9,
        key_ticks=3,
        perfect_nodes=20_000,
    ),
}


def in_a_crowd(level: Level, seat: int) -> Level:
    """Return how the bot in this seat of a royale plays. A real crowd is never all alike."""
    kind = Stream.named(seat, "crowd").randrange(8) if seat else None
    if kind == 0:  # It is hasty, and among the first to go out.
        return replace(level, slip_percent=100, think_ticks=10 + seat // 4, key_ticks=4)
    if kind == 1:  # It attacks early.
        return replace(LEVELS["hard"], think_ticks=min(level.think_ticks, 24))
    return level

"""Loose cells fall after a clear, and can chain."""

from collections import Counter
from dataclasses import dataclass, field

import esper

from game.api import (
    Award,
    Callout,
    Collapsed,
    LinesCleared,
    Locked,
    Mod,
    Phase,
    Position,
    Queue,
    Settled,
    Tick,
    each,
)


@dataclass(frozen=True)
class Settings:
    chain_points: int = field(default=200, metadata={"min": 0})


@dataclass
class Chain:
    length: int = 0


class Tumble(esper.Processor):
    def process(self, tick: Tick) -> None:
        if not tick.events(Collapsed):
            return
        cells = sorted(each(Settled, Position), key=lambda found: found[2].y)
        heights: Counter[int] = Counter()
        for cell, _, at in cells:
            if at.y != heights[at.x]:
                esper.add_component(cell, Position(at.x, heights[at.x]))
                # Keep the next block back until any new rows have been found.
                queue = tick.one(Queue)
                queue.wait_ticks = max(queue.wait_ticks, 2)
            heights[at.x] += 1


class Reward(esper.Processor):
    def process(self, tick: Tick) -> None:
        chain = tick.one(Chain)
        if tick.events(Locked):
            chain.length = 0
        for _ in tick.events(LinesCleared):
            chain.length += 1
            if chain.length > 1:
                tick.one(Award).points += tick.one(Settings).chain_points * (chain.length - 1)
                tick.emit(Callout(f"×{chain.length}", "green"))


def setup(mod: Mod) -> None:
    mod.settings(Settings)
    mod.state(Chain)
    mod.system(Tumble, Phase.CLEAR)
    mod.system(Reward, Phase.SCORE)

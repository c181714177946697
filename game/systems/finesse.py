"""Counts wasted key presses. Reads Locked; writes Stats.faults."""

import esper

from game.components.board import Occupancy, Speed, Stats
from game.components.events import Fault, Locked
from game.ecs.tick import Tick
from game.rules.finesse import shortest_way
from game.rules.levels import fall_speed
from game.rules.ruleset import Rules
from game.rules.timing import TWENTY_G


class FinesseSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        for lock in tick.events(Locked):
            if not lock.presses or lock.spin != "none":
                continue
            rules = tick.one(Rules)
            stats = tick.one(Stats)
            shortest = shortest_way(rules, lock.shape, lock.cells)
            if shortest is None or lock.presses <= len(shortest):
                continue
            # Extra presses are no fault if the block had to slide under other cells, or if blocks
            # fall so fast that they land at once (20 rows a tick, which players call "20G").
            if not is_tucked(tick, lock) and fall_speed(rules, stats, tick.one(Speed)) < TWENTY_G:
                stats.faults += lock.presses - len(shortest)
                tick.emit(Fault(shortest))


def is_tucked(tick: Tick, lock: Locked) -> bool:
    """Say whether the block has locked underneath another cell."""
    rows = tick.one(Occupancy).rows
    for x, y in lock.cells:
        for row in rows[y + 1 :]:
            if x in row and row[x] not in lock.entities:
                return True
    return False

"""Pulls the falling block down. Reads Rules, Stats and Speed; writes Intents."""

import esper

from game.components.block import Falling
from game.components.board import Speed, Stats
from game.components.proposals import Fall, Intent, Intents, Shift
from game.ecs.tick import Tick
from game.ecs.world import each
from game.rules.levels import fall_speed
from game.rules.ruleset import Rules
from game.rules.timing import ALL_THE_WAY, ROW, TWENTY_G


class GravitySystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        for _, falling in each(Falling):
            if falling.hang_ticks:
                falling.hang_ticks -= 1
                continue
            rules = tick.one(Rules)
            intents = tick.one(Intents)
            speed = fall_speed(rules, tick.one(Stats), tick.one(Speed))
            if speed >= TWENTY_G:  # At 20 rows a tick, the block is always on the ground.
                intents[:] = grounded(intents, rules.width)
                continue
            # Keep the remainder, so that speeds between whole rows stay exact.
            rows, falling.progress = divmod(falling.progress + speed, ROW)
            # Soft drop and gravity do not add up: the faster one wins. But under rules where a
            # block locks only when gravity pushes it against the stack, gravity is never skipped.
            only_gravity_locks = "gravity" in rules.falls_lock and "soft" not in rules.falls_lock
            if intents and not only_gravity_locks:
                soft = sum(i.rows for i in intents if type(i) is Fall and i.cause == "soft")
                if soft > rows:
                    falling.progress = 0
                rows -= soft
            if rows > 0:
                intents.append(Fall(rows))


def grounded(intents: list[Intent], width: int) -> list[Intent]:
    """Add a full fall after each column and each turn, so that no gap is flown over."""
    fall = Fall(ALL_THE_WAY)
    moves: list[Intent] = [fall]
    for intent in intents:
        if type(intent) is Shift:
            step = Shift(1 if intent.dx > 0 else -1, intent.auto)
            moves += [step, fall] * min(abs(intent.dx), width)
        else:
            moves += [intent, fall]
    return moves

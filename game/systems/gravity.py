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
            rules, intents = tick.one(Rules), tick.one(Intents)
            speed = fall_speed(rules, tick.one(Stats), tick.one(Speed))
            if speed >= TWENTY_G:
                intents[:] = grounded(intents, rules.width)
                continue
            # Keep the remainder, so that speeds between whole rows stay exact.
            rows, falling.progress = divmod(falling.progress + speed, ROW)
            # A soft drop stands in for gravity, unless only gravity's own beat can lock a block.
            if intents and ("gravity" not in rules.falls_lock or "soft" in rules.falls_lock):
                soft = sum(i.rows for i in intents if type(i) is Fall and i.cause == "soft")
                if soft > rows:
                    falling.progress = 0
                rows -= soft
            if rows > 0:
                intents.append(Fall(rows))


def grounded(intents: list[Intent], width: int) -> list[Intent]:
    """The same moves with a fall around each column and turn, so that no gap is flown over."""
    fall = Fall(ALL_THE_WAY)
    moves: list[Intent] = [fall]
    for intent in intents:
        if type(intent) is Shift:
            step = Shift(1 if intent.dx > 0 else -1, intent.auto)
            moves += [step, fall] * min(abs(intent.dx), width)
        else:
            moves += [intent, fall]
    return moves

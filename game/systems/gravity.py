"""Pulls the falling block down. Reads the rules, Stats and Speed; writes Intents."""

import esper

from game.api import (
    ALL_THE_WAY,
    ROW,
    Fall,
    Falling,
    Intents,
    Shift,
    Speed,
    Stats,
    Tick,
    each,
    fall_speed,
)


class GravitySystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        for _, falling in each(Falling):
            if falling.hang_ticks:  # Some rules let the first block hang for a while.
                falling.hang_ticks -= 1
                continue
            # This is how far the block falls in one tick. A speed of ROW is one whole row.
            speed = fall_speed(tick.rules, tick.one(Stats), tick.one(Speed))
            if speed >= 20 * ROW:
                keep_on_the_ground(tick)
                continue
            # Keep the remainder, so that speeds between whole rows stay exact.
            rows, falling.progress = divmod(falling.progress + speed, ROW)
            intents = tick.one(Intents)
            if intents:
                # Soft drop and gravity do not add up: the faster one wins.
                soft_rows = soft_drop_rows(tick)
                if soft_rows > rows:
                    falling.progress = 0
                rows -= soft_rows
            if rows > 0:
                intents.append(Fall(rows))


def soft_drop_rows(tick: Tick) -> int:
    """Return how many rows of gravity the player's soft drop takes the place of."""
    falls_lock = tick.rules.falls_lock
    if "gravity" in falls_lock and "soft" not in falls_lock:
        return 0  # Under these rules only gravity can lock a block, so it is never skipped.
    falls = [intent for intent in tick.one(Intents) if isinstance(intent, Fall)]
    return sum([fall.rows for fall in falls if fall.cause == "soft"])


def keep_on_the_ground(tick: Tick) -> None:
    """Add a full fall after each column and each turn, so that no gap is flown over."""
    intents = tick.one(Intents)
    fall = Fall(ALL_THE_WAY)
    moves = Intents([fall])
    for intent in intents:
        if isinstance(intent, Shift):
            step = Shift(1 if intent.dx > 0 else -1, intent.auto)
            moves += [step, fall] * min(abs(intent.dx), tick.rules.width)
        else:
            moves += [intent, fall]
    intents[:] = moves

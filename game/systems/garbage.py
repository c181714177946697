"""Queues attacks, cancels them with the player's own, and raises the rest from the floor."""

import esper

from game.components.board import Exchange, Garbage, Occupancy, Stats
from game.components.events import Attacked, Collapsed, GarbageRose, Locked, ToppedOut
from game.components.inputs import Incoming, Landed
from game.components.proposals import Award, Clear
from game.ecs.tick import Tick
from game.rules.attack import delayed, rows_due
from game.rules.ruleset import Rules
from game.toolkit.cells import delete_rows, restack, rubble_row


class GarbageSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        waiting = tick.one(Garbage).waiting
        for incoming in tick.events(Incoming):
            receive(tick, waiting, incoming)
        if landed := tick.events(Landed):
            # An imported game's journal says what is sent, what waits and what rises.
            tick.one(Award).attack = landed[0].attack
            tick.one(Exchange).parts = ()
            if landed[0].sent:
                tick.emit(Attacked(landed[0].sent, 0))
        elif (attack := tick.one(Award).attack) > 0:
            # Some attacks are sent in parts. A mod may have changed the total, so each part takes
            # no more than is left, and the last takes all the rest.
            for part in (*tick.one(Exchange).parts, attack):
                rows = min(part, attack)
                send(tick, waiting, rows)
                attack -= rows
            tick.one(Exchange).parts = ()
        elif waiting and tick.events(Locked):
            cleared = tick.one(Clear).going is not None or tick.events(Collapsed)
            arrivals = tick.one(Exchange).arrivals
            max_rows = rows_due(tick.one(Rules).attack, sum(waiting), arrivals, tick.now)
            if not cleared and (batches := take(waiting, max_rows)):
                rise(tick, batches)


def receive(tick: Tick, waiting: list[int], incoming: Incoming) -> None:
    exchange = tick.one(Exchange)
    rows = incoming.rows
    if incoming.seen is not None:
        # Rows that we sent while this attack was on its way have crossed it, and cancel it. The
        # match has taken as many off our attack.
        exchange.taken += rows
        exchange.settled = max(exchange.settled, incoming.seen)
        cancelled = max(0, min(rows, exchange.sent - exchange.settled))
        exchange.settled += cancelled
        rows -= cancelled
        if not rows:
            return
    waiting.append(rows)
    recent = delayed(tick.one(Rules).attack, exchange.arrivals, tick.now)
    exchange.arrivals = [*recent, (tick.now, rows)]


def send(tick: Tick, waiting: list[int], rows: int) -> None:
    """Cancel waiting garbage with these rows, and send what is left over."""
    exchange = tick.one(Exchange)
    is_opening = tick.one(Stats).blocks < tick.one(Rules).attack.opening_blocks
    cancels = 2 * rows if is_opening and sum(waiting) >= exchange.sent else rows
    if (sent := rows - sum(take(waiting, cancels))) > 0:
        exchange.sent += sent
        tick.emit(Attacked(sent, exchange.taken))


def take(waiting: list[int], max_rows: int) -> list[int]:
    """Remove up to `max_rows` rows, oldest first, and say how many came from each attack."""
    taken = []
    while waiting and max_rows:
        rows = min(waiting[0], max_rows)
        taken.append(rows)
        max_rows -= rows
        waiting[0] -= rows
        if not waiting[0]:
            del waiting[0]
    return taken


def rise(tick: Tick, batches: list[int]) -> None:
    """Push the stack up. The rows of each attack have their hole in one column."""
    rules = tick.one(Rules)
    stack = tick.one(Occupancy)
    rows = stack.rows
    for count in batches:
        hole = tick.random("quadfall.garbage").randrange(rules.width)
        columns = [x for x in range(rules.width) if x != hole]
        rows = [rubble_row(columns) for _ in range(count)] + rows
    ceiling = rules.height + rules.hidden_rows
    delete_rows(rows[ceiling:])
    restack(stack, rows[:ceiling])
    tick.emit(GarbageRose(sum(batches)))
    if len(rows) > ceiling:
        tick.emit(ToppedOut("buried"))

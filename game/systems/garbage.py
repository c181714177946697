"""Queues attacks, cancels them with the player's own, and raises the rest from the floor."""

import esper

from game.components.board import Garbage, Occupancy
from game.components.events import Attacked, Collapsed, GarbageRose, Locked, ToppedOut
from game.components.inputs import Incoming
from game.components.proposals import Award, Clear
from game.ecs.tick import Tick
from game.rules.ruleset import Rules
from game.systems.cells import delete_rows, restack, rubble_row


class GarbageSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        waiting = tick.one(Garbage).waiting
        for incoming in tick.events(Incoming):
            waiting.append(incoming.rows)
        if (attack := tick.one(Award).attack) > 0:
            if sent := attack - sum(take(waiting, attack)):
                tick.emit(Attacked(sent))
        elif waiting and tick.events(Locked):
            cleared = tick.one(Clear).going is not None or tick.events(Collapsed)
            if not cleared and (batches := take(waiting, tick.one(Rules).attack.cap_rows)):
                rise(tick, batches)


def take(waiting: list[int], most: int) -> list[int]:
    """Remove up to `most` rows, oldest first, and say how many came from each attack."""
    taken = []
    while waiting and most:
        taken.append(rows := min(waiting[0], most))
        most -= rows
        waiting[0] -= rows
        if not waiting[0]:
            del waiting[0]
    return taken


def rise(tick: Tick, batches: list[int]) -> None:
    rules, stack = tick.one(Rules), tick.one(Occupancy)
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

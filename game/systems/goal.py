"""Decides whether the game is won or lost. Reads Goal, Stats and ToppedOut; writes Outcome."""

import esper

from game.components.block import Falling
from game.components.board import Controls, Garbage, Occupancy, Outcome, Queue, Stats
from game.components.events import Burst, ToppedOut
from game.components.proposals import Clear, Intents
from game.components.revision import Revision
from game.ecs.tick import Tick
from game.ecs.world import any_has
from game.rules.goal import Goal
from game.rules.ruleset import Rules
from game.toolkit.cells import delete_rows, is_dug_out, restack


class GoalSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        goal = tick.one(Goal)
        stats = tick.one(Stats)
        outcome = tick.one(Outcome)
        if top_row_is_taken(tick):
            tick.emit(ToppedOut("top_row"))
        if outcome.result:  # The puzzle system or a mod has already decided.
            return
        if goal.counted(stats) >= 1 or (goal.goal_dig and tick.events(Burst) and is_dug_out()):
            outcome.result = "won"
            outcome.reason = "goal"
        elif (top_outs := tick.events(ToppedOut)) and not goal.cannot_lose:
            outcome.result = "lost"
            outcome.reason = top_outs[0].reason
        elif goal.time_limit_ms and not goal.ticks_left(stats):
            unmet = goal.goal_rows or goal.goal_level or goal.goal_dig
            outcome.result = "lost" if unmet else "won"
            outcome.reason = "time"
        elif top_outs:  # The mode cannot be lost.
            empty_board(tick)


def top_row_is_taken(tick: Tick) -> bool:
    """Say whether the next block is due while a cell is in the top row.

    This is always False unless the ruleset's `top_out` includes "top_row".
    """
    rules = tick.one(Rules)
    if "top_row" not in rules.top_out or len(tick.one(Occupancy).rows) < rules.height:
        return False
    return (
        not any_has(Falling) and tick.one(Clear).going is None and tick.one(Queue).wait_ticks <= 1
    )


def empty_board(tick: Tick) -> None:
    stack = tick.one(Occupancy)
    delete_rows(stack.rows)
    restack(stack, [])
    tick.one(Clear).going = None
    tick.one(Garbage).waiting.clear()
    if tick.one(Revision).keys_never_pile_up:  # Waiting keys were meant for the old stack.
        tick.one(Intents).clear()
        tick.one(Controls).buffered.clear()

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
from game.systems.cells import delete_rows, is_dug_out, restack


class GoalSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        goal, stats, outcome = tick.one(Goal), tick.one(Stats), tick.one(Outcome)
        if top_row_is_taken(tick):
            tick.emit(ToppedOut("top_row"))
        if outcome.result:  # A mod has decided.
            return
        if goal.counted(stats) >= 1 or (goal.goal_dig and tick.events(Burst) and is_dug_out()):
            outcome.result, outcome.reason = "won", "goal"
        elif (top_outs := tick.events(ToppedOut)) and not goal.cannot_lose:
            outcome.result, outcome.reason = "lost", top_outs[0].reason
        elif goal.time_limit_ms and not goal.ticks_left(stats):
            unmet = goal.goal_rows or goal.goal_level or goal.goal_dig
            outcome.result, outcome.reason = "lost" if unmet else "won", "time"
        elif top_outs:
            empty_board(tick)


def top_row_is_taken(tick: Tick) -> bool:
    """Under the rule that looks at the top row when the next block is due."""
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
    if tick.one(Revision).keys_never_pile_up:  # They were meant for the stack that has gone.
        tick.one(Intents).clear()
        tick.one(Controls).buffered.clear()

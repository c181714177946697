"""Puts a bot, named as on the command line, at a board."""

from concurrent.futures import Executor
from dataclasses import replace

from game.board.simulation import Setup
from game.board.timeline import Timeline
from game.bot.levels import LEVELS
from game.bot.steering import Pilot
from game.bot.tbp import TbpBot, can_describe
from game.bot.thinking import BuiltInBot
from game.config.problems import BadInput
from game.language import tr, unknown
from game.play.plan import Plan, handling_under
from game.rules.handling import Handling
from game.rules.ruleset import Rules

TBP = "tbp:"


def bot_name(spelling: str, rules: Rules) -> str:
    """A level, or "tbp:COMMAND". Raises BadInput."""
    if spelling.lower().startswith(TBP):
        if not can_describe(rules):
            raise BadInput(tr("an outside bot needs the seven usual blocks and a board 10 wide"))
        return TBP + spelling[len(TBP) :]
    if (name := spelling.strip().lower()) not in LEVELS:
        raise BadInput(f"bot: {unknown(spelling, [*LEVELS, TBP + 'COMMAND'])}")
    return name


def bot_setup(plan: Plan) -> Setup:
    """A bot has handling of its own, like any player, except what the ruleset fixes."""
    own = Handling(hard_drop_guard_ms=0, initial_rotation="off", initial_hold="off")
    return replace(plan.setup, handling=handling_under(plan.ruleset, own))


def hire(
    name: str, board: Timeline, worker: Executor | None, most_nodes: int | None = None
) -> Pilot:
    """Without a worker, each tick waits for the bot."""
    if name.startswith(TBP):
        mind = TbpBot(name.removeprefix(TBP))
        return Pilot(board, mind, LEVELS["expert"], patient=worker is None)
    level = LEVELS[name]
    if most_nodes and level.nodes > most_nodes:
        level = replace(level, nodes=most_nodes, depth=1)
    return Pilot(board, BuiltInBot(level, worker), level, patient=worker is None)

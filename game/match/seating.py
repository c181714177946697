"""Says what kind of match a game is, and who sits in it."""

from concurrent.futures import Executor
from dataclasses import replace

from game.bot.levels import LEVELS
from game.bot.tbp import TbpBot
from game.bot.tbp_moves import refusal
from game.bot.thinking import Bot, BuiltInBot
from game.components.match import Kind, MatchRules
from game.config.problems import BadInput
from game.config.settings import Settings
from game.language import tr, unknown
from game.match.players import PERSON, BotPlayer
from game.match.runner import Runner
from game.rules.handling import Handling
from game.rules.timing import ticks

TBP = "tbp:"
ROYALE_NODES = 60
"""All that each of 98 bots can be given, if one process is to think for them all."""
BOT_HANDLING = Handling(
    hard_drop_guard_ms=0, buffer_presses=False, initial_rotation="off", initial_hold="off"
)


def kind_of(settings: Settings) -> Kind:
    return "solo" if settings.mode.opponents == "none" else settings.mode.opponents


def kind_for_count(boards: int) -> Kind:
    """For `sim`, which is given only its bots, and for replays, which store only their boards."""
    return "solo" if boards == 1 else "versus" if boards == 2 else "royale"


def rules_for(settings: Settings, kind: Kind) -> MatchRules:
    """One round, with no countdown."""
    return MatchRules(
        kind, calm_ticks=0 if kind == "solo" else ticks(settings.mode.pressure_after_ms)
    )


def names_for(settings: Settings) -> list[str]:
    """Who sits at each board in the window: PERSON or a bot's name. Raises BadInput."""
    kind, bot, opponents = kind_of(settings), settings.request.bot, settings.config.opponents
    if kind == "solo":
        return [bot_name(bot, settings) if bot else PERSON]
    wanted = (bot or opponents.bot).strip()
    rival = PERSON if wanted.lower() == "none" else bot_name(wanted, settings)
    if kind == "versus":
        return [PERSON, rival]
    if rival.startswith(TBP):
        raise BadInput(tr("a royale is played against the built-in bots"))
    return [PERSON] + ["easy" if rival == PERSON else rival] * (opponents.royale_boards - 1)


def stored_names(names: list[str]) -> list[str]:
    """An outside bot's command is left out, since it may hold a private path."""
    return [name.partition(":")[0] for name in names]


def bot_name(spelling: str, settings: Settings) -> str:
    """A level, or "tbp:COMMAND". Raises BadInput."""
    if spelling.lower().startswith(TBP):
        if reason := refusal(settings.board.rules):
            raise BadInput(reason)
        return TBP + spelling[len(TBP) :]
    if (name := spelling.strip().lower()) not in LEVELS:
        raise BadInput(f"bot: {unknown(spelling, [*LEVELS, TBP + 'COMMAND'])}")
    return name


def bot_player(name: str, settings: Settings, kind: Kind, worker: Executor | None) -> BotPlayer:
    """Without a worker, each tick waits for the bot."""
    bot: Bot
    if name.startswith(TBP):
        level, bot = LEVELS["expert"], TbpBot(name.removeprefix(TBP))
    else:
        level = LEVELS[name]
        if kind == "royale" and level.nodes > ROYALE_NODES:
            level = replace(level, nodes=ROYALE_NODES, depth=1)
        bot = BuiltInBot(level, worker)
    handling = settings.ruleset.handling_for(BOT_HANDLING)
    return BotPlayer(name, bot, level, handling, waits=worker is None)


def match_of_bots(
    settings: Settings, names: list[str], seed: int, worker: Executor | None = None
) -> Runner:
    """Raises ModError."""
    kind = kind_for_count(len(names))
    players = [bot_player(name, settings, kind, worker) for name in names]
    return Runner(rules_for(settings, kind), players, settings.board, seed)

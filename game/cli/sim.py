"""`quadfall sim`."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from game.bot.tbp import TbpBot
from game.cli.options import mod_option, mode_option, ruleset_option
from game.components.board import Stats
from game.components.events import Locked, ToppedOut
from game.components.match import MOST_SEATS, Forfeited
from game.config.problems import BadInput, cannot_write
from game.config.resolving import resolve_strictly
from game.config.settings import Request, Settings
from game.language import tr
from game.match.players import BotPlayer, Player
from game.match.runner import Runner
from game.match.seating import bot_name, match_of_bots, rules_for, stored_names, with_bots
from game.net.addresses import address_from
from game.rules.timing import TICKS_PER_SECOND
from game.storage.replays import Replay, write_replay

STUCK_TICKS = 600 * TICKS_PER_SECOND
"""A game in which no block locks for this long, under some mod, is given up."""

Played = tuple[list[str], list[dict[str, Any]], Replay]
"""The players' names, each game's result, and the last game."""


@click.command()
@ruleset_option
@mode_option
@mod_option
@click.option(
    "--bot",
    "bots",
    metavar="LEVEL|NAME|tbp:COMMAND",
    multiple=True,
    required=True,
    help="One plays alone; two or more play each other. In teams, the last fills any empty seats.",
)
@click.option("--seed", default=0, help="Of the first game; each later one adds 1.")
@click.option("--games", type=click.IntRange(min=1), default=1)
@click.option(
    "--blocks",
    type=click.IntRange(min=1),
    default=1000,
    help="Stop a game once a player has placed this many (1000).",
)
@click.option("--replay", type=click.Path(path_type=Path), help="Save the last game here.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of the table.")
@click.option("--join", metavar="ADDRESS", help="Seat one bot in this room, for one round.")
@click.option(
    "--players",
    "count",
    type=click.IntRange(1, MOST_SEATS),
    default=2,
    help="With --join: whoever makes the room starts when this many are seated (2).",
)
def sim(
    ruleset: str,
    mode: str | None,
    mods: tuple[str, ...],
    bots: tuple[str, ...],
    seed: int,
    games: int,
    blocks: int,
    replay: Path | None,
    as_json: bool,
    join: str | None,
    count: int,
) -> None:
    """Have bots play, without a window. It does not read config.toml."""
    if join is None:
        request = Request(ruleset, mode or ("versus" if len(bots) > 1 else None), mods)
        players, results, last = _offline(resolve_strictly(request), bots, seed, games, blocks)
    elif len(bots) > 1 or any(map(_was_given, ("seed", "games", "blocks"))):
        raise click.UsageError("--join takes one --bot, and no --seed, --games or --blocks")
    else:
        request = Request(ruleset if _was_given("ruleset") else "league", mode or "versus", mods)
        players, results, last = _online(resolve_strictly(request), bots[0], join, count)
    if replay:
        try:
            write_replay(replay, last)
        except OSError as error:
            raise BadInput([cannot_write(replay, error)]) from None
    if as_json:
        click.echo(json.dumps({"games": results}))
    else:
        _print_table(last, players, results)


def _was_given(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) is not ParameterSource.DEFAULT


def _online(settings: Settings, bot: str, address: str, count: int) -> Played:
    from game.cli.sim_online import play_online

    match = play_online(address_from(address), settings, bot_name(bot, settings), count)
    assert match.ended
    began, winners = match.began, match.ended.winners
    result = {
        "seed": began.seed,
        "winner": next(iter(winners), None),
        **({"winners": winners} if began.kind == "teams" else {}),
        "players": [figures.model_dump() for figures in match.ended.figures],
        "seat": began.seat,
    }
    return [seat.name for seat in began.seats], [result], match.replay()


def _offline(settings: Settings, bots: Sequence[str], seed: int, games: int, blocks: int) -> Played:
    from rich.console import Console
    from rich.progress import Progress

    if len(bots) > MOST_SEATS or (
        settings.mode.opponents in ("versus", "royale") and len(bots) < 2
    ):
        raise BadInput(tr("{mode} needs from 2 to 99 bots: repeat --bot", mode=settings.mode_id))
    players = [bot_name(bot, settings) for bot in bots]
    if settings.mode.opponents == "teams":
        players = with_bots(players, players[-1], rules_for(settings, "teams"))
    results, console = [], Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(tr("Playing"), total=games * blocks)
        for game in range(games):
            runner = match_of_bots(settings, players, seed + game)
            results.append(_play(runner, blocks, lambda: progress.advance(task)))
            progress.update(task, completed=(game + 1) * blocks)
    ids, names = (settings.ruleset_id, settings.mode_id), stored_names(players)
    return players, results, Replay(*ids, runner.recordings(), ["bot"], names)


def _play(runner: Runner, blocks: int, advance: Callable[[], None]) -> dict[str, Any]:
    topped_out: set[int] = set()
    last_lock = most = 0
    try:
        while not runner.over and most < blocks and runner.round.ticks - last_lock < STUCK_TICKS:
            events = runner.tick()
            for seat, happened in events.boards.items():
                for event in happened:
                    if type(event) is ToppedOut:
                        topped_out.add(seat)
                    elif type(event) is Locked:
                        last_lock = runner.round.ticks
                        if (placed := runner.boards[seat].sim.one(Stats).blocks) > most:
                            most = placed
                            advance()
            for event in events.match:
                if type(event) is Forfeited:
                    click.echo(tr("Forfeit: {reason}", reason=event.reason), err=True)
    finally:
        runner.close()
    figures = [board.sim.one(Stats) for board in runner.boards]
    return {
        "seed": runner.seed,
        "winner": None if runner.rules.kind == "solo" else next(iter(runner.winners), None),
        **({"winners": runner.winners} if runner.rules.kind == "teams" else {}),
        "players": [
            {
                "score": s.score,
                "lines": s.lines,
                "blocks": s.blocks,
                "attack": s.attack,
                "topped_out": index in topped_out,
                **_of_outside_bot(runner.players[index]),
            }
            for index, s in enumerate(figures)
        ],
    }


def _of_outside_bot(player: Player) -> dict[str, int]:
    bot = player.bot if isinstance(player, BotPlayer) else None
    return {"substituted": len(bot.substituted)} if isinstance(bot, TbpBot) else {}


def _print_table(last: Replay, players: list[str], results: list[dict[str, Any]]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(title=Text(f"{last.ruleset}, {last.mode}"))
    for heading in (
        tr("Seed"),
        tr("Bot"),
        tr("Score"),
        tr("Lines"),
        tr("Blocks"),
        tr("Attack"),
        tr("Per block"),
        "",
    ):
        table.add_column(heading, justify="right")
    for game in results:
        for index, (name, player) in enumerate(zip(players, game["players"], strict=True)):
            verdict = (
                tr("Winner")
                if index in game.get("winners", [game["winner"]])
                else tr("Topped out") * player["topped_out"]
            )
            if count := player.get("substituted"):
                verdict = f"{verdict} {tr('({count} substituted)', count=count)}".strip()
            figures = [f"{player[key]:,}" for key in ("score", "lines", "blocks", "attack")]
            per_block = f"{player['attack'] / max(player['blocks'], 1):.2f}"
            table.add_row(str(game["seed"]), Text(name), *figures, per_block, verdict)
    Console().print(table)

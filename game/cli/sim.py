"""`quadfall sim`."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from game.bot.hiring import bot_name
from game.cli.options import mod_option, mode_option, ruleset_option
from game.components.board import Stats
from game.components.events import Locked, ToppedOut
from game.config.problems import BadInput
from game.language import tr
from game.play.plan import Choice, Plan, strict_plan
from game.rules.timing import TICKS_PER_SECOND
from game.session.session import Session
from game.storage.replays import write_replay

STUCK_TICKS = 600 * TICKS_PER_SECOND
"""A game in which no block locks for this long, under some mod, is given up."""


@click.command()
@ruleset_option
@mode_option
@mod_option
@click.option(
    "--bot",
    "bots",
    metavar="LEVEL|tbp:COMMAND",
    multiple=True,
    required=True,
    help="One plays alone; two or more play each other.",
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
) -> None:
    """Have bots play, without a window. It does not read config.toml."""
    from rich.console import Console
    from rich.progress import Progress

    plan = strict_plan(Choice(ruleset, mode or ("versus" if len(bots) > 1 else None), mods))
    if len(bots) > 99 or (plan.mode.opponents != "none" and len(bots) < 2):
        raise BadInput(tr("{mode} needs from 2 to 99 bots: repeat --bot", mode=plan.mode_id))
    players = [bot_name(bot, plan.setup.rules) for bot in bots]
    results, console = [], Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(tr("Playing"), total=games * blocks)
        for game in range(games):
            session = Session(plan, players, seed + game)
            results.append(_play(session, blocks, lambda: progress.advance(task)))
            progress.update(task, completed=(game + 1) * blocks)
    if replay:
        try:
            write_replay(replay, session.replay())
        except OSError as error:
            raise BadInput(
                tr("the file cannot be written: {reason}", reason=error.strerror)
            ) from None
    if as_json:
        click.echo(json.dumps({"games": results}))
    else:
        _print_table(plan, players, results)


def _play(session: Session, blocks: int, advance: Callable[[], None]) -> dict[str, Any]:
    match = session.match
    topped_out: set[int] = set()
    last_lock = most = 0
    try:
        while (
            not (match.over or session.forfeits)
            and most < blocks
            and match.now - last_lock < STUCK_TICKS
        ):
            for index, events in session.tick().items():
                for event in events:
                    if type(event) is ToppedOut:
                        topped_out.add(index)
                    elif type(event) is Locked:
                        last_lock = match.now
                        if (placed := match.boards[index].sim.one(Stats).blocks) > most:
                            most = placed
                            advance()
    finally:
        session.close()
    for forfeit in session.forfeits:
        click.echo(tr("Forfeit: {reason}", reason=forfeit), err=True)
    figures = [board.sim.one(Stats) for board in match.boards]
    return {
        "seed": session.seed,
        "winner": match.winner,
        "players": [
            {
                "score": s.score,
                "lines": s.lines,
                "blocks": s.blocks,
                "attack": s.attack,
                "topped_out": index in topped_out,
            }
            for index, s in enumerate(figures)
        ],
    }


def _print_table(plan: Plan, players: list[str], results: list[dict[str, Any]]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(title=Text(f"{plan.ruleset_id}, {plan.mode_id}"))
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
                tr("Winner") if game["winner"] == index else tr("Topped out") * player["topped_out"]
            )
            figures = [f"{player[key]:,}" for key in ("score", "lines", "blocks", "attack")]
            per_block = f"{player['attack'] / max(player['blocks'], 1):.2f}"
            table.add_row(str(game["seed"]), Text(name), *figures, per_block, verdict)
    Console().print(table)

"""`quadfall replay import`."""

import json
from pathlib import Path

import click

from game.base.language import tr
from game.base.paths import exists
from game.cli.replay import file_argument
from game.components.board import Stats
from game.config.problems import BadInput, Problem, cannot_write
from game.engine.storage.replays import read_replay, write_replay


@click.command("import")
@file_argument
@click.argument("out", metavar="OUT.qfr", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print what each board came to.")
def import_replay(file: Path, out: Path, as_json: bool) -> None:
    """Turn a replay of TETR.IO (.ttr, .ttrm) or Jstris into one of Quadfall's."""
    from game.features.imports.conversion import played_quickly, replay_of, seats_of
    from game.features.imports.reader import read_file
    from game.features.imports.refusal import Refusal

    if out.suffix.lower() != ".qfr" or (exists(out) and exists(file) and out.samefile(file)):
        raise click.BadParameter("it must be another file, and end in .qfr", param_hint="OUT")
    try:
        game = read_file(file)
        write_replay(out, replay_of(game))
    except Refusal as reason:
        raise BadInput([Problem(str(reason), file)]) from None
    except OSError as error:
        raise BadInput([cannot_write(out, error)]) from None
    if not as_json:
        click.echo(out)
        click.echo(tr("Have the coach look at it with: quadfall replay review {file}", file=out))
        return
    rounds = read_replay(out).rounds
    boards = []
    for number, seats in enumerate(seats_of(game)):
        for seat in seats:
            sim = played_quickly(rounds[number][seat])[0]
            stats = sim.one(Stats)
            figures = {"blocks": stats.blocks, "lines": stats.lines}
            attack = stats.attack if game.has_attack else None
            boards.append(
                {"round": number, "seat": seat, **figures, "attack": attack, "field": sim.rows()}
            )
    click.echo(json.dumps({"boards": boards}))

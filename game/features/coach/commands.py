"""`quadfall replay review`."""

import json
from pathlib import Path

import click

from game.base.language import tr
from game.cli.options import mod_option
from game.cli.replay import file_argument, read_given
from game.config.documents import Mode
from game.config.library import Library
from game.config.problems import BadInput
from game.engine.bot.worker import all_cores
from game.features.coach.reasons import advice_for, cells_of, reason_for
from game.features.coach.review import Graded, Review
from game.wording.words import clock_text, word_for


@click.command()
@file_argument
@mod_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, with every block.")
def review(file: Path, mods: tuple[str, ...], as_json: bool) -> None:
    """Have the coach grade the moves on a replay's first board."""
    found = read_given(file, mods)
    library = Library()
    try:
        is_race = library.load(Mode, "modes", found.mode, [])[0].value.rank_by == "time"
    except BadInput:
        is_race = False
    with all_cores() as workers:
        (graded := Review(found, workers, is_race=is_race)).finish()
    if graded.warning:
        click.echo(graded.warning, err=True)
    if as_json:
        report = {
            "accuracy": round(graded.accuracy, 1),
            "blocks": list(map(_described, graded.blocks)),
        }
        click.echo(json.dumps(report | ({"warning": graded.warning} if graded.warning else {})))
    elif not graded.warning:
        click.echo(tr("Accuracy: {percent}%", percent=round(graded.accuracy)))
        for block in graded.costliest(5):
            said = _described(block)
            advice = (
                advice_for(block.turn.view, block.verdict.better) if block.verdict.better else ""
            )
            when = clock_text(block.turn.tick)
            grade = word_for(block.verdict.grade)
            click.echo(f"{block.number:>5}  {when:>8}  {grade:<8} {said['reason']} {advice}")


def _described(block: Graded) -> dict[str, object]:
    turn = block.turn
    verdict = block.verdict
    better = None if verdict.grade == "best" else verdict.better
    return {
        "number": block.number,
        "tick": turn.tick,
        "loss": round(verdict.loss, 1),
        "grade": verdict.grade,
        "reason": reason_for(turn, better).sentence if better else "",
        "better": better and cells_of(turn.view, better),
    }

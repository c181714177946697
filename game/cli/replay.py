"""`quadfall replay`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.board.verifying import first_difference
from game.bot.worker import all_cores
from game.cli.options import given, mod_option, size_option, users_library
from game.coach.reasons import advice_for, cells_of, reason_for
from game.coach.review import Graded, Review
from game.config.documents import Mode
from game.config.library import Library
from game.config.problems import BadInput, Problem
from game.config.resolving import resolve
from game.language import tr
from game.storage.replays import Replay, read_replay
from game.ui.launch import open_window, run
from game.wording import clock_text, word_for

if TYPE_CHECKING:
    from game.ui.app import App

file_argument = click.argument("file", type=click.Path(path_type=Path))


@click.group()
def replay() -> None:
    """Watch, verify, review and export replays. --mod supplies a mod that is not installed."""


def _read(file: Path, mods: tuple[str, ...], *, even_if_altered: bool = False) -> Replay:
    found = read_replay(file, mods, even_if_altered=even_if_altered)
    for warning in found.warnings:
        click.echo(f"{file}: {warning}", err=True)
    return found


@replay.command()
@file_argument
@mod_option
def watch(file: Path, mods: tuple[str, ...]) -> None:
    """Open a replay in the viewer."""
    found, library = _read(file, mods), users_library()

    def begin(app: "App") -> None:
        from game.ui.navigation import show_replay

        show_replay(app, found)

    run(library, resolve(library), given("size"), begin)


@replay.command()
@file_argument
@mod_option
def verify(file: Path, mods: tuple[str, ...]) -> None:
    """Play a replay without a window, and see that it comes out as recorded."""
    found = _read(file, mods, even_if_altered=True)
    faults = [tr("the replay has been altered since it was saved")] if found.altered else []
    for number, boards in enumerate(found.rounds, start=1):
        for board, recording in enumerate(boards, start=1):
            if (tick := first_difference(recording)) is not None:
                where = tr(" (round {round}, board {board})", round=number, board=board)
                faults.append(
                    tr("it first differs at tick {tick}", tick=tick) + where * (len(boards) > 1)
                )
    if faults:
        raise BadInput(Problem(fault, file) for fault in faults)
    ticks = sum(max(board.ticks for board in boards) for boards in found.rounds)
    click.echo(tr("{file} matches, over {ticks} ticks.", file=file, ticks=ticks))


@replay.command()
@file_argument
@click.argument("out", type=click.Path(path_type=Path))
@mod_option
@size_option
def export(file: Path, out: Path, mods: tuple[str, ...], size: tuple[int, int] | None) -> None:
    """Draw a replay as OUT.gif, or its last moment as OUT.png."""
    if out.suffix.lower() not in (".gif", ".png"):
        raise click.BadParameter("it must end in .gif or .png", param_hint="OUT")
    found, library = _read(file, mods), users_library()
    library.overrides |= {"sound": {"mute": True}}
    with open_window(library, resolve(library), (320, 180), visible=False) as window:
        from game.ui.export import export

        export(
            window,
            found,
            out,
            size or ((1280, 720) if out.suffix.lower() == ".png" else (570, 540)),
        )


@replay.command()
@file_argument
@mod_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, with every block.")
def review(file: Path, mods: tuple[str, ...], as_json: bool) -> None:
    """Have the coach grade the moves on a replay's first board."""
    found, library = _read(file, mods), Library()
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
            when, grade = clock_text(block.turn.tick), word_for(block.verdict.grade)
            click.echo(f"{block.number:>5}  {when:>8}  {grade:<8} {said['reason']} {advice}")


def _described(block: Graded) -> dict[str, object]:
    turn, verdict = block.turn, block.verdict
    better = None if verdict.grade == "best" else verdict.better
    return {
        "number": block.number,
        "tick": turn.tick,
        "loss": round(verdict.loss, 1),
        "grade": verdict.grade,
        "reason": reason_for(turn, better).sentence if better else "",
        "better": better and cells_of(turn.view, better),
    }

"""`quadfall replay`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.base.language import tr
from game.cli.options import mod_option, size_option, users_library
from game.cli.play import open_the_window
from game.config.problems import BadInput, Problem
from game.config.resolver import resolve
from game.engine.board.timeline import first_difference
from game.engine.storage.replays import Replay, read_replay
from game.ui.launch import open_window

if TYPE_CHECKING:
    from game.ui.app import App

file_argument = click.argument("file", type=click.Path(path_type=Path))


@click.group()
def replay() -> None:
    """Work with replays. --mod supplies a mod that is not installed."""


def read_given(file: Path, mods: tuple[str, ...], *, even_if_altered: bool = False) -> Replay:
    found = read_replay(file, mods, even_if_altered=even_if_altered)
    for warning in found.warnings:
        click.echo(f"{file}: {warning}", err=True)
    return found


@replay.command()
@file_argument
@mod_option
def watch(file: Path, mods: tuple[str, ...]) -> None:
    """Open a replay in the viewer."""
    found = read_given(file, mods)
    library = users_library()

    def begin(app: "App") -> None:
        from game.ui.navigation import show_replay

        show_replay(app, found)

    open_the_window(library, resolve(library), begin)


@replay.command()
@file_argument
@mod_option
def verify(file: Path, mods: tuple[str, ...]) -> None:
    """Play a replay without a window, and see that it comes out as recorded."""
    found = read_given(file, mods, even_if_altered=True)
    faults = [tr("the replay has been altered since it was saved")] if found.altered else []
    for number, boards in enumerate(found.rounds, start=1):
        for board, recording in enumerate(boards, start=1):
            if (tick := first_difference(recording)) is not None:
                fault = tr("it first differs at tick {tick}", tick=tick)
                if len(boards) > 1:
                    fault += tr(" (round {round}, board {board})", round=number, board=board)
                faults.append(fault)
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
    found = read_given(file, mods)
    library = users_library()
    library.overrides |= {"sound": {"mute": True}}
    with open_window(library, resolve(library), (320, 180), visible=False) as window:
        from game.ui.export import export

        export(
            window,
            found,
            out,
            size or ((1280, 720) if out.suffix.lower() == ".png" else (570, 540)),
        )

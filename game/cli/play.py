"""`quadfall` and `quadfall play`."""

from typing import TYPE_CHECKING

import click

from game.cli.options import (
    config_file,
    given,
    lang_option,
    mod_option,
    mode_option,
    ruleset_option,
    size_option,
    users_library,
)
from game.config.library import Library
from game.config.problems import BadInput, Problem
from game.config.reference import write_first_config
from game.config.resolving import resolve
from game.config.settings import Request
from game.language import tr
from game.match.seating import names_for
from game.puzzles.files import Reader
from game.storage.fumen import read_fumen
from game.ui.launch import run

if TYPE_CHECKING:
    from game.ui.app import App


def show_title() -> None:
    library = users_library()
    settings = resolve(library)
    write_first_config(config_file())
    run(library, settings, given("size"))


@click.command()
@ruleset_option
@mode_option
@click.option("--seed", type=int, help="The same seed deals the same blocks.")
@mod_option
@click.option(
    "--bot",
    metavar="LEVEL",
    help=(
        "easy, normal, hard, expert, a mod's bot or tbp:COMMAND. It is the opponent, or plays a "
        "solo mode while you watch; none makes versus or teams a game for two."
    ),
)
@click.option("--level", type=int, help="The starting level.")
@lang_option
@size_option
@click.option("--fumen", metavar="STRING", help="Practise on the first page of this string or URL.")
@click.option("--puzzle", metavar="SET[/NUMBER]", help="A puzzle or a lesson, in place of a game.")
def play(
    ruleset: str,
    mode: str | None,
    seed: int | None,
    mods: tuple[str, ...],
    bot: str | None,
    level: int | None,
    fumen: str | None,
    puzzle: str | None,
    **_: object,
) -> None:
    """Go straight into a game."""
    library = users_library()
    if puzzle is not None:
        _play_puzzle(library, puzzle)
        return
    request = Request(
        ruleset,
        mode or (None if fumen is None else "practice"),
        mods,
        rules={} if level is None else {"start_level": level},
        board=() if fumen is None else read_fumen(fumen),
        seed=seed,
        bot=bot,
    )
    settings = resolve(library, request)
    # A mistake in a file becomes a notice, but one in this very command is best mended now.
    if mistakes := [problem for problem in settings.problems if problem.file is None]:
        raise BadInput(mistakes)
    names_for(settings)
    write_first_config(config_file())

    def begin(app: "App") -> None:
        from game.ui.navigation import start_game

        start_game(app, request)

    run(library, settings, given("size"), begin)


def _play_puzzle(library: Library, spelling: str) -> None:
    name, _, number = spelling.rpartition("/")
    name, number = (name, number) if name and number.strip().isdecimal() else (spelling, "")
    reader, problems = Reader(library), list[Problem]()
    puzzles = reader.read(reader.find(name), problems)
    if not (int(number[:9]) in puzzles.puzzles if number else puzzles.puzzles):
        message = tr("it has puzzles 1 to {count}", count=max(puzzles.puzzles, default=0))
        raise BadInput(problems or [Problem(message, puzzles.path)])
    write_first_config(config_file())

    def begin(app: "App") -> None:
        from game.ui.learning.puzzle import open_puzzle

        open_puzzle(app, puzzles, int(number) if number else None)

    run(library, resolve(library), given("size"), begin)

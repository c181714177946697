"""`quadfall puzzle` and `quadfall play --puzzle`."""

import json
from typing import TYPE_CHECKING

import click

from game.base.language import tr
from game.cli.options import users_library
from game.cli.play import open_the_window
from game.config.library import Library
from game.config.problems import BadInput, Problem
from game.config.resolver import resolve
from game.engine.bot.solver import TooHard
from game.engine.storage.puzzle_files import PuzzleReader
from game.features.puzzles.solutions import at_the_start, solve

if TYPE_CHECKING:
    from game.ui.app import App

PUZZLE_OPTION = click.Option(
    ["--puzzle"], metavar="SET[/NUMBER]", help="A puzzle or a lesson, in place of a game."
)


def play_puzzle(puzzle: str, **_: object) -> None:
    name, _slash, number = puzzle.rpartition("/")
    if not (name and number.strip().isdecimal()):
        name = puzzle
        number = ""
    library = users_library()
    reader = PuzzleReader(library)
    problems: list[Problem] = []
    puzzles = reader.read(reader.find(name), problems)
    if not (int(number[:9]) in puzzles.puzzles if number else puzzles.puzzles):
        message = tr("it has puzzles 1 to {count}", count=max(puzzles.puzzles, default=0))
        raise BadInput(problems or [Problem(message, puzzles.path)])

    def begin(app: "App") -> None:
        from game.features.puzzles.screens.puzzle_screen import open_puzzle

        open_puzzle(app, puzzles, int(number) if number else None)

    open_the_window(library, resolve(library), begin)


@click.group()
def puzzle() -> None:
    """Solve puzzles. To play one, use: quadfall play --puzzle SET[/NUMBER]"""


@puzzle.command("solve")
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def solve_file(file: str, as_json: bool) -> None:
    """Print the keys that solve each puzzle in FILE, or in the set of that name."""
    reader = PuzzleReader(Library())
    problems = list[Problem]()
    found = []
    puzzles = reader.read(reader.find(file), problems)
    if problems:
        raise BadInput(problems)
    for number, entry in puzzles.puzzles.items():
        try:
            steps = solve(at_the_start(entry, puzzles.board.rules))
            why_not = tr("it has no solution")
        except TooHard:
            steps = None
            why_not = tr("it is beyond the solver's limit, and may have a solution")
        solution = [step.actions for step in steps] if steps else None
        found.append({"title": entry.title, "solution": solution})
        if not solution:
            problems.append(Problem(why_not, puzzles.path, f"puzzle.{number}"))
        elif not as_json:
            click.echo(
                f"{number} {entry.title}".strip() + ": " + " | ".join(map(" ".join, solution))
            )
    if as_json:
        click.echo(json.dumps({"puzzles": found}))
    if problems:
        raise BadInput(problems)

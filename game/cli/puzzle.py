"""`quadfall puzzle`."""

import json

import click

from game.bot.solver import TooHard
from game.config.library import Library
from game.config.problems import BadInput, Problem
from game.language import tr
from game.puzzles.files import Reader
from game.puzzles.solving import at_the_start, solve


@click.group()
def puzzle() -> None:
    """Solve puzzles. To play one, use: quadfall play --puzzle SET[/NUMBER]"""


@puzzle.command("solve")
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def solve_file(file: str, as_json: bool) -> None:
    """Print the keys that solve each puzzle in FILE, or in the set of that name."""
    reader, problems, found = Reader(Library()), list[Problem](), []
    puzzles = reader.read(reader.find(file), problems)
    if problems:
        raise BadInput(problems)
    for number, entry in puzzles.puzzles.items():
        try:
            steps = solve(at_the_start(entry, puzzles.board.rules))
            why_not = tr("it has no solution")
        except TooHard:
            steps, why_not = None, tr("it is beyond the solver's limit, and may have a solution")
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

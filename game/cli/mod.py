"""`quadfall mod`."""

from pathlib import Path
from string import Template

import click

from game.checks.mod import check_mod
from game.cli.options import library_for
from game.config.problems import BadInput, Problem
from game.config.resolving import resolve
from game.config.settings import Request
from game.language import tr
from game.modding.finding import find_mod
from game.modding.loading import load_mod
from game.paths import ASSETS, is_test, user_folder
from game.systems.phases import Phase


@click.group()
def mod() -> None:
    """Start a mod, and check one."""


@mod.command()
@click.argument("name")
def new(name: str) -> None:
    """Write a working mod, and a test for it, in your mods folder."""
    name = name.lower().removesuffix(".py").replace("-", "_")
    if not name.isidentifier() or name[0] == "_" or is_test(Path(f"{name}.py")) or len(name) > 40:
        raise BadInput(tr("a mod's name is letters, digits and _, starting with a letter"))
    folder = user_folder() / "mods"
    files = {"mod": folder / f"{name}.py", "test": folder / f"test_{name}.py"}
    try:
        if taken := [path for path in files.values() if path.exists()]:
            raise BadInput([Problem(tr("this file is already there"), taken[0])])
        folder.mkdir(parents=True, exist_ok=True)
        for kind, path in files.items():
            template = Template((ASSETS / "templates" / f"{kind}.py").read_text("utf-8"))
            path.write_text(template.substitute(name=name), "utf-8")
            click.echo(path)
    except OSError as error:
        raise BadInput(
            [Problem(tr("the file cannot be written: {reason}", reason=error.strerror), folder)]
        ) from None
    click.echo(tr("Play it with: quadfall play --mod {name}", name=name))


@mod.command()
@click.argument("name", metavar="NAME|PATH")
def check(name: str) -> None:
    """Play a mod without a window, and look for what would break undo and replays."""
    try:
        name, path = find_mod(name)
    except ValueError as error:
        raise BadInput(str(error)) from None
    if (
        problems := check_mod(name, path)
        or resolve(library_for(None), Request("modern", "zen", (path,))).problems
    ):
        raise BadInput(problems)
    if any(phase is Phase.RENDER for phase, _ in load_mod(name, path).systems):
        click.echo(tr("Its RENDER systems need a window, and were not run."))
    click.echo(tr("{name} plays without errors, and the same way every time.", name=name))

"""`quadfall mod`."""

from contextlib import ExitStack, suppress
from pathlib import Path
from string import Template

import click

from game.atomic import write_atomically
from game.checks.mod import check_mod, draws
from game.cli.options import library_for
from game.config.problems import BadInput, Problem, cannot_write
from game.config.resolving import resolve
from game.config.settings import Request
from game.language import tr
from game.modding.finding import find_mod, mods_in
from game.modding.installing import packed
from game.modding.loading import load_mod
from game.modding.packs import is_zip
from game.modding.zips import BadPack
from game.paths import ASSETS, exists, is_test, typed_path, user_folder
from game.ui.mod_trial import somewhere_to_draw


@click.group()
def mod() -> None:
    """Start a mod, check one, and pack one to share."""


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
        if taken := [
            path for path in (*files.values(), mods_in(folder).get(name)) if path and exists(path)
        ]:
            raise BadInput([Problem(tr("this file is already there"), taken[0])])
        for kind, path in files.items():
            template = Template((ASSETS / "templates" / f"{kind}.py").read_text("utf-8"))
            write_atomically(path, template.substitute(name=name).encode())
    except OSError as error:
        with suppress(OSError):  # Half of it would block the next try.
            files["mod"].unlink()
        raise BadInput([cannot_write(folder, error)]) from None
    click.echo("\n".join(map(str, files.values())))
    click.echo(tr("Play it with: quadfall play --mod {name}", name=name))


@mod.command()
@click.argument("name", metavar="NAME|PATH")
def check(name: str) -> None:
    """Play a mod without a window, and look for what would break undo and replays."""
    name, path = _find(name)
    with ExitStack() as stack:
        has_window = not draws(load_mod(name, path)) or stack.enter_context(somewhere_to_draw())
        problems = check_mod(name, path)
    if not has_window:
        click.echo(tr("There is no display, so only the arguments of its drawing were checked."))
        problems = [problem for problem in problems if "No window is active" not in problem.message]
    if (
        problems := problems
        or resolve(library_for(None), Request("modern", "zen", (path,))).problems
    ):
        raise BadInput(problems)
    click.echo(tr("{name} plays without errors, and the same way every time.", name=name))


@mod.command()
@click.argument("name", metavar="NAME|PATH")
@click.argument("out", metavar="[OUT.zip]", required=False, type=typed_path)
def pack(name: str, out: Path | None) -> None:
    """Make one zip of a mod, with its pictures, sounds and data. It runs none of the code."""
    name, path = _find(name)
    out = out or Path(f"{name}.zip")
    if not is_zip(out):
        raise click.BadParameter("it must end in .zip", param_hint="OUT")
    try:
        content = packed(path)
    except BadPack as error:
        raise BadInput([Problem(str(error), path)]) from None
    write_atomically(out, content)
    click.echo(out)
    click.echo(tr("To install it, drop it on Quadfall's window, or put it in the mods folder."))


def _find(name: str) -> tuple[str, Path]:
    try:
        return find_mod(name)
    except ValueError as error:
        raise BadInput(str(error)) from None

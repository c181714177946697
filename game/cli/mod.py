"""`quadfall mod`."""

import shutil
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from string import Template

import click

from game.base.atomic import write_atomically
from game.base.language import tr
from game.base.paths import ASSETS, exists, is_test, typed_path, user_folder
from game.checks.mod import check_mod, draws
from game.checks.stalls import ending_stalls
from game.cli.findings import report
from game.cli.options import library_for
from game.config.editor_schemas import schema_line
from game.config.library import Library
from game.config.problems import BadInput, Problem, cannot_write
from game.config.resolver import resolve
from game.config.settings import Request
from game.engine.storage.schema_files import write_schemas
from game.modding.built_in import SYSTEMS
from game.modding.finder import copies_in, find_mod
from game.modding.installer import packed
from game.modding.loader import load_mod
from game.modding.manifest import MANIFEST
from game.modding.packs import CODE, is_zip
from game.modding.system_copy import copy_of
from game.modding.zips import BadPack
from game.ui.mod_trial import somewhere_to_draw
from game.wording.words import name_of

PROGRESS_SECONDS = 2


@click.group()
def mod() -> None:
    """Start a mod, check one, and pack one to share."""


@mod.command()
@click.argument("name")
@click.option(
    "--from", "system", metavar="SYSTEM", help="Begin with a copy of this built-in system."
)
def new(name: str, system: str | None) -> None:
    """Write a working pack, with a test, in your mods folder."""
    if system is not None and (system := system.strip().lower()) not in SYSTEMS:
        raise BadInput(f"--from: {tr('choose from {names}', names=', '.join(SYSTEMS))}")
    name = name.lower().removesuffix(".py").replace("-", "_")
    if not name.isidentifier() or name[0] == "_" or is_test(Path(f"{name}.py")) or len(name) > 40:
        raise BadInput(tr("a mod's name is letters, digits and _, starting with a letter"))
    folder = user_folder() / "mods" / name
    for path in (folder, *copies_in(folder.parent).get(name, [])):
        if exists(path):
            raise BadInput([Problem(tr("this file is already there"), path)])
    values = {"name": name, "title": name_of(name)}
    files = {
        folder / CODE: copy_of(system, name) if system else _filled_in("mod.py", values),
        folder / MANIFEST: f"{schema_line('pack')}\n{_filled_in(MANIFEST, values)}",
        folder / f"test_{name}.py": _filled_in("test_copy.py" if system else "test.py", values),
    }
    try:
        for path, text in files.items():
            write_atomically(path, text.encode())
    except OSError as error:
        shutil.rmtree(folder, ignore_errors=True)  # Half of it would block the next try.
        raise BadInput([cannot_write(folder, error)]) from None
    write_schemas(Library(), ("pack",))
    click.echo("\n".join(map(str, files)))
    click.echo(tr("Play it with: quadfall play --mod {name}", name=name))


def _filled_in(template: str, values: dict[str, str]) -> str:
    return Template((ASSETS / "templates" / template).read_text("utf-8")).substitute(values)


@mod.command()
@click.argument("name", metavar="NAME|PATH")
def check(name: str) -> None:
    """Play a mod without a window, and look for what would break undo and replays."""
    name, path = _find(name)
    with ExitStack() as stack:
        note_progress = stack.enter_context(ending_stalls())
        has_window = not draws(load_mod(name, path)) or stack.enter_context(somewhere_to_draw())
        found = check_mod(name, path, _progress_line(note_progress))
        if not found.mistakes:
            request = Request("modern", "zen", (path,))
            found.mistakes = resolve(library_for(None), request).problems
    if not has_window:
        click.echo(tr("There is no display, so only the arguments of its drawing were checked."))
        found.mistakes = [p for p in found.mistakes if "No window is active" not in p.message]
    report(found)
    click.echo(tr("{name} plays without errors, and the same way every time.", name=name))


def _progress_line(note_progress: Callable[[], None]) -> Callable[[float], None]:
    """Return a function that prints how far the check is, each time it has taken a while longer."""
    printed_at = time.monotonic()

    def show(part_done: float) -> None:
        nonlocal printed_at
        note_progress()
        if time.monotonic() - printed_at > PROGRESS_SECONDS:
            printed_at = time.monotonic()
            click.echo(tr("Checking… {percent}%", percent=round(100 * part_done)))

    return show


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

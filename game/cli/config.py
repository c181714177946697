"""`quadfall list` and `quadfall config`."""

from pathlib import Path

import click

from game.base.language import phrases as bundled_phrases
from game.base.language import tr, tr_content
from game.base.paths import ASSETS
from game.checks.files import check_files
from game.checks.stalls import ending_stalls
from game.cli.findings import report
from game.cli.options import config_file, library_for, mode_option, users_library
from game.config.descriptions import written
from game.config.editor_schemas import FileKind
from game.config.library import KINDS, Library
from game.config.locales import learn_phrases
from game.config.problems import BadInput, Problem
from game.config.reference import write_first_config
from game.config.resolver import resolve
from game.config.settings import Request, Settings
from game.config.toml_reader import flatten
from game.config.validation import Layer
from game.engine.storage.puzzle_files import PuzzleReader
from game.engine.storage.schema_files import FILE_KINDS, schema_text, write_schemas
from game.modding.finder import installed_copies
from game.modding.manifest import manifest_of
from game.modding.packs import has_code, is_zip
from game.modding.source_reader import description_of


@click.command("list")
def list_files() -> None:
    """List the rulesets, modes, themes, puzzles and mods, bundled and yours."""

    def row(name: str, description: str, path: Path) -> None:
        where = "" if path.is_relative_to(ASSETS) else f"  ({path})"
        click.echo(f"  {name:<11} {tr_content(description)}{where}")

    def shown(path: Path) -> Path:
        """A zip, rather than the place where it has been unpacked."""
        pack = library.pack_of(path)
        return library.mods()[pack] if pack and is_zip(library.mods()[pack]) else path

    library = Library()
    refused: list[Problem] = []
    for folder in library.packs(refused).values():
        learn_phrases(folder, [])
    for kind, model in KINDS.items():
        click.secho(kind, bold=True)
        for name, path in library.files(kind).items():
            path = shown(path)
            try:
                row(name, library.load(model, kind, name, [])[0].value.description, path)
            except BadInput as error:
                row(name, error.problems[0].message, path)
    click.secho("puzzles", bold=True)
    for puzzles in PuzzleReader(library).all([]):
        row(puzzles.id, puzzles.header.description or puzzles.header.title, shown(puzzles.path))
    click.secho("mods", bold=True)
    for name, (path, *others) in installed_copies().items():
        reason = next((problem.message for problem in refused if problem.file == path), None)
        manifest = manifest_of(path)
        about = description_of(path) or ("" if has_code(path) else tr("Only data"))
        credit = ", ".join(filter(None, [manifest.get("version"), manifest.get("author")]))
        row(name, reason or (f"{tr_content(about)} [{credit}]".lstrip() if credit else about), path)
        for other in others:
            if not other.is_relative_to(ASSETS):
                row("", tr("Another copy, which is not used:"), other)


@click.group()
def config() -> None:
    """Find, show and check your settings."""


@config.command()
def path() -> None:
    """Print where config.toml is."""
    write_first_config(config_file())
    write_schemas(Library())
    click.echo(config_file())


@config.command()
@click.argument("kind", type=click.Choice(FILE_KINDS, case_sensitive=False))
def schema(kind: FileKind) -> None:
    """Print the JSON Schema with which an editor completes a kind of file."""
    click.echo(schema_text(Library(), kind).encode(), nl=False)


@config.command()
def phrases() -> None:
    """Print a file for locales/ that has every text of the game, ready to translate."""
    texts = "".join(f'{written(text)} = ""\n' for text in bundled_phrases("zh"))
    click.echo(f'language.name = ""\n\n{texts}'.encode(), nl=False)


@config.command()
@click.option("--ruleset", metavar="NAME", help="The one that Play starts if left out.")
@mode_option
def show(ruleset: str | None, mode: str | None) -> None:
    """Print the values in force, and the file that each came from."""
    library = users_library()
    settings = resolve(
        library, Request(ruleset or "guideline", mode) if ruleset or mode else None, to_play=False
    )
    sources = _sources(library, settings)
    for key, value in settings.values().items():
        click.echo(f"{f'{key} = {written(value)}':<44}  # {sources.get(key) or 'default'}")
    for problem in settings.problems:
        click.echo(str(problem), err=True)


def _sources(library: Library, settings: Settings) -> dict[str, Path | None]:
    yours = Layer(library.config([]).accepted, library.config_file)
    sources: dict[str, Path | None] = {}

    def note(layer: Layer, under: str = "") -> None:
        for key in flatten(layer.data):
            shared = key.partition(".")[0] in ("handling", "keys", "colours", "mod")
            sources[key if shared or not under else f"{under}.{key}"] = layer.file

    for layer in settings.theme_layers:
        note(layer, "theme")
    for layer in settings.mode_layers:
        note(layer, "mode")
    note(Layer({key: value for key, value in yours.data.items() if key != "rules"}, yours.file))
    for layer in settings.layers:
        note(layer, "rules")
    note(Layer({"colours": yours.data.get("colours", {})}, yours.file))
    return sources


@config.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
def check(file: Path | None) -> None:
    """List every mistake in FILE, or in all of your files."""
    only = file.absolute() if file else None
    with ending_stalls():
        found = check_files(library_for(only or config_file()), only)
    report(found)
    if found.notes:
        click.echo(tr("No mistakes in the game that Play starts."))
    else:
        click.echo(tr("No mistakes in the rest.") if found.unchecked else tr("No mistakes."))

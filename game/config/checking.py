"""Checks of names and of files that the game in hand does not use."""

from collections.abc import Callable, Iterable
from pathlib import Path

from game.config.documents import Mode, Ruleset
from game.config.library import KINDS, Kind, Library
from game.config.problems import BadInput, Problem
from game.config.reading import read_toml
from game.config.schema import Config
from game.config.validating import Layer
from game.language import unknown


def check_names(library: Library, config: Config, mods: Callable[[], Iterable[str]]) -> None:
    """Add to the library's problems any mistake in the tables for other rulesets and mods."""
    file, rulesets = library.config_file, library.files("rulesets")
    for name, table in config.ruleset.items():
        if name not in rulesets:
            library.problems.append(Problem(unknown(name, rulesets), file, f"ruleset.{name}"))
            continue
        try:
            base = library.load(Ruleset, "rulesets", name)[0].data
            if config.rules:
                base = library.apply(Ruleset, base, Layer(config.rules, file, "rules.")).data
            library.apply(Ruleset, base, Layer(table, file, f"ruleset.{name}."))
        except BadInput as error:
            library.problems += error.problems
    if config.mod:
        known = list(mods())
        for name in config.mod.keys() - known:
            library.problems.append(Problem(unknown(name, known), file, f"mod.{name}"))


def kind_of(library: Library, path: Path) -> Kind | None:
    """What a file is, from its folder or else from what it says. None is a config.toml."""
    for kind in KINDS:
        if path.absolute().parent.name == kind:
            return kind
    data = read_toml(path)
    for kind in KINDS:
        if str(data.get("extend", "")).lower() in library.files(kind):
            return kind
    if not data.keys() & {"blocks", "title", "extend"}:
        return None
    by_size = sorted(KINDS, key=lambda kind: len(KINDS[kind].model_fields))
    return max(by_size, key=lambda kind: len(data.keys() & KINDS[kind].model_fields.keys()))


def check_document(library: Library, kind: Kind, path: Path) -> None:
    """Add to the library's problems every mistake in a ruleset, mode or theme."""
    try:
        document = library.load(KINDS[kind], kind, str(path))[0].value
        if isinstance(document, Mode) and document.rules:
            base = library.load(Ruleset, "rulesets", "guideline")[0].data
            # Which levels exist depends on the ruleset that the mode will be played on.
            base = base | {"first_level": 0, "last_level": 1_000_000}
            library.apply(Ruleset, base, Layer(document.rules, path, "rules."))
    except BadInput as error:
        library.problems += error.problems

"""Finds the sounds and colours that a mod names and that do not exist."""

import ast
from collections.abc import Iterable, Iterator
from pathlib import Path

from game.components.cell import Tint
from game.components.common import Colour
from game.components.events import Callout, Sound
from game.config.documents import Ruleset, Theme
from game.config.library import Library
from game.config.problems import Problem
from game.config.theming import colour_mistake
from game.language import tr, unknown
from game.paths import ASSETS, exists, files_by_id

# Where each type has its name: the argument's place, and the field.
NAMED_IN = {Sound: (0, "name"), Colour: (0, "name"), Tint: (0, "colour"), Callout: (1, "colour")}


def unknown_names(files: Iterable[Path], main: Path, seen: Iterable[object]) -> list[Problem]:
    """Those written in its files, with their lines, and then any other that was `seen` in play."""
    named: dict[tuple[bool, str], tuple[Path, int | None]] = {}
    for file in files:
        for kind, name, line in _written(file):
            named.setdefault((kind is Sound, name), (file, line))
    for item in seen:
        if type(item) in NAMED_IN:
            named.setdefault(
                (type(item) is Sound, getattr(item, NAMED_IN[type(item)][1])), (main, None)
            )

    documents = Library.catalogue("themes") | Library.catalogue("rulesets")
    palette = {
        name for d in documents.values() if isinstance(d, Theme | Ruleset) for name in d.colours
    }
    return [
        Problem(mistake, file, line=line)
        for (is_sound, name), (file, line) in named.items()
        if (mistake := _sound_mistake(name) if is_sound else colour_mistake(name, palette))
    ]


def _sound_mistake(name: str) -> str | None:
    if name.lower().endswith(".wav"):
        return None if exists(Path(name)) else tr("there is no file {path}", path=name)
    sounds = files_by_id(ASSETS / "sounds", ".wav")
    return None if name in sounds else unknown(name, sounds)


def _written(file: Path) -> Iterator[tuple[type, str, int]]:
    for call in ast.walk(ast.parse(file.read_bytes())):
        for kind, (place, field) in NAMED_IN.items():
            if (
                isinstance(call, ast.Call)
                and ast.unparse(call.func).split(".")[-1] == kind.__name__
            ):
                given = call.args[place : place + 1] + [
                    k.value for k in call.keywords if k.arg == field
                ]
                for node in given:
                    if isinstance(node, ast.Constant) and isinstance(node.value, str):
                        yield kind, node.value, node.lineno

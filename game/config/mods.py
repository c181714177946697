"""Finds and loads the mods that a game's files name, and fills in their settings."""

import contextlib
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from game.base.language import tr
from game.base.paths import ASSETS, exists, typed_path
from game.config.documents import Mode
from game.config.keys import Keys, button_name, key_name
from game.config.library import Library
from game.config.locales import learn_phrases
from game.config.problems import Problem
from game.config.schema import Config
from game.config.toml_reader import Data
from game.config.validation import Layer
from game.modding.errors import ModError
from game.modding.finder import find_mod, is_path, name_meant
from game.modding.loader import load_mod
from game.modding.manifest import is_called
from game.modding.mod import LoadedMod
from game.modding.packs import code_of, folder_of
from game.modding.requirements import with_requirements, without
from game.modding.settings import settings_from, settings_model
from game.modding.watchdog import TooSlow, limited
from game.modding.zips import BadPack


def find_mods(
    library: Library,
    names: Sequence[str | Path],
    file: Path | None,
    key: str,
    problems: list[Problem],
) -> dict[str, Path]:
    """Return the path of each of these mods, by name. A relative path starts at `file`'s folder."""
    paths = {}
    for name in names:
        try:
            found, path = find_mod(
                file.parent / typed_path(name) if file and is_path(name) else name
            )
            paths[found] = path
        except ValueError as error:
            if given := name_meant(str(name), library.mods_given):
                paths[given] = library.mods_given[given]
            else:
                problems.append(Problem(str(error), file, key))
    return paths


def mods_of_mode(
    library: Library, mode: Mode, file: Path, problems: list[Problem], *, to_play: bool
) -> dict[str, Path]:
    """Return the mods that the mode names, and the pack that holds the mode.

    If that pack is not bundled, return no mods unless `to_play` is true. This way, only looking at
    a mode never runs its code.
    """
    named = find_mods(library, mode.mods, file, "mods", problems)
    if (pack := library.pack_of(file)) is None:
        return named
    if not (to_play or file.is_relative_to(ASSETS)):
        return {}
    path = library.mods()[pack]
    return named | {pack: path} if code_of(path) else named


def enabled_mods(
    library: Library, config: Config, before: dict[str, Path], problems: list[Problem]
) -> dict[str, Path]:
    """Return the mods that config.toml enables, by name.

    While any name in that list cannot be found, the mods that were on `before` stay on.
    """
    mistakes: list[Problem] = []
    found = find_mods(library, config.mods.enabled, library.config_file, "mods.enabled", mistakes)
    problems += mistakes
    return {name: path for name, path in before.items() if mistakes and exists(path)} | found


class GameMods(NamedTuple):
    """Mods that have loaded, in the order in which they run, and their settings."""

    mods: tuple[LoadedMod, ...]
    settings: tuple[object, ...]


def load_mods(
    library: Library, files: dict[str, Path], tables: list[Layer], problems: list[Problem]
) -> tuple[GameMods, GameMods, list[ModError]]:
    """Load these mods, and those that they require.

    Return the mods that are part of the game, those that only change the scene, and the errors of
    the others. Each of `tables` holds settings by the mods' names. A later table wins.
    """
    loaded = []
    errors = []
    for name, path in sorted(files.items()):
        try:
            _learn_phrases_of(path, problems)
            loaded.append(load_mod(name, path, library.mods_given | files))
        except ModError as error:
            errors.append(error)
    settings = {}
    for mod in with_requirements(loaded):
        own = [
            Layer(table.data.get(key, {}), table.file, f"{table.prefix}{key}.")
            for table in tables
            for key in keys_for_mod(table.data, mod.name, mod.path)
        ]
        try:
            if mod.name not in files:
                _learn_phrases_of(mod.path, problems)
            settings[mod] = _settings_of(library, mod, own, problems)
        except ModError as error:
            errors.append(error)
    working = without(sorted(settings, key=lambda mod: mod.name), [error.name for error in errors])
    in_game = with_requirements(mod for mod in working if not mod.is_only_scene)
    in_scene = tuple(mod for mod in with_requirements(working) if mod not in in_game)
    return (
        GameMods(in_game, tuple(own for mod in in_game for own in settings[mod])),
        GameMods(in_scene, tuple(own for mod in in_scene for own in settings[mod])),
        errors,
    )


def _learn_phrases_of(path: Path, problems: list[Problem]) -> None:
    with contextlib.suppress(BadPack):  # `load_mod` reports a bad pack.
        learn_phrases(folder_of(path), problems)


def keys_for_mod(tables: Data, name: str, path: Path) -> list[str]:
    """Return the keys under which this mod's settings may stand. A later one wins."""
    return [key for key in tables if key != name and is_called(key, name, path)] + [name]


def replaced_twice(mods: Sequence[LoadedMod]) -> list[Problem]:
    """Return a problem for each built-in system, or randomiser, that two mods both change.

    Two mods may both remove the same system.
    """
    text = tr("{first} and {second} both change the system {system}; only one of them can")
    return [
        Problem(text.format(first=first.name, second=second.name, system=system), second.path)
        for first, second in combinations(mods, 2)
        for system in _changed(first)
        if system in _changed(second) and (_changed(first)[system] or _changed(second)[system])
    ]


def _changed(mod: LoadedMod) -> dict[str, object]:
    return {**mod.replaced, **({"randomiser": mod.randomiser} if mod.randomiser else {})}


def keys_of(mod: LoadedMod) -> dict[str, tuple[str, ...]]:
    """Return the keys that a mod suggests for its actions. Raises ValueError."""
    if taken := mod.actions.keys() & Keys.model_fields.keys():
        raise ValueError(f"the game has an action {min(taken)!r} of its own")
    return {name: tuple(map(key_name, action.keys)) for name, action in mod.actions.items()}


def buttons_of(mod: LoadedMod) -> dict[str, tuple[str, ...]]:
    """Return the gamepad buttons that a mod suggests for its actions. Raises ValueError."""
    return {name: tuple(map(button_name, action.pad)) for name, action in mod.actions.items()}


def _settings_of(
    library: Library, mod: LoadedMod, tables: list[Layer], problems: list[Problem]
) -> list[object]:
    """Return a list that holds the mod's settings component, or is empty if it has none.

    Raises ModError if the settings cannot be made, or if the mod suggests an unknown key or button.
    """
    try:
        keys_of(mod)
        buttons_of(mod)
        if mod.settings is None:
            unused = tr("this mod has no settings")
            problems += [Problem(unused, t.file, t.prefix[:-1]) for t in tables if t.data]
            return []
        data: Data = {}
        for layer in tables:
            result = library.apply(settings_model(mod.settings), data, layer, problems)
            data = result.data
        return [limited(settings_from, mod.settings, result.value)]
    except (Exception, SystemExit, TooSlow) as error:
        raise ModError(mod.name, mod.path, error) from error

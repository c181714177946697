"""Turns the changes in config.toml into a mode of the user's own."""

import re
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Any

from game.base.atomic import locked, write_atomically
from game.base.paths import exists, user_folder
from game.config.controls.setting import Changes
from game.config.editor_schemas import schema_line
from game.config.library import Library
from game.config.mods import keys_for_mod
from game.config.problems import BadInput, cannot_write
from game.config.resolver import resolve_strictly
from game.config.settings import Request, Settings
from game.config.toml_reader import Data, merge
from game.modding.finder import name_meant
from game.rules.fields import FORMAT
from game.rules.ruleset import Rules

MOST_LETTERS = 40


def lines_to_move(settings: Settings) -> Changes:
    """Return the changes that take out of config.toml all that a saved mode would hold."""
    config = settings.config
    changes: Changes = {}
    for layer in settings.config_layers:
        table = ("rules",) if layer.prefix == "rules." else ("ruleset", settings.ruleset_id)
        changes |= {(*table, key): None for key in layer.data if key in Rules.model_fields}
    for name in _tables_of_mods(settings):
        changes["mod", name] = None
    playing = {mod.name: mod.path for mod in settings.board.mods}
    staying = [name for name in config.mods.enabled if not name_meant(name, playing)]
    if len(staying) < len(config.mods.enabled):
        changes["mods", "enabled"] = staying or None
    return changes


def _tables_of_mods(settings: Settings) -> dict[str, str]:
    """Return the name of each [mod.NAME] table that this game uses, and the name of its mod."""
    tables = settings.config.mod
    return {
        key: mod.name
        for mod in settings.board.mods
        for key in keys_for_mod(tables, mod.name, mod.path)
        if tables.get(key)
    }


def save_as_mode(library: Library, settings: Settings, title: str, description: str) -> str:
    """Write a mode that plays as `settings` do, and return its id.

    config.toml is left as it is. Raises BadInput, and then nothing has been written.
    """
    import tomlkit  # Slow to import, and most runs write nothing.

    text = f"{schema_line('mode')}\n{tomlkit.dumps(_mode_for(settings, title, description))}"
    with locked(user_folder()):
        path = _free_path(library, title)
        try:
            write_atomically(path, text.encode())
        except OSError as error:
            raise BadInput([cannot_write(path, error)]) from None
    try:
        request = Request(settings.ruleset_id, path.stem, settings.request.mods)
        resolve_strictly(request, library.fresh())
    except BadInput:
        path.unlink()
        raise
    return path.stem


def _mode_for(settings: Settings, title: str, description: str) -> Data:
    rules: Data = {}
    for data in (*(layer.data for layer in settings.config_layers), settings.request.rules):
        rules = merge(rules, {k: v for k, v in data.items() if k in Rules.model_fields})
    mod_tables: Data = {}
    for key, name in _tables_of_mods(settings).items():
        mod_tables = merge(mod_tables, {name: settings.config.mod[key]})
    card = settings.ruleset.card if settings.is_rulesets_own_game else settings.mode.card
    mode: dict[str, Any] = {
        "format": FORMAT,
        "extend": settings.mode_id,
        "title": title[:MOST_LETTERS],
        "description": description[:200],
        "ruleset": settings.ruleset_id,
        **settings.request.goal,
        "mods": [mod.name for mod in settings.board.mods],
        "rules": rules,
        "mod": mod_tables,
        "card": {"group": "own", "colour": card.colour, "art": "/".join(card.art.split())},
    }
    return {key: value for key, value in mode.items() if value not in ([], {})}


def _free_path(library: Library, title: str) -> Path:
    """Return a path for a new mode, with an id that no other mode has."""
    stem = "_".join(re.findall(r"[^\W_]+", title.lower()))[:MOST_LETTERS] or "mine"
    taken = library.files("modes")
    for number in count(1):
        path = user_folder() / "modes" / (f"{stem}_{number}.toml" if number > 1 else f"{stem}.toml")
        is_reserved = PureWindowsPath(path.name).is_reserved()  # such as "con"
        if not (path.stem in taken or exists(path) or is_reserved):
            break
    return path

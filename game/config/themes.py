"""Chooses the themes of a game and of the menus, and lays the user's choices over them."""

from collections.abc import Collection
from pathlib import Path

from PIL import ImageColor

from game.base.language import unknown
from game.base.paths import ASSETS, exists, file_in, files_by_id
from game.config.documents import Theme
from game.config.library import Library
from game.config.problems import BadInput, Problem
from game.config.schema import Display
from game.config.settings import Settings
from game.config.toml_reader import Data, flatten, merge
from game.config.validation import Layer
from game.modding.packs import no_such_file

MENU_THEME = "dusk"
MEDIA = {
    "backdrop": ("backdrops", (".frag", ".png", ".jpg", ".jpeg")),
    "skin": ("skins", (".png",)),
    "music": ("music", (".wav",)),
    "post": ("filters", (".frag",)),
}
"""For each theme key that names a file: the folder of bundled files, and the allowed suffixes."""


def theme_for(
    library: Library, settings: Settings, previous: Settings | None, problems: list[Problem]
) -> tuple[Theme, list[Layer]]:
    """Return the game's theme, and the theme files that it is made from.

    A later choice wins: the mode's, the ruleset's, the user's choice for all games, and then the
    user's choice for this ruleset.
    """
    config = settings.config
    particular = [layer for layer in settings.layers if layer.prefix.startswith("ruleset.")]
    layers = [Layer({"theme": settings.mode.theme}, settings.mode_layers[-1].file)]
    layers += [layer for layer in settings.layers if layer not in particular]
    layers += [_general(library, settings), *particular]
    files = _files(library, layers, previous.theme_layers if previous else [], problems)
    theme = _built(files, layers, problems)

    used = {*_merged(files)["colours"], *(b.colour for b in settings.ruleset.blocks.values())}
    for name in config.colours.keys() - used:
        problems.append(Problem(unknown(name, used), library.config_file, f"colours.{name}"))
    problems += _unknown_colours(settings, theme.colours)
    # A ruleset with its own panel ignores the user's skin and grid options.
    return theme if settings.ruleset.panel else _with_options(theme, config.display), files


def menu_theme_for(library: Library, settings: Settings) -> Theme:
    """Return the menus' theme. Mistakes are not reported here, since `theme_for` reports them."""
    layers = [Layer({"theme": MENU_THEME}), _general(library, settings)]
    files = _files(library, layers, settings.theme_layers, [])
    return _with_options(_built(files, layers, []), settings.config.display)


def media_of(file: Layer, problems: list[Problem]) -> dict[str, str]:
    """Return the full path of each file that a theme file names, or "" where it asks for none."""
    found = {}
    for key in MEDIA.keys() & file.data.keys():
        try:
            found[key] = _path_of(key, file.data[key].strip(), file.file or ASSETS)
        except ValueError as error:
            problems.append(Problem(str(error), file.file, key))
    return found


def _path_of(key: str, name: str, theme_file: Path) -> str:
    """Return the path of a file that a theme names, or "" for none. Raises ValueError."""
    folder, suffixes = MEDIA[key]
    bundled = files_by_id(ASSETS / folder, suffixes[0])
    if name.lower() in ("", "none", *bundled):
        return str(bundled.get(name.lower(), ""))
    if not name.lower().endswith(suffixes):
        raise ValueError(unknown(name, [*bundled, *(f"FILE{suffix}" for suffix in suffixes)]))
    if path := file_beside(theme_file, name):
        return str(path)
    raise ValueError(no_such_file(name, theme_file.parent.parent))


def file_beside(document: Path, name: str) -> Path | None:
    """Find a file by its path from a TOML file. The path may lead up into the rest of its pack."""
    folder = document.parent
    name = name.replace("\\", "/")
    while name.startswith("../"):
        folder = folder.parent
        name = name.removeprefix("../")
    return file_in(folder, name) or (
        Path(name) if Path(name).is_absolute() and exists(Path(name)) else None
    )


def _general(library: Library, settings: Settings) -> Layer:
    config = settings.config
    chosen = {} if config.display.theme == "auto" else {"theme": config.display.theme}
    return Layer({"colours": config.colours} | chosen, library.config_file, "display.")


def _files(
    library: Library, layers: list[Layer], last_good: list[Layer], problems: list[Problem]
) -> list[Layer]:
    chooser = next((layer for layer in reversed(layers) if layer.data.get("theme")), Layer({}))
    try:
        return library.load(Theme, "themes", chooser.data.get("theme", "midnight"), problems)[1]
    except BadInput as error:
        problems += error.placed(chooser.file, f"{chooser.prefix}theme")
        return last_good or library.load(Theme, "themes", "midnight", problems)[1]


def _merged(files: list[Layer]) -> Data:
    data: Data = {}
    for file in files:
        data = merge(data, file.data)
    return data


def _built(files: list[Layer], layers: list[Layer], problems: list[Problem]) -> Theme:
    """Merge the theme's files and the colours of `layers` into one Theme.

    A setting removes any earlier one that would hide it. A colour removes the level colours of the
    same name, a background colour removes the backdrop, and a cell style removes the skin.
    """
    data: Data = {"level_colours": {}} | _merged(files) | dict.fromkeys(MEDIA, "")
    for layer in [*files, *(Layer({"colours": each.data.get("colours", {})}) for each in layers)]:
        colours = layer.data.get("colours", {})
        data["colours"] = data["colours"] | colours
        kept = {name: c for name, c in data["level_colours"].items() if name not in colours}
        data["level_colours"] = kept | layer.data.get("level_colours", {})
        data |= {"backdrop": ""} if "background" in colours else {}
        data |= {"skin": ""} if "cells" in layer.data else {}
        data |= media_of(layer, problems)
    # The full paths skip validation, because they may be longer than the schema allows.
    paths = {key: data.pop(key) for key in MEDIA}
    return Theme.model_validate(data).model_copy(update=paths)


def _with_options(theme: Theme, display: Display) -> Theme:
    changes: Data = {} if display.grid == "auto" else {"grid": display.grid}
    if display.skin != "auto":
        sheet = files_by_id(ASSETS / "skins", ".png").get(display.skin)
        changes |= {"skin": str(sheet)} if sheet else {"skin": "", "cells": display.skin}
    return theme.model_copy(update=changes)


def _unknown_colours(settings: Settings, palette: Collection[str]) -> list[Problem]:
    """Name the blocks' colours that the theme lacks. They would be drawn grey."""
    ruleset = settings.ruleset
    used = [
        (f"blocks.{name.lower()}.colour", block.colour) for name, block in ruleset.blocks.items()
    ]
    problems = []
    for key, colour in used + [("recolour", colour) for colour in ruleset.recolour]:
        if advice := colour_mistake(colour, palette):
            layer = next(
                (each for each in settings.layers[::-1] if key in flatten(each.data)), Layer({})
            )
            problems.append(Problem(advice, layer.file, layer.prefix + key))
    return problems


def colour_mistake(name: str, palette: Collection[str]) -> str | None:
    if name.lower() not in palette:
        try:
            ImageColor.getrgb(name)
        except ValueError:
            return unknown(name, [*palette, *ImageColor.colormap])
    return None

"""Chooses a game's theme, and lays the user's colours over it."""

from collections.abc import Collection

from PIL import ImageColor

from game.config.documents import Theme
from game.config.library import Library
from game.config.problems import BadInput, Problem
from game.config.reading import Data, flatten, merge
from game.config.settings import Settings
from game.config.validating import Layer
from game.language import unknown


def theme_for(
    library: Library, settings: Settings, previous: Settings | None, problems: list[Problem]
) -> tuple[Theme, list[Layer]]:
    """The theme and its files. Later wins: the ruleset's, for all, for this ruleset."""
    config = settings.config
    general: Data = {"colours": config.colours}
    if config.display.theme != "auto":
        general["theme"] = config.display.theme
    particular = [layer for layer in settings.layers if layer.prefix.startswith("ruleset.")]
    layers = [layer for layer in settings.layers if layer not in particular]
    layers += [Layer(general, library.config_file, "display."), *particular]

    chooser = next((layer for layer in reversed(layers) if "theme" in layer.data), Layer({}))
    try:
        files = library.load(Theme, "themes", chooser.data.get("theme", "midnight"), problems)[1]
    except BadInput as error:
        problems += error.placed(chooser.file, f"{chooser.prefix}theme")
        files = previous.theme_layers if previous else []
        files = files or library.load(Theme, "themes", "midnight", problems)[1]
    data: Data = {}
    for file in files:
        data = merge(data, file.data)
    theme = Theme.model_validate(data)

    used = {*theme.colours, *(block.colour for block in settings.ruleset.blocks.values())}
    for name in config.colours.keys() - used:
        problems.append(Problem(unknown(name, used), library.config_file, f"colours.{name}"))
    colours = dict(theme.colours)
    for layer in layers:
        colours |= {
            name: colour.strip().lower() for name, colour in layer.data.get("colours", {}).items()
        }
    problems += _unknown_colours(settings, colours)
    return theme.model_copy(update={"colours": colours}), files


def _unknown_colours(settings: Settings, palette: Collection[str]) -> list[Problem]:
    """Those that blocks are given, which would be drawn grey."""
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

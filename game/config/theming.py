"""Chooses a game's theme, and lays the user's colours over it."""

from game.config.documents import Theme
from game.config.library import Library
from game.config.problems import BadInput, Problem
from game.config.reading import Data, merge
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
    return theme.model_copy(update={"colours": colours}), files

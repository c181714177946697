"""Chooses a game's theme, and lays the user's colours over it."""

from game.config.documents import Theme
from game.config.library import Library
from game.config.problems import BadInput, Problem
from game.config.reading import Data
from game.config.schema import Config
from game.config.validating import Layer
from game.language import unknown
from game.play.plan import Plan


def theme_for(library: Library, config: Config, plan: Plan) -> tuple[Theme, list[Layer]]:
    """The theme and its files. Later wins: the ruleset's, for all, for this ruleset."""
    general: Data = {"colours": config.colours}
    if config.display.theme != "auto":
        general["theme"] = config.display.theme
    particular = [layer for layer in plan.layers if layer.prefix.startswith("ruleset.")]
    layers = [layer for layer in plan.layers if layer not in particular]
    layers += [Layer(general, library.config_file, "display."), *particular]

    chooser = next((layer for layer in reversed(layers) if "theme" in layer.data), Layer({}))
    try:
        library.last_theme = library.load(Theme, "themes", chooser.data.get("theme", "midnight"))
    except BadInput as error:
        library.problems += error.placed(chooser.file, f"{chooser.prefix}theme")
        library.last_theme = library.last_theme or library.load(Theme, "themes", "midnight")
    theme, files = library.last_theme[0].value, library.last_theme[1]

    used = {*theme.colours, *(block.colour for block in plan.ruleset.blocks.values())}
    for name in config.colours.keys() - used:
        library.problems.append(
            Problem(unknown(name, used), library.config_file, f"colours.{name}")
        )
    colours = dict(theme.colours)
    for layer in layers:
        colours |= {
            name: colour.strip().lower() for name, colour in layer.data.get("colours", {}).items()
        }
    return theme.model_copy(update={"colours": colours}), files

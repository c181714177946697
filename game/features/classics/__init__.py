"""The windows of the three classic course designs: their panels, buttons and menus.

Their rules are only TOML, in assets/rulesets/. Any ruleset that lists a `panel` gets this screen.
"""

from typing import TYPE_CHECKING

from game.features.hooks import Hooks
from game.ui.extras import NewGame

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.screen import Screen


def setup(hooks: Hooks) -> None:
    hooks.game_screen(_classic_screen)


def _classic_screen(app: "App", game: NewGame) -> "Screen | None":
    if not (game.match.settings.ruleset.panel and game.match.runner.rules.is_solo):
        return None
    from game.features.classics.classic_screen import ClassicScreen

    return ClassicScreen(app, game)

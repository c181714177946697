"""The coach: grades the moves of a game, shows better ones, and lets the player try again."""

from typing import TYPE_CHECKING

from game.base.language import tr
from game.features.coach.commands import review
from game.features.hooks import Hooks
from game.ui.action import Action
from game.ui.extras import PlayedGame

if TYPE_CHECKING:
    from game.ui.app import App


def setup(hooks: Hooks) -> None:
    hooks.command(review, under="replay")
    hooks.buttons(PlayedGame, _review_button)


def _review_button(app: "App", game: PlayedGame) -> list[Action]:
    def open_it() -> None:
        from game.features.coach.screens.review_screen import open_review

        open_review(app, game.replay())

    if not game.has_blocks:
        return []
    return [Action("review", tr("Review"), open_it, keys=("R", "y"))]

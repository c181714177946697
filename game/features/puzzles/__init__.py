"""Lessons, puzzles and the daily games. The core reads their files, and judges their goals."""

from typing import TYPE_CHECKING

from game.base.language import tr
from game.engine.match.live import LiveMatch
from game.engine.storage.records import Result
from game.features.hooks import Hooks
from game.features.puzzles import daily
from game.features.puzzles.commands import PUZZLE_OPTION, play_puzzle, puzzle
from game.ui.action import Action
from game.ui.extras import BoardMoment, Greeting
from game.ui.offer import Offer

if TYPE_CHECKING:
    from game.ui.app import App


def setup(hooks: Hooks) -> None:
    hooks.command(puzzle)
    hooks.options("play", [PUZZLE_OPTION], play_puzzle)
    hooks.cards(_cards)
    hooks.buttons(Greeting, _greeting_buttons)
    hooks.buttons(BoardMoment, _save_button)
    hooks.after_game(_keep_the_streak)


def _cards(app: "App") -> list[Offer]:
    from game.features.puzzles.screens.cards import learning_offers

    return learning_offers(app)


def _greeting_buttons(app: "App", _: Greeting) -> list[Action]:
    from game.features.puzzles.screens.cards import newcomers_button

    return newcomers_button(app)


def _save_button(app: "App", moment: BoardMoment) -> list[Action]:
    def save() -> None:
        from game.features.puzzles.screens.save_puzzle import save_puzzle

        save_puzzle(app, moment)

    return [Action("puzzle", tr("Save as a puzzle"), save, enabled=moment.view is not None)]


def _keep_the_streak(app: "App", match: LiveMatch, result: Result) -> None:
    day = daily.day_of(match.category, match.timeline.recording.seed, daily.today())
    if day and result.won and match.people:
        app.archive.progress.add("daily_games", day.isoformat())

"""Saves a board as a puzzle of the user's, and says how that went."""

from collections.abc import Callable

from game.config.problems import BadInput
from game.language import tr
from game.puzzles.making import add_to_file
from game.puzzles.schema import Entry
from game.ui.app import App
from game.ui.learning.tasks import task_text


def save_puzzle(app: App, make: Callable[[], Entry]) -> None:
    """On the ruleset that is in force. `make` may raise BadInput."""
    try:
        path = add_to_file(entry := make(), app.settings.ruleset_id, app.files.library)
    except BadInput as error:
        app.notices.post_problems("puzzles", tr("Not saved as a puzzle"), error.problems)
        return
    app.files.catch_up(path)
    goal = task_text(entry.goal, is_hidden=entry.hide_outline)
    app.notices.post("puzzles", tr("Saved under Puzzles"), [goal, str(path)])

"""Saves a board as a puzzle of the user's, and says how that went."""

from game.base.language import tr
from game.config.problems import BadInput
from game.features.puzzles.maker import add_to_file, of_better_move, of_position
from game.features.puzzles.task_text import task_text
from game.ui.app import App
from game.ui.extras import BoardMoment


def save_puzzle(app: App, moment: BoardMoment) -> None:
    """Add the board as a puzzle to the user's file for the current ruleset."""
    view = moment.view
    assert view
    try:
        entry = of_better_move(view, *moment.best_move) if moment.best_move else of_position(view)
        path = add_to_file(entry, app.settings.ruleset_id, app.files.library)
    except BadInput as error:
        app.notices.post_problems("puzzles", tr("Not saved as a puzzle"), error.problems)
        return
    app.files.catch_up(path)
    goal = task_text(entry.goal, is_hidden=entry.hide_outline)
    app.notices.post("puzzles", tr("Saved under Puzzles"), [goal, str(path)])

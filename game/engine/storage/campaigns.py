"""Which stages of a campaign are open. That is worked out from the scores, and never stored."""

from collections.abc import Collection

from game.config.documents import Mode
from game.engine.storage.scores import Tables


def modes_won(tables: Tables) -> set[str]:
    """Return the modes that the player has won. A win with a hint counts, but a bot's does not."""
    return {
        category.mode
        for category, results in tables.items()
        if any(result.won and "bot" not in result.marks.split() for result in results)
    }


def still_to_win(mode: Mode, won: Collection[str]) -> list[str]:
    """Return the modes that keep this one locked."""
    return [name for name in mode.after if name not in won]

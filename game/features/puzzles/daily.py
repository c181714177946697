"""The game and the puzzle of a day, which follow from its date alone."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta

from game.base.paths import ASSETS
from game.config.settings import Request
from game.ecs.streams import Stream
from game.engine.storage.puzzle_files import PuzzleSet
from game.engine.storage.records import Category


def today() -> date:
    return date.today()


def game_of(day: date) -> Request:
    return Request("guideline", "sprint", seed=day.year * 10_000 + day.month * 100 + day.day)


def day_of(category: Category, seed: int, today: date) -> date | None:
    """Return the day whose daily game this is, if any.

    One that was begun before midnight counts for the day before.
    """
    request = Request(category.ruleset, category.mode, seed=seed)
    return next((day for day in (today, today - timedelta(1)) if request == game_of(day)), None)


def puzzle_of(day: date, sets: Sequence[PuzzleSet]) -> tuple[PuzzleSet, int] | None:
    """Return the day's puzzle, as a bundled set and a number in it.

    The days form cycles, and each bundled puzzle comes once in each cycle.
    """
    bundled = [each for each in sets if each.path.parent == ASSETS / "puzzles"]
    bundled.sort(key=lambda each: each.id)
    pool = [(each, number) for each in bundled for number in each.puzzles]
    if not pool:
        return None
    lap, index = divmod(day.toordinal(), len(pool))
    Stream.named(lap, "daily").shuffle(pool)
    return pool[index]


def streak(days: Collection[str], today: date) -> int:
    """Count the days in a row on which the daily game or the daily puzzle was done.

    Today does not break the streak until it is over.
    """
    day = today if today.isoformat() in days else today - timedelta(1)
    count = 0
    while (day - timedelta(count)).isoformat() in days:
        count += 1
    return count

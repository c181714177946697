"""Carries changes in the user's files over to boards that are already in play."""

from typing import TypeVar

from pydantic import ValidationError

from game.board.simulation import Setup
from game.rules.fields import Table
from game.rules.goal import Goal
from game.rules.handling import Handling
from game.rules.ruleset import NEXT_GAME_KEYS, Rules

T = TypeVar("T", bound=Table)


class Tuning:
    """The settings that the boards should have now.

    Only keys that change in the files are carried over. So a game taken up from a replay keeps
    its own rules, except for those that are tweaked afterwards.
    """

    def __init__(self, start: Setup) -> None:
        self.rules: Rules = start.rules
        self.goal: Goal = start.goal
        self.handling: Handling = start.handling
        self.settings: list[object] = []

    def follow(self, old: Setup, new: Setup) -> list[str]:
        """Returns the rules that have to wait for the next game."""
        self.handling = new.handling
        self.goal = self.goal.model_copy(update=_changes(old.goal, new.goal))
        fresh = [settings for settings in new.settings if settings not in old.settings]
        kinds = {type(settings) for settings in new.settings} - set(map(type, fresh))
        self.settings = fresh + [settings for settings in self.settings if type(settings) in kinds]

        changes = _changes(old.rules, new.rules)
        live = {key: value for key, value in changes.items() if key not in NEXT_GAME_KEYS}
        try:
            self.rules = (
                Rules.model_validate(self.rules.model_dump() | live) if live else self.rules
            )
        except ValidationError:  # They make sense only together with what has to wait.
            live = {}
        return [
            key for key in changes if key not in live and changes[key] != getattr(self.rules, key)
        ]


def _changes(old: T, new: T) -> dict[str, object]:
    keys = type(new).model_fields
    return {key: getattr(new, key) for key in keys if getattr(new, key) != getattr(old, key)}

"""Carries changes in the user's files over to boards that are already in play."""

from dataclasses import replace
from typing import TypeVar

from pydantic import ValidationError

from game.config.settings import BoardSettings
from game.rules.fields import Table
from game.rules.ruleset import NEXT_GAME_KEYS, Rules

T = TypeVar("T", bound=Table)


def tweaked(
    playing: BoardSettings, old: BoardSettings, new: BoardSettings
) -> tuple[BoardSettings, list[str]]:
    """Return the settings that the boards should have now, and the rules that wait for a new game.

    Only what differs between the `old` files and the `new` is carried over. So a game that is
    continued from a replay keeps its own rules, except for those that are changed afterwards.
    """
    fresh = [settings for settings in new.mod_settings if settings not in old.mod_settings]
    unchanged = set(map(type, new.mod_settings)) - set(map(type, fresh))
    mod_settings = (*fresh, *(each for each in playing.mod_settings if type(each) in unchanged))
    goal = playing.goal.model_copy(update=_changes(old.goal, new.goal))

    rules = playing.rules
    changes = _changes(old.rules, new.rules)
    live = {key: value for key, value in changes.items() if key not in NEXT_GAME_KEYS}
    try:
        rules = Rules.model_validate(rules.model_dump() | live) if live else rules
    except ValidationError:  # These changes are valid only with those that wait, so all wait.
        live = {}
    waiting = [key for key in changes if key not in live and changes[key] != getattr(rules, key)]
    now = replace(playing, rules=rules, goal=goal, handling=new.handling, mod_settings=mod_settings)
    return now, waiting


def _changes(old: T, new: T) -> dict[str, object]:
    keys = type(new).model_fields
    return {key: getattr(new, key) for key in keys if getattr(new, key) != getattr(old, key)}

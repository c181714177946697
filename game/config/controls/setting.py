"""One setting, as a row on screen needs it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from game.config.controls.scale import Scale
from game.config.descriptions import written
from game.config.toml_reader import KeyPath
from game.wording.setting_words import other_words_for, value_text

Changes = dict[KeyPath, Any]
"""Values to write to config.toml. None removes a key."""


@dataclass(frozen=True)
class Setting:
    id: str  # its dotted key, such as "rules.fall_ms"
    title: str
    about: str
    scale: Scale
    value: Any
    usual: Any  # what the value would be if config.toml did not set it
    changes_for: Callable[[Any], Changes]
    """Returns what to write for a new value. For the usual value, that removes the key."""
    idle_note: str = ""  # why it does nothing in the present game
    waits: bool = False  # whether a change applies only from the next game
    changes_the_game: bool = False  # whether a change during a game costs that game's record
    stands_for: float | None = None  # the number that a word such as "curve" now amounts to
    name_of: Callable[[Any], str] | None = None  # writes a value that is some file's id

    @property
    def is_changed(self) -> bool:
        return not is_same(self.value, self.usual)

    @property
    def text(self) -> str:
        """The value as it is shown, without its unit."""
        return self.name_of(self.value) if self.name_of else value_text(self.id, self.value)

    def on_the_scale(self, value: Any) -> Any:
        """Return what to use in place of this value, for stepping and for the slider."""
        is_off_it = isinstance(value, str) and value not in self.scale.steps
        return self.stands_for if is_off_it and self.stands_for is not None else value

    def stepped(self, direction: int) -> Any:
        return self.scale.after(self.on_the_scale(self.value), direction)

    def matches(self, search: str) -> bool:
        haystack = f"{self.title} {self.id} {self.about} {other_words_for(self.id)}".casefold()
        return all(word in haystack for word in search.casefold().split())


def is_same(first: Any, second: Any) -> bool:
    """Compare two values as TOML does, where 500.0 is 500 and a tuple is a list."""
    return written(first) == written(second)


def kept_at(keys: KeyPath, usual: Any, *others: KeyPath) -> Callable[[Any], Changes]:
    """Return a Setting's `changes_for`. The `others` are further places where it may be set."""

    def changes_for(value: Any) -> Changes:
        return dict.fromkeys([keys, *others]) if is_same(value, usual) else {keys: value}

    return changes_for

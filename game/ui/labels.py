"""How keys and files are named on screen."""

from collections.abc import Sequence

from game.language import tr_content
from game.rules.fields import Document
from game.ui.platforms import PLATFORM

_CAPS = {
    "Left": "←", "Right": "→", "Up": "↑", "Down": "↓",
    "dpleft": "←", "dpright": "→", "dpup": "↑", "dpdown": "↓",
    "leftshoulder": "LB", "rightshoulder": "RB", "lefttrigger": "LT", "righttrigger": "RT",
    "leftstick": "L3", "rightstick": "R3",
    "a": "A", "b": "B", "x": "X", "y": "Y", "start": "Start", "back": "Back",
}  # fmt: skip


def caps(keys: Sequence[str], between: str = " / ") -> str:
    return between.join(_CAPS.get(key) or PLATFORM.caps.get(key, key) for key in keys)


def title_of(name: str, document: Document | None) -> str:
    return tr_content(document.title) if document and document.title else name

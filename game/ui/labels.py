"""How keys and the bundled files are named on screen."""

from collections.abc import Sequence

from game.config.library import KINDS, Kind, Library
from game.config.problems import BadInput
from game.language import tr
from game.rules.fields import Document
from game.ui.platforms import PLATFORM

_CAPS = {
    "Left": "←", "Right": "→", "Up": "↑", "Down": "↓",
    "dpleft": "←", "dpright": "→", "dpup": "↑", "dpdown": "↓",
    "leftshoulder": "LB", "rightshoulder": "RB", "lefttrigger": "LT", "righttrigger": "RT",
    "a": "A", "b": "B", "x": "X", "y": "Y", "start": "Start", "back": "Back",
}  # fmt: skip


def caps(keys: Sequence[str], between: str = " / ") -> str:
    return between.join(_CAPS.get(key) or PLATFORM.caps.get(key, key) for key in keys)


def title_of(name: str, document: Document | None) -> str:
    return tr(document.title) if document and document.title else name


def catalogue(kind: Kind) -> dict[str, Document]:
    """Every file of a kind that can be loaded. Mistakes are reported when one is played."""
    library, found = Library(), {}
    for name in library.files(kind):
        try:
            found[name] = library.load(KINDS[kind], kind, name, [])[0].value
        except BadInput:
            continue
    return found

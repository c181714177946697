"""Works out the figures that mods add with `mod.figure`."""

from collections.abc import Iterable, Mapping

from game.components.checked import is_number, shown
from game.ecs.tick import Tick
from game.modding.errors import ModError, at_definition
from game.modding.guard import call
from game.modding.mod import LoadedMod
from game.wording.figures import OwnFigure, OwnValue

MOST_LETTERS = 100
MOST_ROWS = 30


def figures_of(mods: Iterable[LoadedMod], tick: Tick) -> dict[str, OwnFigure]:
    """Return these mods' figures for the current board, by name. Raises ModError.

    A figure whose function returns None is left out.
    """
    figures = {}
    for mod in mods:
        for name, figure in mod.figures.items():
            if (value := call(mod, figure.function, tick)) is None:
                continue
            try:
                figures[name] = OwnFigure(figure.title, _checked(value))
            except TypeError as error:
                failure = ModError(mod.name, mod.path, error)
                raise at_definition(failure, mod, figure.function) from error
    return figures


def _checked(value: object) -> OwnValue:
    if isinstance(value, Mapping):
        rows = list(value.items())[:MOST_ROWS]
        return {str(_plain(label)): _plain(cell) for label, cell in rows}
    return _plain(value)


def _plain(value: object) -> str | float:
    if isinstance(value, str):
        return value[:MOST_LETTERS]
    if isinstance(value, int | float) and is_number(value):
        return value
    raise TypeError(f"a figure must be a number, text or a dict of those, not {shown(value)}")

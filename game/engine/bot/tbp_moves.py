"""Checks which rules the Tetris Bot Protocol can describe, and converts its moves to ours."""

from typing import Any

from game.base.language import tr
from game.components.common import Offsets
from game.engine.bot.finders import finder_for, grid_for, route
from game.engine.bot.view import REACTION_TICKS, Decision, View
from game.rules.geometry import at_the_origin, four_states
from game.rules.ruleset import Rules
from game.rules.timing import ROW

NORTH: dict[str, Offsets] = {
    "I": ((-1, 0), (0, 0), (1, 0), (2, 0)),
    "O": ((0, 0), (1, 0), (0, 1), (1, 1)),
    "T": ((-1, 0), (0, 0), (1, 0), (0, 1)),
    "L": ((-1, 0), (0, 0), (1, 0), (1, 1)),
    "J": ((-1, 0), (0, 0), (1, 0), (-1, 1)),
    "S": ((-1, 0), (0, 0), (0, 1), (1, 1)),
    "Z": ((0, 0), (1, 0), (-1, 1), (0, 1)),
}
_ORIENTATIONS = ("north", "east", "south", "west")
_ACTIONS = {"left", "right", "rotate_cw", "rotate_ccw"}


def refusal(rules: Rules) -> str | None:
    """Return why the protocol cannot describe a game with these rules, or None if it can."""
    usual = rules.shapes.keys() == NORTH.keys() and all(
        at_the_origin(NORTH[name]) in map(at_the_origin, four_states(shape.states[0], shape.size))
        for name, shape in rules.shapes.items()
    )
    if not (usual and rules.width == 10 and rules.height <= 30):
        return tr("an outside bot needs the seven usual blocks and a board 10 wide")
    if "hold" not in rules.actions or not rules.previews:
        return tr("an outside bot needs hold and at least one preview")
    if not set(rules.actions) >= _ACTIONS:
        return tr("an outside bot needs to move and to turn both ways")
    if rules.speed(rules.start_level) * REACTION_TICKS >= rules.height * ROW:
        return tr("an outside bot cannot be told that blocks land as soon as they appear")
    return None


def read_move(move: Any) -> tuple[str, Offsets] | None:
    """Return a suggested move's block name and cells, or None if the move is malformed."""
    try:
        place = move["location"]
        name = place["type"]
        offsets = NORTH[place["type"]]
        x = place["x"]
        y = place["y"]
        for _ in range(_ORIENTATIONS.index(place["orientation"])):
            offsets = tuple((dy, -dx) for dx, dy in offsets)
    except (KeyError, TypeError, ValueError):
        return None
    if type(x) is not int or type(y) is not int:
        return None
    return name, tuple((x + dx, y + dy) for dx, dy in offsets)


def decision_for(view: View, move: Any) -> Decision | None:
    """Turn a suggested move into a Decision, or None if it is malformed or cannot be played."""
    if (read := read_move(move)) is None:
        return None
    (name, cells) = read
    spin = move.get("spin")
    if (hold := name != view.shape.name) and not _comes_with_hold(view, name):
        return None
    exactly = route(view, hold, cells, spin) if spin in ("none", "mini", "full") else None
    return exactly or route(view, hold, cells, None)


def nearest(view: View, name: str, cells: Offsets) -> Decision | None:
    """Return the possible move closest to these cells, using the named block if available."""
    hold = name != view.shape.name and _comes_with_hold(view, name)
    shape = view.played(hold)
    grid = grid_for(view.rules_json)
    finder = finder_for(view.rules_json, shape)
    found = finder.placements(grid.pack(view.rows), None if hold else view.pose, view.grounded)

    def distance(place: Offsets) -> int:
        return sum(min(abs(x - a) + abs(y - b) for a, b in cells) for x, y in place)

    for place in sorted((grid.coordinates(bits) for bits, _ in found), key=distance):
        if decision := route(view, hold, place, None):
            return decision
    return None


def _comes_with_hold(view: View, name: str) -> bool:
    other = view.swapped
    return bool(view.can_hold and other and other.name == name)

"""The fewest key presses that bring a block over each place on an open field."""

from collections import deque
from collections.abc import Iterator

from game.components.common import Offsets, Shape
from game.rules.geometry import bounds, on_floor
from game.rules.rotation import try_turn
from game.rules.ruleset import TURNS, Rules

StateAndColumn = tuple[int, int]  # a block's rotation, and the x of its box


def shortest_way(rules: Rules, shape: Shape, cells: Offsets) -> tuple[str, ...] | None:
    """The moves that line a new block up with these cells. "das_left" is a hold to the wall."""
    ways = rules.shortest_ways.get(shape)
    if ways is None:
        ways = rules.shortest_ways[shape] = _all_ways(rules, shape)
    return ways.get(on_floor(cells))


def _all_ways(rules: Rules, shape: Shape) -> dict[Offsets, tuple[str, ...]]:
    start = (0, rules.spawn(shape)[0])
    found: dict[StateAndColumn, tuple[str, ...]] = {start: ()}
    frontier = deque([start])
    ways: dict[Offsets, tuple[str, ...]] = {}
    while frontier:
        state, x = place = frontier.popleft()
        ways.setdefault(
            on_floor(tuple((x + dx, dy) for dx, dy in shape.states[state])), found[place]
        )
        for move, reached in _moves(rules, shape, state, x):
            if reached not in found:
                found[reached] = (*found[place], move)
                frontier.append(reached)
    return ways


def _moves(rules: Rules, shape: Shape, state: int, x: int) -> Iterator[tuple[str, StateAndColumn]]:
    def between_walls(offsets: Offsets, x: int, _: int) -> bool:
        return all(0 <= x + dx < rules.width for dx, _ in offsets)

    left, _, right, _ = bounds(shape.states[state])
    for action, step, wall in (("left", -1, -left), ("right", 1, rules.width - 1 - right)):
        if action in rules.actions and x != wall and between_walls(shape.states[state], x, 0):
            yield action, (state, x + step * rules.scale)
            yield f"das_{action}", (state, wall)
    for action, quarters in TURNS.items():
        if action in rules.actions and (
            turn := try_turn(rules, shape, state, quarters, x, 0, between_walls)
        ):
            yield action, (turn[0], x + turn[1])

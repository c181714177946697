"""Reads the stack, and finds the cells of one colour that touch."""

from game.api import Colour, Position, Settled, each

STONE = "garbage"

Place = tuple[int, int]
Stack = dict[Place, tuple[int, str]]  # each cell's entity and colour


def stack() -> Stack:
    cells = each(Settled, Position, Colour)
    return {(at.x, at.y): (cell, colour.name) for cell, _, at, colour in cells}


def neighbours(at: Place, cells: Stack) -> list[Place]:
    x, y = at
    return [near for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)) if near in cells]


def groups(cells: Stack) -> list[list[Place]]:
    found, seen = [], set()
    for start, (_, colour) in cells.items():
        if start not in seen and colour != STONE:
            found.append(group := [start])
            for at in group:  # It grows as it is walked.
                group += [
                    n for n in neighbours(at, cells) if cells[n][1] == colour and n not in group
                ]
            seen.update(group)
    return found

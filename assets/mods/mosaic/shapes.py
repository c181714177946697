"""The shapes that can be offered."""

from dataclasses import dataclass

from game.api import draw_shape

Cells = tuple[tuple[int, int], ...]

DRAWINGS = {
    "silver": "X",
    "pink": "XX",
    "mint": "XXX",
    "peach": "X./XX",
    "yellow": "XX/XX",
    "purple": ".X./XXX",
    "green": ".XX/XX.",
    "orange": "..X/XXX",
    "blue": "X../XXX",
    "cyan": "XXXX",
    "sky": "XXXXX",
    "indigo": "X../X../XXX",
    "magenta": "XXX/XXX",
    "red": "XXX/XXX/XXX",
}
"""By colour. Each is offered in any of its four turns."""


@dataclass(frozen=True)
class Tile:
    """A shape in one turn. Its cells are counted from its lower left corner."""

    colour: str
    cells: Cells

    @property
    def width(self) -> int:
        return max(x for x, _ in self.cells) + 1

    @property
    def height(self) -> int:
        return max(y for _, y in self.cells) + 1

    def at(self, left: int, bottom: int) -> Cells:
        return tuple((left + x, bottom + y) for x, y in self.cells)


def from_the_corner(cells: Cells) -> Cells:
    left = min(x for x, _ in cells)
    bottom = min(y for _, y in cells)
    return tuple(sorted((x - left, y - bottom) for x, y in cells))


TILES = [
    Tile(colour, from_the_corner(turn))
    for colour, drawing in DRAWINGS.items()
    for turn in draw_shape(colour, drawing).states
]

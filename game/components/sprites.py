"""What the render system hands to the window, and the surface that takes it."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from game.components.board import Board, Occupancy
from game.components.cell import Badge, Opacity, Tint
from game.components.common import Colour
from game.components.drawing import Anchor, Bar, Label


class Image(NamedTuple):
    """A Picture as it is at this moment, and the mod that has its file."""

    path: str
    frame: int
    frames: int
    mod: str


class Drawing(NamedTuple):
    """An entity with an Anchor."""

    anchor: Anchor
    image: Image | None
    bar: Bar | None
    label: Label | None
    opacity: Opacity | None
    colour: Colour | None


class Sprite(NamedTuple):
    """One cell, as it should look."""

    x: int
    y: int
    colour: Colour
    tint: Tint | None
    opacity: Opacity | None
    badge: Badge | None
    image: Image | None


class Surface(Protocol):
    """What the window hands this system. It gathers every sprite into a batch."""

    def field(self, board: Board, colour: Colour) -> None: ...
    def behind_cells(self, drawings: list[Drawing]) -> None: ...

    def over_cells(self, drawings: list[Drawing]) -> None: ...

    def stack(self, index: Occupancy, state: object, sprites: Callable[[], list[Sprite]]) -> None:
        """`sprites` need be called only when the index or the `state` has changed."""

    def loose(self, sprites: list[Sprite]) -> None:
        """These are in no block, and not in the stack."""

    def ghost(self, sprites: list[Sprite], rows_down: int) -> None: ...
    def falling(self, sprites: list[Sprite], locking: float) -> None:
        """`locking` runs from 0 to 1 with the lock timer."""

    def preview(self, place: int, sprites: list[Sprite]) -> None: ...
    def held(self, sprites: list[Sprite], used: bool) -> None: ...


class Painting(NamedTuple):
    """The event with which the window runs Phase.RENDER. It says what to draw on."""

    surface: Surface

"""What a painting system is handed, and the components in which the layout is kept.

The layout is worked out before painting, and put on the scene's entities. Painting only reads.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple, TypeVar

import esper

from game.components.board import Stats
from game.components.scene import Appearance, Life
from game.engine.board.simulation import Simulation
from game.engine.match.host import MatchHost
from game.engine.match.scene import Scene
from game.ui.legend import Entry
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look
from game.ui.paint.rect import Rect
from game.ui.view.arrangement import Station
from game.ui.view.layout import BoardLayout

T = TypeVar("T")


# These components are on the scene's first entity, together with its Arrangement.


@dataclass
class Captions:
    """The words around a match. Its screen fills them in."""

    heading: tuple[str, str] = ("", "")
    keys: list[list[Entry]] = field(default_factory=list)  # one list for all, or one for each board
    legend: Literal["none", "room", "shown"] = "none"
    """With "room" the keys are no longer shown, but keep their place so that nothing jumps."""
    # Only a replay sets this, because its runner counts every round as the first.
    round_number: int = 0


@dataclass
class Crowd:
    """The small boards around the large one, by seat."""

    places: dict[int, Rect] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)  # only for boards that people play


# These components are on the entity of each board that is shown.


class Placed(NamedTuple):
    place: BoardLayout
    previews: Sequence[Rect] = ()
    hold: Rect | None = None
    station: Station | None = None  # A board without one has nothing painted around it.


class Name(NamedTuple):
    text: str
    detail: str = ""


class ShownBoard:
    """One board in one frame, with shortcuts to its components."""

    def __init__(self, canvas: Canvas, look: Look, scene: Scene, seat: int) -> None:
        self.canvas = canvas
        self.look = look
        self.scene = scene
        self.seat = seat
        self.sim: Simulation = scene.runner.timelines[seat].sim
        self.placed = scene.of_seat(seat, Placed)
        self.place = self.placed.place
        self.cell_look = look
        """The look with the colours of this board's level, if the theme has such."""
        if look.theme.level_colours:
            self.cell_look = look.at_level(self.sim.one(Stats).level)
        self._group = seat + 1 if seat < 2 else 0  # The canvas can bounce two boards.
        self.bounce = self.one(Appearance).bounce * look.strength if self._group else 0

    def one(self, kind: type[T]) -> T:
        return self.scene.of_seat(self.seat, kind)

    def effects(self, kind: type[T]) -> list[tuple[T, Life]]:
        return self.scene.effects(kind, self.seat)

    def bouncing(self) -> AbstractContextManager[None]:
        """Return a context in which all painting bounces with the board when a block lands."""
        return self.canvas.pushed_down(self._group, self.bounce)


class Frame:
    def __init__(self, canvas: Canvas, look: Look, host: MatchHost, scene: Scene) -> None:
        self.canvas = canvas
        self.look = look
        self.scene = scene
        self.runner = scene.runner
        self.shows_standings = host.source.shows_standings
        self.attempt: Callable[[int, Callable[[], object]], None] = host.attempt
        self.boards = [ShownBoard(canvas, look, scene, seat) for seat in scene.seats]
        self.is_moving = False
        """Whether the match is running, so that ornaments may move too."""

    def one(self, kind: type[T]) -> T:
        return self.scene.world.one(kind)


class BoardPainter(esper.Processor):
    """A system that paints the same kind of thing for each board."""

    def process(self, frame: Frame) -> None:
        for board in frame.boards:
            frame.attempt(board.seat, partial(self.paint, board))

    def paint(self, board: ShownBoard) -> None:
        raise NotImplementedError


class EffectPainter(BoardPainter):
    """A system that paints one kind of effect inside a board. The effect bounces with the board."""

    kind: type

    def process(self, frame: Frame) -> None:
        if frame.scene.world.each(self.kind):
            for board in frame.boards:
                with board.bouncing():
                    frame.attempt(board.seat, partial(self.paint, board))

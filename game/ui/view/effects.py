"""What makes a board feel alive. Driven by events; it never delays input or touches the game."""

import math
import random
from dataclasses import dataclass
from functools import partial

from game.components.common import Offsets
from game.components.events import Burst, Dropped, Ended, GarbageRose, LinesCleared, Locked
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import WHITE, Look, faded, mixed
from game.ui.paint.rect import Rect
from game.ui.view.layout import BoardLayout

TRAIL_SECONDS, FLASH_SECONDS, BURST_SECONDS, SWEEP_SECONDS = 0.22, 0.14, 0.75, 0.7
MOST_PARTICLES = 240


@dataclass(frozen=True)
class Landing:
    born: float
    cells: Offsets
    colour: str
    rows_dropped: int


@dataclass(frozen=True)
class Scatter:
    born: float
    cells: tuple[tuple[int, int, str], ...]
    sparks: bool = False


class Effects:
    def __init__(self, slot: int) -> None:
        self._slot = slot
        self._landings: list[Landing] = []
        self._scatters: list[Scatter] = []
        self._kicks: list[tuple[float, float]] = []  # when the spring was struck, and how hard
        self._ended: float | None = None

    def hear(self, events: list[object], now: float) -> None:
        dropped = 0
        for event in events:
            match event:
                case Dropped(rows, "hard"):
                    dropped = rows
                    self._kicks.append((now, 5))
                case Locked():
                    self._landings.append(Landing(now, event.cells, event.colour, dropped))
                    if dropped:
                        sparks = tuple((x, y, event.colour) for x, y in event.cells)
                        self._scatters.append(Scatter(now, sparks, sparks=True))
                case Burst(cells):
                    self._scatters.append(Scatter(now, cells))
                case LinesCleared(rows):
                    self._kicks.append((now, 2.5 * min(len(rows), 4)))
                case GarbageRose():
                    self._kicks.append((now, -8))
                case Ended("lost"):
                    self._ended = now
        self._landings = [landing for landing in self._landings if now - landing.born < 1][-8:]
        self._scatters = [s for s in self._scatters if now - s.born < BURST_SECONDS][-8:]
        self._kicks = [kick for kick in self._kicks if now - kick[0] < 1][-8:]

    def dip(self, now: float) -> float:
        """How far down the board is: the sum of damped springs."""
        return sum(
            1.8 * force * math.exp(-12 * (now - born)) * math.sin(20 * (now - born))
            for born, force in self._kicks
        )

    def swept(self, now: float) -> float:
        """The part of the board that has gone grey since the game was lost."""
        return 0 if self._ended is None else min(1, (now - self._ended) / SWEEP_SECONDS)

    def paint_under(self, canvas: Canvas, look: Look, place: BoardLayout, now: float) -> None:
        for landing in self._landings:
            left = 1 - (now - landing.born) / TRAIL_SECONDS
            if left > 0 and landing.rows_dropped:
                colour = faded(look[landing.colour], 0.4 * left)
                for x, y in dict(sorted(landing.cells)).items():  # the top cell of each column
                    top = max(place.field.y, place.cell_at(x, y + min(landing.rows_dropped, 9)).y)
                    cell = place.cell_at(x, y)
                    if top < cell.y:
                        canvas.fade(
                            Rect(cell.x, top, cell.w, cell.y - top), faded(colour, 0), colour
                        )

    def paint_over(self, canvas: Canvas, look: Look, place: BoardLayout, now: float) -> None:
        flashes = [
            (s.born, [cell[:2] for cell in s.cells], 0.8) for s in self._scatters if not s.sparks
        ]
        flashes += [(landing.born, list(landing.cells), 0.55) for landing in self._landings]
        for born, cells, strength in [] if look.calm else flashes:
            if (left := 1 - (now - born) / FLASH_SECONDS) > 0:
                for x, y in cells[:MOST_PARTICLES]:
                    canvas.box(
                        place.cell_at(x, y).grown(-1),
                        faded(WHITE, strength * left),
                        place.cell * 0.16,
                    )
        for index, scatter in enumerate(self._scatters):
            if now - scatter.born < BURST_SECONDS:
                paint = partial(_paint_scatter, canvas, look, place, scatter)
                canvas.keep((self._slot, "scatter", index), (scatter, place), paint)
                canvas.animate()


def _paint_scatter(canvas: Canvas, look: Look, place: BoardLayout, scatter: Scatter) -> None:
    dice, cell = (
        random.Random(len(scatter.cells) + scatter.cells[0][0] if scatter.cells else 0),
        place.cell,
    )
    energy = 0.3 if look.calm else 1
    for x, y, name in scatter.cells[: MOST_PARTICLES // 3]:
        rect, colour = place.cell_at(x, y), mixed(look[name], WHITE, 0.15)
        outwards = (rect.cx - place.field.cx) / place.field.w
        for _ in range(3):
            if scatter.sparks:
                size, velocity = (
                    dice.uniform(0.08, 0.16),
                    (dice.uniform(-1, 1), dice.uniform(-11, -4)),
                )
            else:
                size = dice.uniform(0.18, 0.42)
                velocity = 9 * outwards + dice.uniform(-4, 4), dice.uniform(-10, 0)
            start = rect.x + dice.random() * cell, rect.y + dice.random() * cell
            speed = velocity[0] * cell * energy, velocity[1] * cell * energy
            life = BURST_SECONDS * dice.uniform(0.4, 0.6 if scatter.sparks else 1)
            canvas.particle(start, size * cell, speed, colour, scatter.born, life)

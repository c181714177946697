"""Paints the scene's effects within a board's walls. None of them can be mistaken for a cell."""

import random
from functools import partial

from game.components.scene import Dissolve, Emitter, Flash, Life, Sweep, Trail
from game.ui.paint import lights
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import WHITE, Look, faded, mixed
from game.ui.paint.rect import Rect
from game.ui.view.frame import EffectPainter, ShownBoard
from game.ui.view.layout import BoardLayout

MOST_CELLS = 120
SWEEP_SECONDS = 0.16  # for the light to cross the whole board


def reached_after(place: BoardLayout, columns: float) -> float:
    """Return the seconds that a sweep takes to cross this many columns."""
    return SWEEP_SECONDS * abs(columns) * place.cell / place.field.w


def paint_trails(
    canvas: Canvas, look: Look, place: BoardLayout, trails: list[tuple[Trail, Life]]
) -> None:
    for trail, life in trails if look.strength else ():
        colour = faded(look[trail.colour], 0.3 * look.strength * life.remaining)
        for x, y in dict(sorted(trail.cells)).items():  # the top cell of each column
            top = max(place.field.y, place.cell_at(x, y + min(trail.rows, 10)).y)
            cell = place.cell_at(x, y)
            if top < cell.y:
                canvas.fade(Rect(cell.x, top, cell.w, cell.y - top), faded(colour, 0), colour)


class FlashPainter(EffectPainter):
    kind = Flash

    def paint(self, board: ShownBoard) -> None:
        canvas = board.canvas
        look = board.cell_look
        place = board.place
        for flash, life in board.effects(Flash) if look.strength else ():
            light = faded(WHITE, flash.strength * look.strength * life.remaining)
            for x, y in flash.cells[:MOST_CELLS]:
                canvas.box(place.cell_at(x, y).grown(-1), light, place.cell * 0.16)


class DissolvePainter(EffectPainter):
    """Paints cleared cells as they shrink and turn. With the `calm` setting, they only fade."""

    kind = Dissolve

    def paint(self, board: ShownBoard) -> None:
        canvas = board.canvas
        look = board.cell_look
        place = board.place
        for dissolve, life in board.effects(Dissolve):
            for x, y, name in dissolve.cells[:MOST_CELLS]:
                rect = place.cell_at(x, y)
                away = x - dissolve.from_x
                gone = (life.age - reached_after(place, away)) / (life.seconds - SWEEP_SECONDS)
                if not look.strength:
                    canvas.loose_cell(
                        rect.cx, rect.cy, rect.w, faded(look[name], life.remaining**2), 0
                    )
                elif gone < 1:
                    colour = mixed(look[name], WHITE, look.strength * (0.8 - abs(2 * gone - 0.3)))
                    left = 1 - max(gone, 0)
                    turn = (1 - left) * (1.1 if (x + y) % 2 else -0.8)
                    canvas.loose_cell(rect.cx, rect.cy, rect.w * left, colour, turn)


class SweepPainter(EffectPainter):
    """Two edges of light run apart, and leave a glow between them."""

    kind = Sweep

    def paint(self, board: ShownBoard) -> None:
        canvas = board.canvas
        look = board.cell_look
        place = board.place
        field = place.field
        cell = place.cell
        for sweep, life in board.effects(Sweep) if look.strength and look.theme.glow else ():
            if (glow := look.strength * (1 - life.age / (2 * SWEEP_SECONDS))) <= 0:
                continue
            start = place.cell_at(sweep.from_x, 0).cx
            far = field.w * life.age / SWEEP_SECONDS
            left = max(field.x, start - far)
            right = min(field.right, start + far)
            for y in sweep.rows[:8]:
                row = place.cell_at(0, y)
                band = Rect(left - cell, row.y - cell / 2, right - left + 2 * cell, 2 * cell)
                lights.light(canvas, band, faded(look["frame"], 0.45 * glow), lights.BEAM)
                for x in (start - far, start + far):
                    if field.x < x < field.right:
                        edge = lights.around((x, row.cy), 1.5 * cell).centred(1.3 * cell, 9e9)
                        lights.light(canvas, edge, faded(WHITE, look.strength))


class EmitterPainter(EffectPainter):
    kind = Emitter

    def paint(self, board: ShownBoard) -> None:
        canvas = board.canvas
        look = board.cell_look
        place = board.place
        for index, (emitter, life) in enumerate(board.effects(Emitter) if look.strength else ()):
            paint = partial(_paint_particles, canvas, look, place, emitter, life)
            canvas.keep((board.seat, "emitter", index), (emitter, life.born, place), paint)
            canvas.animate()


def _paint_particles(
    canvas: Canvas, look: Look, place: BoardLayout, emitter: Emitter, life: Life
) -> None:
    dice = random.Random(life.born)
    cell = place.cell
    for x, y, name in emitter.cells[: MOST_CELLS // 2]:
        rect = place.cell_at(x, y)
        colour = mixed(look[name], WHITE, 0.3)
        for _ in range(round((2 if emitter.sparks else 6) * look.strength)):
            spread, size = (
                (1, dice.uniform(0.07, 0.13)) if emitter.sparks else (6, dice.uniform(0.1, 0.24))
            )
            start = rect.x + dice.random() * cell, rect.y + dice.random() * cell
            velocity = dice.uniform(-spread, spread) * cell, dice.uniform(-11, -2) * cell
            times = life.born, life.seconds * dice.uniform(0.4, 0.7 if emitter.sparks else 1)
            lights.particle(canvas, start, size * cell, velocity, colour, times)

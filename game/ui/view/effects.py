"""Paints the scene's effects."""

import random
from collections.abc import Callable
from functools import partial

from game.components.scene import Emitter, Flash, Flight, Life, Trail, Words
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import WHITE, Look, faded, mixed
from game.ui.paint.rect import Rect
from game.ui.view.layout import BoardLayout

MOST_PARTICLES = 240

Point = tuple[float, float]


def paint_trails(
    canvas: Canvas, look: Look, place: BoardLayout, trails: list[tuple[Trail, Life]]
) -> None:
    for trail, life in trails:
        colour = faded(look[trail.colour], 0.4 * life.remaining)
        for x, y in dict(sorted(trail.cells)).items():  # the top cell of each column
            top = max(place.field.y, place.cell_at(x, y + min(trail.rows, 9)).y)
            cell = place.cell_at(x, y)
            if top < cell.y:
                canvas.fade(Rect(cell.x, top, cell.w, cell.y - top), faded(colour, 0), colour)


def paint_flashes(
    canvas: Canvas, look: Look, place: BoardLayout, flashes: list[tuple[Flash, Life]]
) -> None:
    for flash, life in [] if look.calm else flashes:
        light = faded(WHITE, flash.strength * life.remaining)
        for x, y in flash.cells[:MOST_PARTICLES]:
            canvas.box(place.cell_at(x, y).grown(-1), light, place.cell * 0.16)


def paint_emitters(
    canvas: Canvas, look: Look, place: BoardLayout, emitters: list[tuple[Emitter, Life]], seat: int
) -> None:
    for index, (emitter, life) in enumerate(emitters):
        paint = partial(_paint_particles, canvas, look, place, emitter, life)
        canvas.keep((seat, "emitter", index), (emitter, life.born, place), paint)
        canvas.animate()


def _paint_particles(
    canvas: Canvas, look: Look, place: BoardLayout, emitter: Emitter, life: Life
) -> None:
    dice, cell = (
        random.Random(len(emitter.cells) + emitter.cells[0][0] if emitter.cells else 0),
        place.cell,
    )
    energy = 0.3 if look.calm else 1
    for x, y, name in emitter.cells[: MOST_PARTICLES // 3]:
        rect, colour = place.cell_at(x, y), mixed(look[name], WHITE, 0.15)
        outwards = (rect.cx - place.field.cx) / place.field.w
        for _ in range(3):
            if emitter.sparks:
                size, velocity = (
                    dice.uniform(0.08, 0.16),
                    (dice.uniform(-1, 1), dice.uniform(-11, -4)),
                )
            else:
                size = dice.uniform(0.18, 0.42)
                velocity = 9 * outwards + dice.uniform(-4, 4), dice.uniform(-10, 0)
            start = rect.x + dice.random() * cell, rect.y + dice.random() * cell
            speed = velocity[0] * cell * energy, velocity[1] * cell * energy
            seconds = life.seconds * dice.uniform(0.4, 0.6 if emitter.sparks else 1)
            canvas.particle(start, size * cell, speed, colour, life.born, seconds)


def paint_words(
    canvas: Canvas, look: Look, corner: Point, k: float, lines: list[tuple[Words, Life]]
) -> None:
    """Down from a top right corner, `k` times the usual size."""
    x, y = corner
    for words, life in lines:
        opacity = round(min(1, (life.seconds - life.age) * 3), 1)
        slide = 0 if look.calm else round(14 * max(0, 1 - life.age * 7) ** 2)
        ink, bold = faded(look[words.colour], opacity), words.colour != "muted"
        middle, size = y + (words.size / 2 + 3) * k, words.size * k
        canvas.text(
            words.text.upper(), x - slide, middle, size, ink, bold=bold, align="right", most=160 * k
        )
        y += (words.size + 6) * k


def paint_flights(
    canvas: Canvas,
    look: Look,
    flights: list[tuple[Flight, Life]],
    spot: Callable[[int, bool], Point],
) -> None:
    """`spot` says where on a seat's board an attack leaves, or arrives."""
    for flight, life in flights:
        (x0, y0), (x1, y1) = spot(life.seat, False), spot(flight.to_seat, True)
        colour = look["accent" if life.seat == 0 else "bad"]
        for tail in range(8):
            if (part := life.age / life.seconds - 0.025 * tail) >= 0:
                x, y = x0 + (x1 - x0) * part, y0 + (y1 - y0) * part - 480 * part * (1 - part)
                radius = (6 + min(flight.rows, 8)) * (1 - tail / 10)
                canvas.box(Rect(x, y, 0, 0).grown(radius), faded(colour, 1 - tail / 8), radius)

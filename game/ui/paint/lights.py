"""Paints light that is added to the picture, and small things that the GPU moves by itself.

Things that have a time of birth, such as particles, are seen only in frames for which
`canvas.animate` is called.
"""

from game.ui.paint import quads
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Rgba, faded
from game.ui.paint.rect import Rect

Point = tuple[float, float]

SPOT, COMET, BEAM, STAR = range(4)  # as light.frag numbers them


def light(canvas: Canvas, rect: Rect, colour: Rgba, shape: int = SPOT) -> None:
    canvas.add(quads.LIGHT, rect, colour, (shape, 0, 0, 0))


def around(at: Point, radius: float) -> Rect:
    return Rect(*at, 0, 0).grown(radius)


def streak(
    canvas: Canvas, tail: Point, head: Point, width: float, colour: Rgba, shape: int = COMET
) -> None:
    canvas.add(quads.STREAK, (*tail, *head), colour, (width * canvas.scale, shape, 0, 0))


def mote(canvas: Canvas, at: Point, size: float, speed: float, colour: Rgba) -> None:
    """Paint a speck of light that drifts up, and comes back in at the bottom of the window."""
    canvas.add(quads.MOTE, (*at, size, size), colour, (speed * canvas.scale, at[0], 0, 0))


def particle(
    canvas: Canvas,
    at: Point,
    size: float,
    velocity: Point,
    colour: Rgba,
    times: tuple[float, float],
    kind: int = quads.PARTICLE,
) -> None:
    """Paint a particle. A PARTICLE falls, and a SHARD slows down.

    `times` holds the particle's time of birth and its lifetime, in seconds.
    """
    params = velocity[0] * canvas.scale, velocity[1] * canvas.scale, *times
    canvas.add(kind, (*at, size, size), colour, params)


def shards(
    canvas: Canvas, flying: list[tuple[Point, float, Point, Rgba, tuple[float, float]]], tails: bool
) -> None:
    """Paint flying shards. Each item of `flying` holds the arguments for `particle`."""
    for at, size, velocity, colour, times in flying if tails else ():
        particle(canvas, at, 1.5 * size, velocity, faded(colour, 0.7), times, quads.TAIL)
    for shard in flying:
        particle(canvas, *shard, quads.SHARD)

"""A small line chart."""

from collections.abc import Sequence
from itertools import pairwise

from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look, Rgba, faded
from game.ui.paint.rect import Rect

Series = tuple[str, Rgba, Sequence[tuple[float, float]]]
"""A label, a colour and (x, y) points."""

MOST_POINTS = 160


def paint_chart(
    canvas: Canvas,
    look: Look,
    rect: Rect,
    series: Sequence[Series],
    ends: tuple[str, str],
    *,
    one_scale: bool = False,
) -> None:
    """Each series runs from 0 to its own highest value, unless all share `one_scale`."""
    canvas.box(rect, look["panel"], look.radius)
    plot = Rect(rect.x + 18, rect.y + 44, rect.w - 36, rect.h - 76)
    for step in range(4):
        canvas.box(Rect(plot.x, plot.y + plot.h * step / 3, plot.w, 1), faded(look["edge"], 0.6))
    canvas.text(ends[0], plot.x, rect.bottom - 16, 13, look["muted"])
    canvas.text(ends[1], plot.right, rect.bottom - 16, 13, look["muted"], align="right")
    x = plot.x
    for label, colour, points in series:
        canvas.box(Rect(x, rect.y + 20, 14, 4), colour, 2)
        canvas.text(label, x + 20, rect.y + 22, 14, look["muted"], most=plot.right - x - 20)
        x += 40 + canvas.measure(label, 14)
        if not points:
            continue
        points = [*points[: -1 : len(points) // MOST_POINTS + 1], points[-1]]
        scaled = (
            [y for _, _, others in series for _, y in others]
            if one_scale
            else [y for _, y in points]
        )
        points = points if len(points) > 1 else [(0, points[0][1]), (1, points[0][1])]
        widest, highest = max(x for x, _ in points) or 1, max(1, *scaled)
        places = [
            (plot.x + plot.w * x / widest, plot.bottom - plot.h * max(y, 0) / highest)
            for x, y in points
        ]
        for start, end in pairwise(places):
            canvas.line(start, end, colour, 2.2)
        canvas.box(Rect(*places[-1], 0, 0).grown(4), colour, 4)

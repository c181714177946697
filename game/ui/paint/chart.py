"""A small line chart."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from game.ui.paint.canvas import Canvas
from game.ui.paint.drawings import paint_glass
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
    axis: Callable[[int], str] | None = None,
) -> None:
    """Paint a line chart, in which each series is scaled from 0 to its own highest value.

    If `axis` is given, it turns values into labels. All series then share one scale, which covers
    only the range of their values.
    """
    paint_glass(canvas, look, rect)
    margin = 78 if axis else 18
    plot = Rect(rect.x + margin, rect.y + 48, rect.w - 18 - margin, rect.h - 84)
    every = [y for _, _, points in series for _, y in points] or [0]
    spare = (max(every) - min(every)) / 10
    lowest = max(0, math.floor(min(every) - spare)) if axis else 0
    span = 3 * max(1, math.ceil((max(every) + spare - lowest) / 3)) if axis else 0
    for step in range(4):
        y = plot.bottom - plot.h * step / 3
        canvas.box(Rect(plot.x, y, plot.w, 1), faded(look["edge"], 0.6))
        if axis and any(every):
            text = axis(round(lowest + span * step / 3))
            canvas.text(
                text, plot.x - 8, y, 13, look["muted"], align="right", max_width=margin - 14
            )
    canvas.text(ends[0], plot.x, rect.bottom - 16, 13, look["muted"])
    canvas.text(ends[1], plot.right, rect.bottom - 16, 13, look["muted"], align="right")
    x = plot.x
    for label, colour, points in series:
        canvas.box(Rect(x, rect.y + 20, 14, 4), colour, 2)
        canvas.text(label, x + 20, rect.y + 22, 14, look["muted"], max_width=plot.right - x - 20)
        x += 40 + canvas.measure(label, 14)
        if not points:
            continue
        points = [*points[: -1 : len(points) // MOST_POINTS + 1], points[-1]]
        points = points if len(points) > 1 else [(0, points[0][1]), (1, points[0][1])]
        widest = max(x for x, _ in points) or 1
        highest = span or max(1, *(y for _, y in points))
        places = [
            (plot.x + plot.w * x / widest, plot.bottom - plot.h * max(y - lowest, 0) / highest)
            for x, y in points
        ]
        for start, end in pairwise(places):
            canvas.line(start, end, colour, 2.2)
        canvas.box(Rect(*places[-1], 0, 0).grown(4), colour, 4)

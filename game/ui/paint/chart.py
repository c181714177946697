"""A small line chart, with round values on its axes."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from game.rules.timing import TICKS_PER_SECOND
from game.ui.paint.canvas import Canvas
from game.ui.paint.drawings import paint_glass
from game.ui.paint.look import Look, Rgba, faded
from game.ui.paint.rect import Rect
from game.wording.words import clock_text

Series = tuple[str, Rgba, Sequence[tuple[float, float]]]
"""A label, a colour and (x, y) points."""

MOST_POINTS = 160


class Axis(NamedTuple):
    strides: Sequence[float]  # the round distances that may lie between its marks, smallest first
    text_of: Callable[[float], str]
    starts_at_zero: bool = True


_ROUND_COUNTS = [factor * 10**power for power in range(19) for factor in (1, 2, 5)]
_ROUND_SECONDS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 86_400)
COUNT = Axis(_ROUND_COUNTS, lambda count: f"{count:,.0f}")
TIME = Axis(
    [seconds * TICKS_PER_SECOND for seconds in _ROUND_SECONDS],
    lambda ticks: clock_text(round(ticks), hundredths=False),
)


def marks_for(axis: Axis, values: Sequence[float], most: int) -> list[float]:
    """Return up to `most` round values, evenly spaced, that span all of `values`."""
    low = min(values, default=0)
    low = min(low, 0) if axis.starts_at_zero else low
    high = max(values, default=0)
    for stride in axis.strides:
        first = math.floor(low / stride)
        last = max(math.ceil(high / stride), first + 1)
        if last - first < most:
            return [stride * index for index in range(first, last + 1)]
    return [low, high]


def paint_chart(
    canvas: Canvas, look: Look, rect: Rect, series: Sequence[Series], across: Axis, up: Axis
) -> None:
    """Paint lines that share both of their axes."""
    paint_glass(canvas, look, rect)
    points = [point for _, _, its_points in series for point in its_points]
    ys = marks_for(up, [y for _, y in points], most=6 if rect.h > 220 else 4)
    margin = 24 + max(canvas.measure(up.text_of(y), 13) for y in ys)
    plot = rect.inset(margin, 50, 30, 36)
    xs = marks_for(across, [x for x, _ in points], most=max(3, int(plot.w // 80)))

    def place(x: float, y: float) -> tuple[float, float]:
        return (
            plot.x + plot.w * (x - xs[0]) / (xs[-1] - xs[0]),
            plot.bottom - plot.h * (y - ys[0]) / (ys[-1] - ys[0]),
        )

    for y in ys:
        level = place(xs[0], y)[1]
        canvas.box(Rect(plot.x, level, plot.w, 1), faded(look["edge"], 0.6))
        canvas.text(up.text_of(y), plot.x - 10, level, 13, look["muted"], align="right")
    for x in xs:
        middle = place(x, ys[0])[0]
        canvas.text(across.text_of(x), middle, rect.bottom - 18, 13, look["muted"], align="centre")
    _paint_key(canvas, look, rect.inset(18, 10, 18, 0).head(24), series)
    for _, colour, its_points in reversed(series):
        if its_points:
            thinned = [*its_points[: -1 : len(its_points) // MOST_POINTS + 1], its_points[-1]]
            places = [place(x, y) for x, y in thinned]
            for start, end in pairwise(places):
                canvas.line(start, end, colour, 2.2)
            canvas.box(Rect(*places[-1], 0, 0).grown(4), colour, 4)


def _paint_key(canvas: Canvas, look: Look, rect: Rect, series: Sequence[Series]) -> None:
    x = rect.x
    for label, colour, _ in series:
        canvas.box(Rect(x, rect.cy - 2, 14, 4), colour, 2)
        canvas.text(label, x + 20, rect.cy, 14, look["muted"], max_width=rect.right - x - 20)
        x += 40 + canvas.measure(label, 14)

"""The pictures of a whole game: its accuracy, and the graph of how clean its stack was."""

import math
from collections.abc import Sequence
from itertools import pairwise

from game.base.language import tr
from game.features.coach.verdict import MISTAKE, Graded
from game.ui.paint.canvas import Canvas
from game.ui.paint.chart import MOST_POINTS
from game.ui.paint.drawings import paint_glass
from game.ui.paint.look import Look, faded, ink_on, mixed
from game.ui.paint.rect import Rect
from game.wording.words import clock_text

SEGMENTS = 44
LEAST_GRAPH_HEIGHT = 110


def paint_accuracy(canvas: Canvas, look: Look, rect: Rect, accuracy: float, caption: str) -> None:
    radius = rect.w / 2 - 6
    for index in range(SEGMENTS):
        angle = math.tau * (index + 0.5) / SEGMENTS
        part = index / SEGMENTS
        colour = mixed(look["cyan"], look["good"], part) if 100 * part < accuracy else look["edge"]
        at = rect.cx + radius * math.sin(angle), rect.cy - radius * math.cos(angle)
        canvas.loose_cell(*at, radius * 0.13, colour, angle)
    text = f"{accuracy:.0f}%"
    canvas.text(
        text,
        rect.cx,
        rect.cy - radius * 0.1,
        radius * 0.62,
        look["text"],
        bold=True,
        align="centre",
        max_width=1.5 * radius,
    )
    canvas.label(
        caption, rect.cx, rect.cy + radius * 0.4, 13, look["muted"], "centre", 1.4 * radius
    )


def plot_of(rect: Rect) -> Rect:
    return Rect(rect.x + 62, rect.y + 44, rect.w - 84, rect.h - 76)


def paint_graph(
    canvas: Canvas,
    look: Look,
    rect: Rect,
    blocks: Sequence[Graded],
    total: int,
    marked: Sequence[Graded],
    chosen: Graded,
) -> None:
    plot = plot_of(rect)

    def at(block: Graded) -> tuple[float, float]:
        part = (block.number - 1) / max(total - 1, 1)
        return plot.x + plot.w * part, plot.bottom - plot.h * block.cleanness / 100

    paint_glass(canvas, look, rect, 12)
    canvas.label(
        tr("How clean the stack was"),
        rect.x + 18,
        rect.y + 22,
        13,
        look["muted"],
        max_width=rect.w - 36,
    )
    for text, y in ((tr("Clean"), plot.y), (tr("Risky"), plot.bottom)):
        canvas.box(Rect(plot.x, y, plot.w, 1), faded(look["edge"], 0.6))
        canvas.text(text, plot.x - 10, y, 13, look["muted"], align="right", max_width=48)
    points = [at(block) for block in [*blocks[: -1 : len(blocks) // MOST_POINTS + 1], blocks[-1]]]
    for earlier, later in pairwise(blocks):
        if later.turn.round != earlier.turn.round:
            canvas.box(Rect(at(later)[0], plot.y, 1, plot.h), look["edge"])
    for start, end in pairwise(points):
        under = Rect(start[0], max(start[1], end[1]), end[0] - start[0], 0)
        canvas.fade(
            under._replace(h=plot.bottom - under.y),
            faded(look["cyan"], 0.25),
            faded(look["cyan"], 0),
        )
        canvas.line(start, end, look["cyan"], 2)
    x = at(chosen)[0]
    canvas.line((x, plot.y - 8), (x, plot.bottom), look["text"], 1.5)
    when = clock_text(chosen.turn.tick, hundredths=False)
    canvas.text(when, x, rect.bottom - 16, 13, look["muted"], align="centre")
    for block in [each for each in blocks if each.verdict.loss >= MISTAKE][:MOST_POINTS]:
        canvas.box(Rect(*at(block), 0, 0).grown(3.5), look["accent"], 5)
    for rank, block in reversed(list(enumerate(marked, start=1))):
        paint_rank(canvas, look, at(block), rank)


def paint_rank(canvas: Canvas, look: Look, at: tuple[float, float], rank: int) -> None:
    canvas.box(Rect(*at, 0, 0).grown(11), look["bad"], 11)
    canvas.text(str(rank), *at, 15, ink_on(look["bad"]), bold=True, align="centre")

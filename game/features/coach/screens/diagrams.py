"""The pictures of a review: a move on its board, the accuracy, and the graph of the game."""

import math
from collections.abc import Sequence
from itertools import pairwise

from game.base.language import tr
from game.components.common import Offsets
from game.engine.bot.view import rules_from
from game.features.coach.reasons import cells_of
from game.features.coach.review import Graded
from game.rules.geometry import bounds
from game.ui.paint.canvas import Canvas
from game.ui.paint.chart import MOST_POINTS
from game.ui.paint.drawings import paint_glass
from game.ui.paint.look import Look, Rgba, faded, ink_on, mixed
from game.ui.paint.rect import Rect
from game.wording.words import clock_text

SEGMENTS = 44


def paint_move(canvas: Canvas, look: Look, area: Rect, block: Graded) -> None:
    """Paint the move on the board as it was, with the blocks that the player could see."""
    view = block.turn.view
    rules = rules_from(block.turn.view.rules_json)
    rows = max(rules.height, len(view.rows) + 2)
    side = (
        max(1, int(min((area.w - 12) / rules.width, (area.h - 62) / rows) * canvas.scale))
        / canvas.scale
    )
    frame = area.centred(max(side * rules.width + 12, min(area.w, 200)), side * rows + 62)
    canvas.box(
        frame, faded(look["field"], 0.94), 9, look["frame"], 2, lit_from_below=look.theme.glow
    )
    origin = canvas.whole(frame.cx - side * rules.width / 2), canvas.whole(frame.bottom - 6)
    _paint_stack(canvas, look, view.rows, origin, side)
    _paint_queue(canvas, look, Rect(frame.x + 8, frame.y + 6, frame.w - 16, 46), block)
    better = block.verdict.better if block.verdict.grade != "best" else None
    marks = [(cells_of(view, block.turn.move), tr("Yours"), look["bad" if better else "good"])]
    marks += [(cells_of(view, better), tr("Better"), look["good"])] if better else []
    for cells, _, colour in marks:
        _paint_outline(canvas, cells, origin, side, colour)
    taken = None
    top = max(len(view.rows), *(y + 1 for cells, _, _ in marks for _, y in cells))
    for cells, text, colour in marks:
        left, _, right, high = bounds(cells)
        x = origin[0] + side * (left + right + 1) / 2
        width = canvas.measure(text, 15, True) + 22
        tag = Rect(
            max(frame.x + 4, min(x - width / 2, frame.right - 4 - width)),
            max(frame.y + 84, origin[1] - side * top - 36),
            width,
            24,
        )
        if taken and tag.x < taken.right and taken.x < tag.right:
            tag = tag._replace(y=tag.y - 28)
        canvas.line((x, tag.bottom), (x, origin[1] - side * (high + 1)), faded(colour, 0.7), 1.5)
        canvas.box(taken := tag, colour, 12)
        canvas.text(text, tag.cx, tag.cy, 15, ink_on(colour), bold=True, align="centre")


def paint_close_up(canvas: Canvas, look: Look, rect: Rect, block: Graded) -> None:
    """Paint the cells around the move that was played."""
    view = block.turn.view
    cells = cells_of(block.turn.view, block.turn.move)
    left, _, right, high = bounds(cells)
    width = rules_from(view.rules_json).width
    side = canvas.whole((rect.w - 8) / 6)
    first = max(0, min((left + right) // 2 - 2, width - 6))
    lowest = max(0, high - 4)
    canvas.box(rect, look["field"], 8)
    origin = rect.x + 4, rect.bottom - 4
    _paint_stack(
        canvas,
        look,
        [row >> first & 0b111111 for row in view.rows[lowest : lowest + 6]],
        origin,
        side,
    )
    for x, y in cells:
        if 0 <= x - first < 6 and y >= lowest:
            canvas.cell(
                _cell(origin, side, x - first, y - lowest), look["bad"], "soft", look["bad"]
            )


def _cell(origin: tuple[float, float], side: float, x: int, y: int) -> Rect:
    return Rect(origin[0] + side * x, origin[1] - side * (y + 1), side, side)


def _paint_stack(
    canvas: Canvas, look: Look, rows: Sequence[int], origin: tuple[float, float], side: float
) -> None:
    colour = mixed(look["garbage"], look["blue"], 0.3)
    for y, row in enumerate(rows):
        for x in range(row.bit_length()):
            if row >> x & 1:
                canvas.cell(_cell(origin, side, x, y), colour, look.theme.cells, look["outline"])


def _paint_queue(canvas: Canvas, look: Look, area: Rect, block: Graded) -> None:
    view = block.turn.view
    rules = rules_from(block.turn.view.rules_json)
    shown = [(tr("Hold"), view.held), (tr("Now"), view.shape)]
    shown += [("" if index else tr("Next"), shape) for index, shape in enumerate(view.previews[:3])]
    for (label, shape), slot in zip(shown, area.columns(5, 2), strict=False):
        if shape:
            canvas.label(label, slot.cx, slot.y + 8, 11, look["muted"], "centre", slot.w)
            left, low, right, high = bounds(shape.states[0])
            side = canvas.whole(min(slot.w / max(4.4, right - left + 1), 26 / (high - low + 1)))
            origin = (
                slot.cx - side * (right - left + 1) / 2,
                slot.y + 32 + side * (high - low + 1) / 2,
            )
            colour = look[
                rules.blocks[shape.name].colour if shape.name in rules.blocks else "block"
            ]
            for x, y in shape.states[0]:
                canvas.cell(_cell(origin, side, x - left, y - low), colour, "soft", colour)


def _paint_outline(
    canvas: Canvas, cells: Offsets, origin: tuple[float, float], side: float, colour: Rgba
) -> None:
    for x, y in cells:
        r = _cell(origin, side, x, y)
        canvas.box(r.grown(-side * 0.14), faded(colour, 0.45), side / 8)
        edges = {
            (x - 1, y): ((r.x, r.y), (r.x, r.bottom)),
            (x + 1, y): ((r.right, r.y), (r.right, r.bottom)),
            (x, y + 1): ((r.x, r.y), (r.right, r.y)),
            (x, y - 1): ((r.x, r.bottom), (r.right, r.bottom)),
        }
        for beyond, ends in edges.items():
            if beyond not in cells:
                canvas.line(*ends, colour, 2.5)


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
        return plot.x + plot.w * (block.number - 1) / max(
            total - 1, 1
        ), plot.bottom - plot.h * block.quality / 100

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
    for block in [each for each in blocks if each.verdict.is_flawed][:MOST_POINTS]:
        canvas.box(Rect(*at(block), 0, 0).grown(4.5), look["accent"], 5)
    for rank, block in reversed(list(enumerate(marked, start=1))):
        paint_rank(canvas, look, at(block), rank)


def paint_rank(canvas: Canvas, look: Look, at: tuple[float, float], rank: int) -> None:
    canvas.box(Rect(*at, 0, 0).grown(11), look["bad"], 11)
    canvas.text(str(rank), *at, 15, ink_on(look["bad"]), bold=True, align="centre")

"""Paints the gutter on the left of a board: progress towards the goal, and waiting garbage."""

from functools import partial

from game.components.board import Exchange, Garbage
from game.components.scene import Appearance
from game.rules.attack import rows_due
from game.rules.ruleset import Rules
from game.ui.paint import lights
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look, faded, ink_on
from game.ui.paint.rect import Rect
from game.ui.view.frame import BoardPainter, ShownBoard
from game.ui.view.layout import BoardLayout, gutter

SEGMENTS = 40


class MeterPainter(BoardPainter):
    def paint(self, board: ShownBoard) -> None:
        canvas = board.canvas
        place = board.place
        sim = board.sim
        if (progress := board.one(Appearance).progress) is not None:
            lit = round(progress * SEGMENTS)
            paint = partial(_paint_progress, canvas, board.look, place, lit)
            canvas.keep((board.seat, "progress"), (place, lit), paint)
        elif not board.scene.runner.rules.is_solo:
            canvas.box(gutter(place), board.look.glass, gutter(place).w / 2)
        if waiting := sim.one(Garbage).waiting:
            due = rows_due(sim.one(Rules).attack, sum(waiting), sim.one(Exchange).arrivals, sim.now)
            has_tags = bool(board.placed.station and board.placed.station.style == "duel")
            _paint_garbage(canvas, board.look, place, waiting, due, tags=has_tags)


def _paint_progress(canvas: Canvas, look: Look, place: BoardLayout, lit: int) -> None:
    """Paint the progress meter, with `lit` of its SEGMENTS lit."""
    track = gutter(place).centred(6 * place.k, place.field.h)
    pitch = track.h / SEGMENTS
    for index in range(SEGMENTS):
        colour = look["frame"] if index < lit else faded(look["muted"], 0.28)
        canvas.box(
            Rect(track.x, track.bottom - pitch * (index + 0.87), track.w, pitch * 0.74), colour, 2
        )
    if lit and look.theme.glow:
        top = track.cx, track.bottom - pitch * (lit - 0.5)
        lights.light(canvas, lights.around(top, 26), faded(look["frame"], 0.6))


def _paint_garbage(
    canvas: Canvas, look: Look, place: BoardLayout, attacks: list[int], due_rows: int, *, tags: bool
) -> None:
    """Paint the waiting garbage in the gutter.

    Red rows rise after the next block that clears nothing, and amber rows wait for longer. Each
    attack shows its number of rows: on a tag beside the gutter if `tags` is true, or else in the
    gutter.
    """
    track = gutter(place)
    cell = place.cell
    k = place.k
    board_rows = round(track.h / cell)
    row = 0
    tag_top = track.bottom + 99
    for rows in attacks:
        if row >= board_rows:
            break
        colour = look["bad" if row < due_rows else "accent"]
        for y in range(row, min(row + rows, board_rows)):
            segment = Rect(
                track.x + k, track.bottom - (y + 1) * cell + 1, track.w - 2 * k, cell - 2
            )
            canvas.box(segment, look["bad" if y < due_rows else "accent"], 3 * k)
        middle = track.bottom - cell * (row + min(rows, board_rows - row) / 2)
        if tags and middle + 16 * k <= tag_top and middle > place.columns.y + 116 * k:
            tag = Rect(track.x - 38 * k, middle - 16 * k, 32 * k, 32 * k)
            canvas.line((tag.right - 4, middle), (track.x - 2, middle), colour, 5 * k)
            canvas.box(tag, colour, 9 * k)
            canvas.text(
                str(rows),
                tag.cx,
                middle,
                21 * k,
                ink_on(colour),
                bold=True,
                align="centre",
                max_width=tag.w,
            )
            tag_top = tag.y
        elif not tags and rows:
            lowest = track.bottom - cell * (row + 0.5)
            canvas.text(
                str(rows), track.cx, lowest, 15 * k, ink_on(colour), bold=True, align="centre"
            )
        row += rows

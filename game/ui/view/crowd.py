"""The other boards of a royale, in miniature on both sides of the player's."""

import math
import re
from functools import partial

from game.board.simulation import Simulation
from game.bot.view import row_bits
from game.components.board import Board, Occupancy
from game.components.match import Standing, Target
from game.match.runner import Runner
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look, faded, mixed
from game.ui.paint.rect import Rect

GAP = 4


def mini_places(count: int, areas: list[Rect], size: tuple[int, int], scale: float) -> list[Rect]:
    """The largest boards, in whole pixels to a cell, of which this many fit in the areas."""
    each, area = math.ceil(count / len(areas)), areas[0]

    def cell_for(columns: int) -> float:
        rows = math.ceil(each / columns)
        return min((area.w / columns - GAP) / size[0], (area.h / rows - GAP) / size[1], 12)

    columns = max(range(1, each + 1), key=cell_for)
    cell = cell_for(columns)
    cell = int(cell * scale) / scale if cell * scale >= 2 else max(cell, 0.05)
    rows = math.ceil(each / columns)
    places = []
    for area in areas:
        across = min(area.w / columns, cell * size[0] + 4 * GAP)
        down = min(area.h / rows, cell * size[1] + 4 * GAP)
        grid = area.centred(across * columns, down * rows)
        for index in range(each):
            row, column = divmod(index, columns)
            x, y = grid.x + column * across + GAP / 2, grid.y + row * down + GAP / 2
            places.append(
                Rect(
                    round(x * scale) / scale,
                    round(y * scale) / scale,
                    cell * size[0],
                    cell * size[1],
                )
            )
    return places[:count]


def paint_crowd(canvas: Canvas, look: Look, runner: Runner, places: list[Rect]) -> None:
    """All the boards in one instanced call; then, on those that are out, their placings."""
    out, aimed_at = {}, runner.of_seat(0, Target).seat
    for seat, rect in enumerate(places, start=1):
        if (place := runner.of_seat(seat, Standing).place) > 1:
            out[seat] = place
            canvas.keep(("mini", seat), rect, partial(canvas.flat, rect, faded(look["panel"], 0.5)))
            continue
        aims_at_you = runner.of_seat(seat, Target).seat == 0
        edge = "accent" if seat == aimed_at else "bad" if aims_at_you else ""
        sim = runner.boards[seat].sim
        state = rect, edge, sim.one(Occupancy).edition, id(sim)
        canvas.keep(("mini", seat), state, partial(_paint_mini, canvas, look, sim, rect, edge))
    ink = faded(look["muted"], 0.5)
    for index, place in out.items():
        rect = places[index - 1]
        canvas.text(str(place), rect.cx, rect.cy, min(rect.w / 2, 18), ink, align="centre")


def _paint_mini(canvas: Canvas, look: Look, sim: Simulation, rect: Rect, edge: str) -> None:
    board, rows = sim.one(Board), row_bits(sim.one(Occupancy))
    if edge:
        canvas.flat(rect.grown(2), look[edge])
    canvas.flat(rect, look["panel"])
    colour = mixed(look["blue"], look["bad"], (len(rows) / board.height - 0.5) * 3)
    cell = rect.w / board.width
    # A run of cells is one quad: a few thousand in all, where single cells would be far more.
    for y, row in enumerate(rows[: board.height]):
        top = rect.bottom - (y + 1) * cell
        for run in re.finditer("1+", f"{row:b}"[::-1]):
            canvas.flat(Rect(rect.x + run.start() * cell, top, len(run[0]) * cell, cell), colour)

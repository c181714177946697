"""The boxes, figures and meters on either side of a board."""

from game.board.simulation import Simulation
from game.components.board import Garbage, Stats
from game.components.cell import Rubble
from game.ecs.world import each
from game.language import tr
from game.rules.goal import Goal
from game.rules.ruleset import Rules
from game.rules.timing import ticks
from game.ui.labels import clock_text, pace_text
from game.ui.paint.canvas import Align, Canvas
from game.ui.paint.look import Look, faded
from game.ui.paint.rect import Rect
from game.ui.view.layout import BoardLayout, hold_box, next_box

MOST_READOUTS = 4


def paint_boxes(canvas: Canvas, look: Look, place: BoardLayout, rules: Rules) -> None:
    boxes = []
    if "hold" in rules.actions:
        boxes.append((hold_box(place), tr("Hold")))
    if rules.previews:
        boxes.append((next_box(place, rules.previews), tr("Next")))
    for box, heading in boxes:
        k = place.k
        canvas.box(box, look["panel"], 10 * k)
        canvas.text(
            heading.upper(), box.x + 14 * k, box.y + 19 * k, 14 * k, look["muted"], bold=True
        )


def paint_figures(
    canvas: Canvas, look: Look, place: BoardLayout, sim: Simulation, note: str, versus: bool
) -> None:
    """`note` goes under the score."""
    stats, rules, goal = sim.one(Stats), sim.one(Rules), sim.one(Goal)
    k, bottom, most = place.k, place.columns.bottom, 150 * place.k
    left, right = place.columns.x - 19 * k, place.columns.right + 30 * k

    def figure(label: str, value: str, x: float, up: float, align: Align, size: float = 34) -> None:
        y = bottom - up * k
        canvas.text(label.upper(), x, y, 14 * k, look["muted"], bold=True, align=align, most=most)
        canvas.text(
            value,
            x,
            y + (size / 2 + 11) * k,
            size * k,
            look["text"],
            bold=True,
            align=align,
            most=most,
        )

    time_left = max(0, ticks(goal.time_limit_ms) - stats.ticks)
    rows = [
        (tr("Time"), clock_text(time_left if goal.time_limit_ms else stats.ticks)),
        (tr("Lines"), f"{stats.lines} / {goal.goal_rows}" if goal.goal_rows else str(stats.lines)),
    ]
    if rules.last_level > rules.first_level:
        rows.append(
            (
                tr("Level"),
                f"{stats.level} / {goal.goal_level}" if goal.goal_level else str(stats.level),
            )
        )
    for index, (label, value) in enumerate(rows):
        figure(label, value, left, 52 + 68 * index, "right")

    if versus:
        figure(tr("Attack"), str(stats.attack), right, 188, "left", 44)
    else:
        figure(tr("Score"), f"{stats.score:,}", right, 188, "left", 44)
    canvas.text(note, right, bottom - 120 * k, 15 * k, look["muted"], most=most)
    figure(tr("Blocks / s"), pace_text(stats.blocks, stats.ticks), right, 52, "left")
    if stats.grade:
        figure(tr("Grade"), stats.grade, right, 280, "left", 56)


def paint_readouts(
    canvas: Canvas, look: Look, place: BoardLayout, readouts: dict[str, str]
) -> None:
    k, most = place.k, 160 * place.k
    x = place.columns.x - 19 * k
    for index, (label, value) in enumerate(list(readouts.items())[:MOST_READOUTS][::-1]):
        y, text = place.columns.bottom - (222 + 26 * index) * k, str(value)
        width = min(canvas.measure(text, 19 * k, True) + 1, most * 0.6)
        canvas.text(text, x, y, 19 * k, look["accent"], bold=True, align="right", most=width)
        name, room = tr(str(label)).upper(), most - width - 8 * k
        canvas.text(
            name, x - width - 8 * k, y, 14 * k, look["muted"], bold=True, align="right", most=room
        )


def paint_meters(canvas: Canvas, look: Look, place: BoardLayout, sim: Simulation) -> None:
    """The goal on the right of the board, and waiting garbage on its left."""
    frame, k = place.frame, place.k
    if (part := progress(sim)) is not None:
        track = Rect(frame.right + 8 * k, frame.y, 6 * k, frame.h)
        canvas.box(track, faded(look["edge"], 0.35), 3)
        if height := round(track.h * min(1, part)):
            canvas.box(Rect(track.x, track.bottom - height, track.w, height), look["accent"], 3)
    y = place.field.bottom
    for rows in sim.one(Garbage).waiting:
        if (tall := min(rows * place.cell, y - place.field.y)) <= 2:
            break
        y -= tall
        canvas.box(Rect(frame.x - 11 * k, y + 1, 7 * k, tall - 2), look["bad"], 3)


def progress(sim: Simulation) -> float | None:
    stats, goal = sim.one(Stats), sim.one(Goal)
    sim.world.enter()
    return goal.progress(stats, sim.one(Rules).width, len(each(Rubble)) if goal.goal_dig else 0)

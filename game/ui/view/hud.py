"""Paints the boxes, figures and meters around a board."""

from game.components.scene import Figure
from game.language import tr
from game.rules.ruleset import Rules
from game.ui.paint.canvas import Align, Canvas
from game.ui.paint.look import Look, faded
from game.ui.paint.rect import Rect
from game.ui.view.layout import BoardLayout, hold_box, next_box

SPOTS = ("name", "left", "main", "note", "pace", "grade", "readout")
_ON_THE_RIGHT = {"main": (188, 44), "pace": (52, 34), "grade": (280, 56)}  # how far up, how large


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


def paint_figures(canvas: Canvas, look: Look, place: BoardLayout, figures: list[Figure]) -> None:
    k, columns, most = place.k, place.columns, 150 * place.k
    left, right = columns.x - 19 * k, columns.right + 30 * k

    def labelled(figure: Figure, x: float, align: Align, up: float, size: float) -> None:
        y, label = columns.bottom - up * k, figure.label.upper()
        canvas.text(label, x, y, 14 * k, look["muted"], bold=True, align=align, most=most)
        y += (size / 2 + 11) * k
        canvas.text(figure.text, x, y, size * k, look["text"], bold=True, align=align, most=most)

    for row, figure in enumerate(figure for figure in figures if figure.spot == "left"):
        labelled(figure, left, "right", 52 + 68 * row, 34)
    for row, figure in enumerate(figure for figure in figures[::-1] if figure.spot == "readout"):
        _paint_readout(canvas, look, figure, left, columns.bottom - (222 + 26 * row) * k, k)
    for figure in figures:
        if figure.spot in _ON_THE_RIGHT:
            labelled(figure, right, "left", *_ON_THE_RIGHT[figure.spot])
        elif figure.spot == "note":
            y = columns.bottom - 120 * k
            canvas.text(figure.text, right, y, 15 * k, look["muted"], most=most)
        elif figure.spot == "name":
            x, y = columns.x - 151 * k, columns.y - 13 * k
            canvas.text(figure.text, x, y, 17 * k, look["accent"], bold=True, most=220 * k)


def paint_caption(canvas: Canvas, look: Look, place: BoardLayout, figures: list[Figure]) -> None:
    """Under a small board: whose it is, and its main figure."""
    frame = place.frame
    for figure in figures:
        is_name = figure.spot == "name"
        text, ink = f"{figure.label} {figure.text}".strip(), look["accent" if is_name else "muted"]
        y = frame.bottom + (20 if is_name else 40)
        canvas.text(text, frame.cx, y, 15, ink, bold=is_name, align="centre", most=frame.w + 10)


def _paint_readout(
    canvas: Canvas, look: Look, figure: Figure, x: float, y: float, k: float
) -> None:
    most = 160 * k
    width = min(canvas.measure(figure.text, 19 * k, True) + 1, most * 0.6)
    canvas.text(figure.text, x, y, 19 * k, look["accent"], bold=True, align="right", most=width)
    x, room = x - width - 8 * k, most - width - 8 * k
    canvas.text(
        figure.label.upper(), x, y, 14 * k, look["muted"], bold=True, align="right", most=room
    )


def paint_meters(
    canvas: Canvas, look: Look, place: BoardLayout, progress: float | None, garbage: list[int]
) -> None:
    """The goal on the right of the board, and waiting garbage on its left."""
    frame, k = place.frame, place.k
    if progress is not None:
        track = Rect(frame.right + 8 * k, frame.y, 6 * k, frame.h)
        canvas.box(track, faded(look["edge"], 0.35), 3)
        if height := round(track.h * progress):
            canvas.box(Rect(track.x, track.bottom - height, track.w, height), look["accent"], 3)

    y = place.field.bottom
    for rows in garbage:
        if (tall := min(rows * place.cell, y - place.field.y)) <= 2:
            break
        y -= tall
        canvas.box(Rect(frame.x - 11 * k, y + 1, 7 * k, tall - 2), look["bad"], 3)


def paint_banner(canvas: Canvas, look: Look, place: BoardLayout, figure: Figure) -> None:
    """Across the board: the countdown, or the verdict."""
    field, text, size = place.field, figure.text, 56 if figure.spot == "count" else 30
    width = max(field.w, 120)
    band = Rect(field.cx - width / 2, field.cy - size, width, 2 * size)
    canvas.box(band, faded(look["background"], 0.86))
    canvas.text(
        text, band.cx, band.cy, size, look["text"], bold=True, align="centre", most=band.w - 20
    )

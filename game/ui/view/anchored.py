"""Paints mods' pictures, cells, bars and labels, on a board or in the lanes beside it."""

from collections.abc import Callable

from game.base.language import tr_content
from game.components.drawing import Anchor
from game.components.sprites import Drawing, Image
from game.ui.paint.canvas import Canvas
from game.ui.paint.drawings import paint_cell
from game.ui.paint.look import WHITE, Look, faded
from game.ui.paint.rect import Rect
from game.ui.paint.textures import Texture
from game.ui.view.layout import BoardLayout

LANE_CELLS = 5
WIDEST_LANE = 12
BAR_CELLS = 0.5
LARGEST_LABEL = 4
MOST_LINES = 12

TextureOf = Callable[[Image], Texture | None]


def lanes_for(drawings: list[Drawing], at_least: tuple[float, float]) -> tuple[float, float]:
    """Return the widths, in cells, that the drawings need to the left and right of the board."""
    needed = dict(zip(("left", "right"), at_least, strict=True))
    for drawing in drawings:
        anchor = drawing.anchor
        if anchor.place in needed:
            usual = 1 if drawing.colour else LANE_CELLS
            reach = max(anchor.x, 0) + (anchor.width if anchor.width > 0 else usual)
            needed[anchor.place] = max(needed[anchor.place], min(reach, WIDEST_LANE))
    return needed["left"], needed["right"]


def paint_picture(canvas: Canvas, place: BoardLayout, drawing: Drawing, texture: Texture) -> None:
    """Paint a picture standing on its anchor. It shrinks if there is too little room above."""
    room = _room(place, drawing.anchor)
    height = min(room.h, room.w * texture.height / texture.width)
    rect = Rect(room.x, room.bottom - height, room.w, height)
    canvas.picture(rect, texture, faded(WHITE, _opacity(drawing)))


def paint_loose_cell(canvas: Canvas, look: Look, place: BoardLayout, drawing: Drawing) -> None:
    """Paint an anchored entity that has a Colour, as one cell."""
    if drawing.colour and (opacity := _opacity(drawing)) > 0:
        anchor = drawing.anchor
        area = _area_of(place, anchor)
        side = min(anchor.width if anchor.width > 0 else 1, WIDEST_LANE) * place.cell
        x = max(0, min(anchor.x * place.cell, area.w - side))
        y = max(0, min(anchor.y * place.cell, area.h - side))
        rect = Rect(area.x + x, area.bottom - y - side, side, side)
        name = drawing.colour.name
        paint_cell(canvas, look, rect, name, faded(look[name], opacity))


def paint_bar_and_label(canvas: Canvas, look: Look, place: BoardLayout, drawing: Drawing) -> None:
    room = _room(place, drawing.anchor)
    opacity = _opacity(drawing)
    bottom = room.bottom
    if bar := drawing.bar:
        bottom -= (height := BAR_CELLS * place.cell)
        track = Rect(room.x, bottom, room.w, height)
        canvas.box(track, faded(look["panel"], opacity), height / 2, faded(look["edge"], opacity))
        if (part := min(bar.percent / 100, 1)) > 0:
            filled = track._replace(w=min(track.w, max(height / 2, track.w * part)))
            canvas.box(filled, faded(look[bar.colour], opacity), height / 2)
    if (label := drawing.label) and label.size > 0:
        pitch = min(label.size, LARGEST_LABEL) * place.cell
        size = 0.8 * pitch
        ink = faded(look[label.colour], opacity)
        paragraphs = tr_content(label.text)[:600].split("\n")
        # Wrap to a narrower width, because `wrap` measures regular text and this text is bold.
        lines = [line for text in paragraphs for line in canvas.wrap(text, size, room.w * 0.94)]
        for row, line in enumerate(reversed(lines[:MOST_LINES])):
            y = bottom - pitch * (row + 0.5)
            canvas.text(line, room.cx, y, size, ink, bold=True, align="centre", max_width=room.w)


def _room(place: BoardLayout, anchor: Anchor) -> Rect:
    """Return the area from the anchor up to the top of its board or lane.

    An anchor that lies outside the board or lane is moved inside.
    """
    area = _area_of(place, anchor)
    cell = place.cell
    x = max(0, min(anchor.x * cell, area.w - cell))
    y = max(0, min(anchor.y * cell, area.h - cell))
    usual = area.w if anchor.place == "board" else LANE_CELLS * cell
    width = min(anchor.width * cell if anchor.width > 0 else usual, area.w - x)
    return Rect(area.x + x, area.y, max(width, 1), max(area.h - y, 1))


def _area_of(place: BoardLayout, anchor: Anchor) -> Rect:
    return {"board": place.field, "left": place.lanes[0], "right": place.lanes[1]}[anchor.place]


def _opacity(drawing: Drawing) -> float:
    return drawing.opacity.percent / 100 if drawing.opacity else 1

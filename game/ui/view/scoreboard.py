"""Who is playing a match, and how its rounds stand."""

from game.base.language import tr
from game.ui.paint.canvas import Align, Canvas
from game.ui.paint.drawings import paint_drawing
from game.ui.paint.look import Look, Rgba, faded, mixed
from game.ui.paint.rect import Rect
from game.ui.view.arrangement import Station
from game.ui.view.frame import Name

TEAM_COLOURS = ("cyan", "red")
_EMBLEMS = ("IIII", "ZZ./.ZZ")


def nameplate_top(station: Station) -> float:
    return station.place.columns.y - 74 - station.spare_rows * station.place.cell


def paint_nameplate(canvas: Canvas, look: Look, station: Station, name: Name, most: float) -> None:
    """At the outer end of the board, clear of a block that pokes out above it."""
    frame, is_right = station.place.columns, station.mirrored
    colour, emblem = look[TEAM_COLOURS[is_right]], _EMBLEMS[is_right]
    badge = Rect(frame.right - 46 if is_right else frame.x, nameplate_top(station), 46, 46)
    canvas.box(badge, mixed(look["field"], colour, 0.22), 11, colour, 2)
    across, down = len(emblem.split("/")[0]), emblem.count("/") + 1
    paint_drawing(canvas, look, emblem, badge.cx - 4.5 * across, badge.cy - 4.5 * down, 9)
    align: Align = "right" if is_right else "left"
    x, y = badge.x - 12 if is_right else badge.right + 12, badge.cy - 9 * bool(name.detail)
    canvas.text(name.text, x, y, 25, look["text"], bold=True, align=align, most=most)
    canvas.text(name.detail, x, y + 24, 15, look["muted"], align=align, most=most)


def paint_scoreboard(
    canvas: Canvas, look: Look, rect: Rect, wins: tuple[int, int], needed: int, number: int
) -> None:
    """All but the clock. With no wins `needed`, it has no pips."""
    canvas.box(
        rect if needed else rect.centred(120, rect.h),
        look.glass,
        rect.h / 2,
        faded(look["edge"], 0.7),
    )
    text = tr("Round {number}", number=number)
    canvas.label(text, rect.cx, rect.bottom - 13, 12, look["muted"], "centre", 84)
    for team, way in enumerate((-1, 1)):
        start = rect.cx + way * 46, rect.cy
        paint_pips(canvas, start, way, look[TEAM_COLOURS[team]], wins[team], needed)


def paint_pips(
    canvas: Canvas, start: tuple[float, float], way: int, colour: Rgba, won: int, needed: int
) -> None:
    """Leftwards or rightwards from the start, and filled from their far end."""
    pitch = min(24, 72 / max(needed, 1))
    for index in range(needed):
        pip = Rect(start[0] + way * pitch * (needed - index - 0.5), start[1], 0, 0).grown(
            pitch * 0.38
        )
        if index < won:
            canvas.cell(pip, colour, "soft", colour)
        else:
            canvas.box(pip, None, pitch / 6, faded(colour, 0.6), 1.5)

"""Lays out and paints the controls that a ruleset lists in `panel`."""

from collections.abc import Sequence

from game.base.language import tr
from game.components.board import Stats
from game.ui import legend
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look
from game.ui.paint.rect import Rect

WIDTH = 264
GAP = 10
BUTTONS = ("start", "pause", "resume", "restart", "stop")

_HEIGHTS = {
    "next": 132,
    "hold": 132,
    "score": 76,
    "your_score": 84,
    "level": 76,
    "lines": 76,
    "speed": 104,
    "difficulty": 44,
}
_PAIRED = (("level", "score"), ("level", "lines"), ("score", "lines"))


def lay_out(controls: Sequence[str], area: Rect) -> dict[str, Rect]:
    """Place the controls from the top down, and give "keys" the space that is left.

    Buttons and small figures are placed two in a row.
    """
    rows: list[list[str]] = []
    for control in dict.fromkeys(control for control in controls if control != "keys"):
        before = rows[-1][0] if rows and len(rows[-1]) == 1 else ""
        lone_start = before == "start" and sum(name in BUTTONS for name in controls) % 2
        if (before, control) in _PAIRED or (
            before in BUTTONS and control in BUTTONS and not lone_start
        ):
            rows[-1].append(control)
        else:
            rows.append([control])
    heights = [_HEIGHTS.get(row[0], 42) for row in rows]
    squeeze = min(1, (area.h - GAP * len(rows)) / (sum(heights) or 1))
    places: dict[str, Rect] = {}
    y = area.y
    for row, height in zip(rows, heights, strict=True):
        places |= zip(
            row, Rect(area.x, y, area.w, height * squeeze).columns(len(row), GAP), strict=True
        )
        y += height * squeeze + GAP
    if "keys" in controls and area.bottom - y > 60:
        places["keys"] = Rect(area.x, y, area.w, area.bottom - y)
    return places


def paint_panel(
    canvas: Canvas, look: Look, places: dict[str, Rect], stats: Stats, entries: list[legend.Entry]
) -> None:
    """Paint the panel, except for its widgets and its blocks."""
    cards = {
        "next": (tr("Next"), ""),
        "hold": (tr("Hold"), ""),
        "level": (tr("Level"), str(stats.level)),
        "score": (tr("Score"), f"{stats.score:,}"),
        "lines": (tr("Rows"), str(stats.lines)),
        "speed": (tr("Time per row"), ""),
        "your_score": ("", ""),
    }
    for name, (heading, value) in cards.items():
        if rect := places.get(name):
            canvas.box(
                rect,
                look["field" if name in ("next", "hold") else "panel"],
                look.radius,
                look["edge"],
            )
            ink = (
                look["grid"]
                if name in ("next", "hold") and look.theme.grid == "dots"
                else look["muted"]
            )
            canvas.text(
                heading.upper(), rect.x + 14, rect.y + 19, 14, ink, bold=True, max_width=rect.w - 24
            )
            canvas.text(
                value,
                rect.x + 14,
                rect.y + rect.h * 0.65,
                30,
                look["text"],
                bold=True,
                max_width=rect.w - 26,
            )
    if rect := places.get("your_score"):
        sentence = tr("Your score is {score}", score=stats.score)
        canvas.text(
            sentence,
            rect.cx,
            rect.cy,
            25,
            look["text"],
            bold=True,
            align="centre",
            max_width=rect.w - 24,
        )
    if rect := places.get("keys"):
        card = rect._replace(h=min(rect.h, 48 + 33 * len(entries)))
        canvas.box(card, look["panel"], look.radius, look["edge"])
        canvas.text(tr("Keys").upper(), card.x + 14, card.y + 19, 14, look["muted"], bold=True)
        legend.paint_column(
            canvas, look, entries, Rect(card.x + 14, card.y + 30, card.w - 28, card.h - 43)
        )

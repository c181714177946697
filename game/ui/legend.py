"""The keys in force, drawn as key caps."""

import math
from collections.abc import Mapping, Sequence

from game.base.language import tr
from game.ui.labels import caps
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look
from game.ui.paint.rect import Rect
from game.wording.words import name_of

Entry = tuple[str, str]  # the text on a key cap, and what that key does

_UNLISTED = ("mute", "inspect", "step", "fullscreen")
_ORDER = (
    "left",
    "right",
    "rotate_cw",
    "rotate_ccw",
    "rotate_180",
    "soft_drop",
    "sonic_drop",
    "hard_drop",
)


def entries_for(
    keys: Mapping[str, Sequence[str]], titles: Mapping[str, str], without: Sequence[str] = _UNLISTED
) -> list[Entry]:
    """Return the legend's entries for these keys. `titles` has the titles of mods' actions."""
    order = [
        *(action for action in _ORDER if action in keys),
        *(a for a in keys if a not in _ORDER),
    ]
    entries = {
        action: (caps(keys[action][:2]), name_of(action, titles.get(action, "")))
        for action in order
        if keys[action]
    }
    if "left" in entries and "right" in entries:
        entries["left"] = caps([keys["left"][0], keys["right"][0]], "  "), tr("Move")
        del entries["right"]
    if len(turns := entries.keys() & {"rotate_cw", "rotate_ccw"}) == 1:
        (turn,) = turns
        entries[turn] = entries[turn][0], tr("Turn")
    return [entry for action, entry in entries.items() if action not in without]


def paint_entry(canvas: Canvas, look: Look, entry: Entry, rect: Rect, cap_width: float) -> None:
    cap = Rect(rect.x, rect.y, cap_width, rect.h)
    size = min(15, rect.h * 0.62)
    canvas.box(cap, look["panel"], min(5, look.radius), look["edge"])
    canvas.text(
        entry[0], cap.cx, cap.cy, size - 1, look["text"], align="centre", max_width=cap.w - 8
    )
    canvas.text(
        entry[1], cap.right + 10, cap.cy, size, look["muted"], max_width=rect.w - cap.w - 10
    )


def paint_column(canvas: Canvas, look: Look, entries: Sequence[Entry], area: Rect) -> None:
    """Paint the keys in a column that ends at the bottom of the area."""
    pitch = min(33, area.h / max(len(entries), 1))
    for index, entry in enumerate(entries):
        y = area.bottom - pitch * (len(entries) - index - 0.22)
        paint_entry(canvas, look, entry, Rect(area.x, y, area.w, pitch * 0.78), 74)


def paint_strip(canvas: Canvas, look: Look, entries: Sequence[Entry], area: Rect) -> None:
    """Paint the keys in centred rows, as many as the area has room for."""
    items = []
    for entry in entries:
        cap = max(26, canvas.measure(entry[0], 13) + 14)
        items.append((entry, cap, cap + canvas.measure(entry[1], 14) + 26))
    total = sum(width for _, _, width in items)
    # Rows of about equal length look better than a full row followed by a very short one.
    max_width = min(area.w, total / math.ceil(total / area.w or 1) + 90)
    rows: list[list[tuple[Entry, float, float]]] = [[]]
    for item in items:
        if rows[-1] and sum(width for _, _, width in rows[-1]) + item[2] > max_width:
            rows.append([])
        rows[-1].append(item)
    rows = rows[: max(1, int(area.h // 26))]
    for index, row in enumerate(rows):
        x = area.cx - sum(w for _, _, w in row) / 2 + 8
        y = area.cy - 13 * len(rows) + 26 * index + 2
        for entry, cap, width in row:
            paint_entry(canvas, look, entry, Rect(x, y, width, 22), cap)
            x += width

"""Shows the lines of config.toml that have just been written."""

import contextlib
from difflib import SequenceMatcher
from pathlib import Path
from typing import Literal, NamedTuple

from game.base.language import tr
from game.config.problems import BadInput
from game.config.toml_reader import read_text
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look, faded, ink_on, mixed
from game.ui.paint.rect import Rect

LINES_SHOWN = 3
LINE_HEIGHT = 22
HEADING_HEIGHT = 32
HEIGHT = HEADING_HEIGHT + LINES_SHOWN * LINE_HEIGHT + 10
FRESH_SECONDS = 4


class Line(NamedTuple):
    number: int  # from 1
    text: str
    state: Literal["old", "new", "removed"] = "old"

    @property
    def is_heading(self) -> bool:
        return self.text.startswith("[")


def settings_in(text: str) -> list[Line]:
    """Return the lines that are neither blank nor comments."""
    lines = (Line(number, line.strip()) for number, line in enumerate(text.splitlines(), start=1))
    return [line for line in lines if line.text and not line.text.startswith("#")]


def excerpt(before: str, after: str) -> list[Line]:
    """Return the last line that has changed, under its table's heading and with its neighbours."""
    old = settings_in(before)
    new = settings_in(after)
    matcher = SequenceMatcher(None, [line.text for line in old], [line.text for line in new])
    lines: list[Line] = []
    for change, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        if change == "delete":
            lines += [line._replace(state="removed") for line in old[old_from:old_to]]
        state: Literal["old", "new"] = "old" if change == "equal" else "new"
        lines += [line._replace(state=state) for line in new[new_from:new_to]]
    changed = [index for index, line in enumerate(lines) if line.state != "old"]
    if not changed:
        return []
    heading = max(
        (i for i, line in enumerate(lines[: changed[-1] + 1]) if line.is_heading), default=0
    )
    table = lines[heading + 1 : changed[-1] + 1]
    return [lines[heading], *table[1 - LINES_SHOWN :]]


class FileView:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._text = self._read()
        self._changed_at: float | None = None
        self.lines: list[Line] = []

    def _read(self) -> str:
        with contextlib.suppress(BadInput):  # A notice already says why it cannot be read.
            return read_text(self._path)
        return ""

    def look_again(self, seconds: float) -> None:
        text = self._read()
        if lines := excerpt(self._text, text):
            self.lines = lines
            self._changed_at = seconds
        self._text = text

    def paint(
        self, canvas: Canvas, look: Look, rect: Rect, seconds: float, *, is_sound: bool
    ) -> None:
        """A file that has a mistake, or could not be written, is not `is_sound`."""
        canvas.box(rect, mixed(look["panel"], ink_on(look["text"]), 0.7), 10, look["edge"])
        heading = rect.head(HEADING_HEIGHT).inset(14, 0, 14, 0)
        canvas.box(Rect(rect.x, heading.bottom, rect.w, 1), look["edge"])
        canvas.text(self._path.name, heading.x, heading.cy, 15, look["text"], bold=True)
        is_fresh = self._changed_at is not None and seconds - self._changed_at < FRESH_SECONDS
        if is_fresh and is_sound:
            text = f"✓ {tr('Written just now')}"
            canvas.text(text, heading.right, heading.cy, 14, look["good"], align="right")
        body = rect.inset(1, HEADING_HEIGHT + 5, 1, 5)
        if not self.lines:
            text = tr("Each change is written to this file at once.")
            ink = look["muted"]
            canvas.text(text, body.cx, body.cy, 15, ink, align="centre", max_width=body.w - 24)
        for index, line in enumerate(self.lines):
            _paint_line(canvas, look, line, body.row(index, LINE_HEIGHT, 0))


def _paint_line(canvas: Canvas, look: Look, line: Line, rect: Rect) -> None:
    if line.state != "old":
        tint = look["accent" if line.state == "new" else "bad"]
        canvas.box(rect, faded(tint, 0.1))
        canvas.box(rect.left_end(3), tint)
    number = "–" if line.state == "removed" else str(line.number)
    canvas.text(number, rect.x + 38, rect.cy, 13, faded(look["muted"], 0.7), align="right")
    x = rect.x + 52
    key, equals, value = line.text.partition("=")
    ink = look["muted" if line.state == "removed" else "purple" if line.is_heading else "text"]
    room = rect.right - 10 - x
    canvas.text(key + equals, x, rect.cy, 15, ink, max_width=room)
    used = canvas.measure(key + equals, 15)
    if value and used < room - 30:
        ink = look["muted" if line.state == "removed" else "accent"]
        canvas.text(value, x + used, rect.cy, 15, ink, bold=True, max_width=room - used)

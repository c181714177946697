"""The notices, which are messages shown on cards in the top right corner."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from game.base.language import tr
from game.config.problems import Problem
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look, faded
from game.ui.paint.rect import Rect

WIDTH = 284
LINE = 18
BANNER_HEIGHT = 56
PASSING = ("start", "refused", "queue", "speed", "colour", "hint", "finesse")


@dataclass(frozen=True)
class Notice:
    title: str
    lines: tuple[str, ...]
    tone: Literal["good", "accent", "bad"]
    posted_at: float
    until: float
    more: str = ""  # where the lines that do not fit can be read


class Notices:
    def __init__(self) -> None:
        self.shown: dict[str, Notice] = {}
        self._seconds = 0.0

    def post(
        self,
        topic: str,
        title: str,
        lines: Sequence[str] = (),
        tone: Literal["good", "accent", "bad"] = "good",
        *,
        stays: bool = False,
    ) -> None:
        """Show a notice, in place of any on the same topic."""
        until = (
            float("inf")
            if stays
            else self._seconds + (4 if tone == "good" else 8) + min(len(lines), 6)
        )
        self.shown[topic] = Notice(title, tuple(lines), tone, self._seconds, until)

    def post_problems(
        self, topic: str, title: str, problems: Sequence[Problem], *, stays: bool = False
    ) -> None:
        """Show these problems, or take the notice down if there are none."""
        short = [replace(p, file=p.file and p.file.relative_to(p.file.parent)) for p in problems]
        if short:
            self.post(topic, title, list(map(str, short)), "bad", stays=stays)
            if topic == "problems":
                self.shown[topic] = replace(self.shown[topic], more="quadfall config check")
        else:
            self.shown.pop(topic, None)

    def drop_passing(self) -> None:
        """Remove the notices whose topics are in PASSING, which mean nothing on another screen."""
        for topic in PASSING:
            self.shown.pop(topic, None)

    def update(self, seconds: float) -> None:
        self._seconds = seconds
        for topic in [topic for topic, notice in self.shown.items() if notice.until <= seconds]:
            del self.shown[topic]

    def paint(
        self, canvas: Canvas, look: Look, corner: tuple[float, float], controls: Sequence[Rect]
    ) -> None:
        """Paint the notices downwards from this top right corner.

        If they would cover any of the `controls`, the latest goes in a banner at the top instead.
        """
        right, top = corner
        cards = []
        for notice in self.shown.values():
            room = (canvas.area.bottom - 36 - corner[1]) / max(1, len(self.shown) * 0.7) - 40
            lines = _lay_out(canvas, notice, room)
            card = Rect(right - WIDTH, top, WIDTH, 38 + (lines[-1][1] + LINE if lines else 0))
            cards.append((notice, card, lines))
            top = card.bottom + 8
        if any(card.overlaps(control) for _, card, _ in cards for control in controls):
            cards = [self._as_banner(canvas, _gap_at_the_top(canvas.area, controls))]
        for notice, card, lines in cards:
            self._paint_card(canvas, look, notice, card, lines)

    def _as_banner(self, canvas: Canvas, gap: Rect) -> tuple[Notice, Rect, list[tuple[str, float]]]:
        *others, notice = sorted(self.shown.values(), key=lambda each: each.posted_at)
        if count := len(others) + max(0, len(notice.lines) - 1):
            more = tr("and {count} more", count=count)
            notice = replace(notice, title=f"{notice.title}  ({more})")
        lines = [(line, 0.0) for line in notice.lines[:1]]
        widths = [canvas.measure(line[:300], 14) for line, _ in lines]
        width = max(canvas.measure(notice.title, 15, True), *widths, 0) + 34
        return notice, gap.right_end(width).head(BANNER_HEIGHT if lines else 38), lines

    def _paint_card(
        self, canvas: Canvas, look: Look, notice: Notice, card: Rect, lines: list[tuple[str, float]]
    ) -> None:
        opacity = round(min(1, (notice.until - self._seconds) * 4), 1)
        x = card.x + 16
        canvas.box(card, faded(look["panel"], opacity), 10, faded(look["edge"], opacity * 0.6))
        canvas.box(
            Rect(card.x, card.y + 10, 3, card.h - 20), faded(look[notice.tone], opacity), 1.5
        )
        ink = faded(look["text"], opacity)
        canvas.text(notice.title, x, card.y + 19, 15, ink, bold=True, max_width=card.w - 28)
        muted = faded(look["muted"], opacity)
        for line, down in lines:
            canvas.text(line, x, card.y + 39 + down, 14, muted, max_width=card.w - 24)


def _gap_at_the_top(area: Rect, controls: Sequence[Rect]) -> Rect:
    """Return the widest stretch along the top of the screen that has no control in it."""
    strip = area.inset(20, 10, 20, 0).head(BANNER_HEIGHT)
    gaps = []
    left = strip.x
    for control in sorted(each for each in controls if each.overlaps(strip)):
        gaps.append(strip._replace(x=left, w=control.x - 8 - left))
        left = max(left, control.right + 8)
    return max([*gaps, strip._replace(x=left, w=strip.right - left)], key=lambda gap: gap.w)


def _lay_out(canvas: Canvas, notice: Notice, room: float) -> list[tuple[str, float]]:
    """Return each line of the notice that fits in `room`, with its distance from the first line."""
    lines: list[tuple[str, float]] = []
    down = 0.0
    for count, text in enumerate(notice.lines):
        wrapped = canvas.wrap(text[:300], 14, WIDTH - 28)
        if lines and down + LINE * (len(wrapped) + 1) > room:
            more = tr("and {count} more", count=len(notice.lines) - count)
            return [
                *lines,
                (tr("{name}: {text}", name=more, text=notice.more) if notice.more else more, down),
            ]
        lines += [(line, down + LINE * row) for row, line in enumerate(wrapped)]
        down += LINE * len(wrapped) + 7
    return lines

"""The words that flash up beside the board."""

from game.components.board import Streaks
from game.components.events import Callout, LinesCleared, Locked, Scored
from game.language import later, tr
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look, faded

SECONDS = 2.0
CLEAR_NAMES = (later("Single"), later("Double"), later("Triple"), later("Quad"), later("Penta"))

Line = tuple[str, float, str]  # text, size, colour


def clear_name(rows: int) -> str:
    return tr(CLEAR_NAMES[rows - 1]) if rows <= len(CLEAR_NAMES) else tr("{count} rows", count=rows)


class Callouts:
    def __init__(self) -> None:
        self._lines: list[Line] = []
        self._from_mods: list[Line] = []
        self._born = -SECONDS

    def hear(self, events: list[object], streaks: Streaks, now: float) -> None:
        lines: list[Line] = []
        from_mods: list[Line] = []
        for event in events:
            match event:
                case Locked(spin=spin, shape=shape, colour=colour) if spin != "none":
                    text = tr("Mini {name}-spin") if spin == "mini" else tr("{name}-spin")
                    lines.append((text.format(name=shape.name), 24, colour))
                case LinesCleared(rows, perfect):
                    if streaks.back_to_back > 1:
                        text = tr("Back-to-back ×{count}", count=streaks.back_to_back - 1)
                        lines.insert(0, (text, 15, "accent"))
                    lines.append((clear_name(len(rows)), 36, "text"))
                    if perfect:
                        lines.append((tr("Perfect clear"), 20, "accent"))
                    if streaks.combo > 1:
                        lines.append((tr("Combo ×{count}", count=streaks.combo - 1), 18, "good"))
                case Scored(points) if lines and points > 0:
                    lines.append((f"+{points:,}", 20, "muted"))
                case Callout(text, colour):
                    lines.append((tr(text), 24, colour))
                    from_mods.append(lines[-1])
        if lines:
            self._from_mods = from_mods[:7]
            self._lines, self._born = lines[:7], now

    def paint(
        self,
        canvas: Canvas,
        look: Look,
        corner: tuple[float, float],
        k: float,
        now: float,
        *,
        only_mods: bool = False,
    ) -> None:
        """Down from a top right corner, `k` times the usual size."""
        age = now - self._born
        if age >= SECONDS:
            return
        opacity = round(min(1, (SECONDS - age) * 3), 1)
        slide = 0 if look.calm else round(14 * max(0, 1 - age * 7) ** 2)
        x, y = corner[0] - slide, corner[1]
        for text, size, colour in self._from_mods if only_mods else self._lines:
            ink, bold = faded(look[colour], opacity), colour != "muted"
            canvas.text(
                text.upper(),
                x,
                y + (size / 2 + 3) * k,
                size * k,
                ink,
                bold=bold,
                align="right",
                most=160 * k,
            )
            y += (size + 6) * k

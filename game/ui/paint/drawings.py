"""Little pictures made of cells, such as the wordmark."""

from game.rules.geometry import drawn_rows
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look
from game.ui.paint.rect import Rect

_COLOURS = {
    "I": "cyan", "O": "yellow", "T": "purple", "S": "green", "Z": "red",
    "J": "blue", "L": "orange", "P": "pink", "B": "block", "X": "garbage",
}  # fmt: skip


def paint_drawing(
    canvas: Canvas, look: Look, drawing: str, x: float, y: float, side: float
) -> None:
    """From its top left corner. Each letter is a cell in the colour of the block of that name."""
    x, y, side = map(canvas.whole, (x, y, side))
    for row, letters in enumerate(drawn_rows(drawing)):
        for column, letter in enumerate(letters):
            if letter != ".":
                rect = Rect(x + column * side, y + row * side, side, side)
                canvas.cell(rect, look[_COLOURS[letter]], look.theme.cells, look["outline"])

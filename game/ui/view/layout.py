"""Where a board and the columns beside it go."""

from dataclasses import dataclass
from functools import lru_cache

from game.ui.paint.rect import Rect

COLUMN = 232
"""The width beside a board for hold, previews and figures, gap included."""
TALL = 612
"""The height that those columns are designed for."""
PADDING = 6
LARGEST_CELL = 64
LANE_GAP = 0.4  # in cells, on either side of a lane


@dataclass(frozen=True)
class BoardLayout:
    field: Rect  # the cells
    cell: float
    frame: Rect
    columns: Rect  # as wide as the frame and as tall as the columns on either side of it
    k: float  # scales those columns where room is short
    headroom: int  # rows above the field in which cells are still drawn
    lanes: tuple[Rect, Rect]  # for mods' drawings, left and right of the columns; often of no width

    @property
    def whole(self) -> Rect:
        left, right = self.lanes
        return Rect(left.x, self.columns.y, right.right - left.x, self.columns.h)

    def cell_at(self, x: float, y: float) -> Rect:
        return Rect(
            self.field.x + x * self.cell,
            self.field.bottom - (y + 1) * self.cell,
            self.cell,
            self.cell,
        )

    def coordinates(self, x: float, y: float) -> tuple[int, int]:
        return int((x - self.field.x) // self.cell), int((self.field.bottom - y) // self.cell)


@lru_cache(maxsize=16)
def place_board(
    area: Rect,
    size: tuple[int, int],
    scale: float,
    wanted_px: int,
    *,
    beside: float = COLUMN,
    headroom: int = 4,
    lanes: tuple[float, float] = (0, 0),
) -> BoardLayout:
    """Centre a board in this area, with cells that are a whole number of pixels.

    A new block pokes out above the field, so there has to be some space over the area.
    `lanes` are the cells that mods' drawings need on the left and on the right.
    """
    width, height = size
    left, right = (cells and cells + 2 * LANE_GAP for cells in lanes)
    k = min(1.0, area.w / (2 * beside + 312 + 30 * (left + right)), area.h / TALL)
    across = (area.w - 2 * beside * k - 2 * PADDING) / (width + left + right)
    room = min(across, (area.h - 2 * PADDING) / height)
    px = max(1, int(min(room, wanted_px / scale if wanted_px else LARGEST_CELL) * scale + 1e-6))
    cell = px / scale
    corner = area.cx - cell * (width + right - left) / 2, area.cy - cell * height / 2
    x, y = (round(v * scale) / scale for v in corner)
    field = Rect(x, y, cell * width, cell * height)
    frame = field.grown(PADDING)
    tall = max(frame.h, TALL * k)
    columns = Rect(frame.x, frame.cy - tall / 2, frame.w, tall)
    gaps = [(LANE_GAP * cell if cells else 0) + beside * k for cells in lanes]
    beside_it = (
        Rect(frame.x - gaps[0] - lanes[0] * cell, y, lanes[0] * cell, field.h),
        Rect(frame.right + gaps[1], y, lanes[1] * cell, field.h),
    )
    return BoardLayout(field, cell, frame, columns, k, headroom, beside_it)


def hold_box(place: BoardLayout) -> Rect:
    k = place.k
    return Rect(place.columns.x - 132 * k, place.columns.y, 106 * k, 96 * k)


def next_box(place: BoardLayout, previews: int) -> Rect:
    k = place.k
    height = min(38 + (57 if previews > 3 else 76) * previews, 324) if previews else 0
    return Rect(place.columns.right + 13 * k, place.columns.y, 106 * k, height * k)


def gutter(place: BoardLayout) -> Rect:
    """Return the strip to the left of the board that shows the goal and the waiting garbage."""
    return Rect(place.frame.x - 19 * place.k, place.field.y, 13 * place.k, place.field.h)


def slots_in(box: Rect, count: int, k: float) -> list[Rect]:
    """Return the places for blocks under a box's heading."""
    height = (box.h - 36 * k) / max(count, 1)
    return [Rect(box.x, box.y + 30 * k + index * height, box.w, height) for index in range(count)]

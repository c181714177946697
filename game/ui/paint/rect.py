"""Rectangles in layout units. y points down, and a window is at least 760 by 720 units."""

from typing import NamedTuple


class Rect(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def cx(self) -> float:
        return self.x + self.w / 2

    @property
    def cy(self) -> float:
        return self.y + self.h / 2

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def overlaps(self, other: "Rect") -> bool:
        is_level = self.y < other.bottom and other.y < self.bottom
        return is_level and self.x < other.right and other.x < self.right

    def grown(self, by: float) -> "Rect":
        return Rect(self.x - by, self.y - by, self.w + 2 * by, self.h + 2 * by)

    def centred(self, w: float, h: float) -> "Rect":
        """Return a rectangle of this size, or as large as fits, in the middle of this one."""
        w, h = min(w, self.w), min(h, self.h)
        return Rect(self.cx - w / 2, self.cy - h / 2, w, h)

    def inset(self, left: float, top: float, right: float, bottom: float) -> "Rect":
        """Return what is left within these margins."""
        return Rect(self.x + left, self.y + top, self.w - left - right, self.h - top - bottom)

    def head(self, height: float) -> "Rect":
        """Return a strip along the top. `foot`, `left_end` and `right_end` give the other sides."""
        return self._replace(h=height)

    def foot(self, height: float) -> "Rect":
        return self._replace(y=self.bottom - height, h=height)

    def left_end(self, width: float) -> "Rect":
        return self._replace(w=min(width, self.w))

    def right_end(self, width: float) -> "Rect":
        width = min(width, self.w)
        return self._replace(x=self.right - width, w=width)

    def columns(self, count: int, gap: float) -> list["Rect"]:
        w = (self.w - gap * (count - 1)) / count
        return [Rect(self.x + index * (w + gap), self.y, w, self.h) for index in range(count)]

    def shared(self, weights: list[float]) -> list["Rect"]:
        """Split this rectangle into columns whose widths are in these proportions."""
        unit = self.w / sum(weights)
        return [
            Rect(self.x + unit * sum(weights[:index]), self.y, unit * weight, self.h)
            for index, weight in enumerate(weights)
        ]

    def row(self, index: int, height: float, gap: float) -> "Rect":
        """Return row number `index`, counted from the top, of rows with this height and gap."""
        return Rect(self.x, self.y + index * (height + gap), self.w, height)

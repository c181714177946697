"""Moves, turns and zooms a group of quads, such as all that is on one board."""

import math
from typing import NamedTuple

Point = tuple[float, float]


class Transform(NamedTuple):
    """A turn and a zoom about a pivot, and then a shift. It is in layout units, with y down."""

    shift: Point = (0, 0)
    pivot: Point = (0, 0)
    radians: float = 0  # clockwise
    zoom: float = 1

    def undone(self, x: float, y: float) -> Point:
        """Return the point that this transform takes to (x, y)."""
        dx = x - self.shift[0] - self.pivot[0]
        dy = y - self.shift[1] - self.pivot[1]
        cos = math.cos(self.radians) / self.zoom
        sin = math.sin(self.radians) / self.zoom
        return self.pivot[0] + cos * dx + sin * dy, self.pivot[1] - sin * dx + cos * dy

    def for_shader(self, scale: float) -> tuple[float, float, float, float]:
        """Return one of quad.vert's `transforms`. `scale` is the pixels in a layout unit."""
        cos = math.cos(self.radians) * self.zoom
        sin = math.sin(self.radians) * self.zoom
        x, y = self.pivot
        # A shift of whole pixels keeps text and edges sharp.
        dx = round(scale * (self.shift[0] + x - cos * x + sin * y))
        dy = round(scale * (self.shift[1] + y - sin * x - cos * y))
        return dx, dy, cos, sin


STILL = Transform()

"""How large the window is at first, on the monitor that it opens on."""

USUAL_WIDTH = 1280
USUAL_HEIGHT = 720
MOST_OF_SCREEN = 0.82
"""Leaves room for the title bar and a taskbar."""


def first_size(width: int, height: int, scale: float) -> tuple[int, int]:
    """The usual size at this scale: larger on a very large screen, and smaller if it must be."""
    fills = min(width / USUAL_WIDTH, height / USUAL_HEIGHT)
    factor = min(MOST_OF_SCREEN * fills, max(scale, 0.63 * fills))
    return round(USUAL_WIDTH * factor), round(USUAL_HEIGHT * factor)

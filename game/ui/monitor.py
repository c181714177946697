"""How large the window is at first, on the monitor that it opens on."""

USUAL_WIDTH = 1280
USUAL_HEIGHT = 720
MOST_OF_SCREEN = 0.82
"""The most of the screen's width or height to fill, leaving room for a title bar and a taskbar."""


def first_size(width: int, height: int, scale: float) -> tuple[int, int]:
    """Return the window's first size, for a screen of this width and height.

    This is the usual size times `scale`. It is larger on a very large screen, and smaller if it
    would not fit.
    """
    fills = min(width / USUAL_WIDTH, height / USUAL_HEIGHT)
    factor = min(MOST_OF_SCREEN * fills, max(scale, 0.63 * fills))
    return round(USUAL_WIDTH * factor), round(USUAL_HEIGHT * factor)

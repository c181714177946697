"""A medal on its ribbon."""

from game.ui.paint.canvas import Canvas
from game.ui.paint.look import BLACK, WHITE, Rgba, mixed
from game.ui.paint.rect import Rect

METALS: tuple[Rgba, ...] = (
    (205, 139, 96, 255),
    (205, 214, 230, 255),
    (255, 200, 84, 255),
    (140, 240, 236, 255),
)
EMBLEMS = "●◆★▲"  # These tell the medals apart without their colours.


def paint_medal(canvas: Canvas, medal: int, x: float, y: float, radius: float) -> None:
    """Paint a medal: 1 is bronze, 2 silver, 3 gold and 4 platinum. 0 paints nothing."""
    if not medal:
        return
    metal = METALS[medal - 1]
    disc = Rect(x, y, 0, 0).grown(radius)
    dark = mixed(metal, BLACK, 0.35)
    for way in (-1, 1):
        canvas.line(
            (x + way * radius * 0.3, y),
            (x + way * radius * 0.62, y + 1.45 * radius),
            dark,
            radius * 0.5,
        )
    canvas.fade(disc, mixed(metal, WHITE, 0.35), mixed(metal, BLACK, 0.12), radius)
    canvas.box(disc.grown(-radius * 0.2), None, radius, dark, radius / 14)
    ink = mixed(metal, BLACK, 0.62)
    canvas.text(
        EMBLEMS[medal - 1], x, y, radius * (1.15 if medal > 1 else 0.8), ink, align="centre"
    )

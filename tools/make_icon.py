"""Draws assets/icon.png: four cells, of which the last is still falling into place."""

import tomllib
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw

ASSETS = Path(__file__).resolve().parent.parent / "assets"
SIDE = 512
SAMPLES = 4  # Drawn this much larger and then reduced, for smooth edges.
CELL = 150
CELLS = {"cyan": (102, 116), "purple": (102, 274), "red": (260, 274), "yellow": (260, 74)}


def mixed(colour: str, other: int, part: float) -> tuple[int, ...]:
    return tuple(round(value + (other - value) * part) for value in ImageColor.getrgb(colour))


def main() -> None:
    colours = tomllib.loads((ASSETS / "themes/midnight.toml").read_text("utf-8"))["colours"]
    picture = Image.new("RGBA", (SIDE * SAMPLES,) * 2, colours["frame"] + "00")
    pen = ImageDraw.Draw(picture)

    def box(x: float, y: float, w: float, h: float, radius: float, fill: object) -> None:
        corners = [SAMPLES * value for value in (x, y, x + w, y + h)]
        pen.rounded_rectangle(corners, radius * SAMPLES, fill)

    box(16, 16, 480, 480, 104, colours["frame"])
    box(24, 24, 464, 464, 96, colours["panel"])
    for name, (x, y) in CELLS.items():
        box(x, y, CELL, CELL, 26, mixed(colours[name], 0, 0.32))
        box(x, y, CELL, CELL - 16, 26, colours[name])
        box(x + 24, y + 20, CELL - 48, 16, 8, mixed(colours[name], 255, 0.42))
    picture.reduce(SAMPLES).save(ASSETS / "icon.png", optimize=True)


if __name__ == "__main__":
    main()

"""Pictures on the GPU: a texture for each frame."""

from pathlib import Path
from typing import NamedTuple

from arcade.gl import Context, Texture2D
from PIL import Image

from game.base.language import tr
from game.config.problems import Problem
from game.modding.pictures import read_frames

PIXEL_ART_PX = 128
"""A picture no higher than this is enlarged with hard edges."""

MOST_BYTES = 400_000_000


class Texture(NamedTuple):
    name: str  # Each Run of quads that shows this texture has this name.
    width: int
    height: int


class Textures:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self.problems: list[Problem] = []
        self.forget()

    def forget(self) -> None:
        self._strips: dict[tuple[Path, int], list[Texture]] = {}
        self._on_gpu: dict[str, Texture2D] = {}
        self._bytes = 0

    def get(self, file: Path, frame: int = 0, frames: int = 0) -> Texture | None:
        """Return one frame of a picture. After the last frame, the count starts again.

        Return None if the picture cannot be shown. The reason is then added to `problems`.
        """
        strip = self.strip(file, frames)
        return strip[frame % len(strip)] if strip else None

    def strip(self, file: Path, frames: int = 0) -> list[Texture]:
        if (strip := self._strips.get((file, frames))) is None:
            strip = self._strips[file, frames] = []
            try:
                if self._bytes > MOST_BYTES:
                    raise ValueError(tr("there are too many large pictures"))
                strip += map(self._upload, read_frames(file, frames))
            except ValueError as error:
                self.problems.append(Problem(str(error), file))
        return strip

    def use(self, name: str, unit: int) -> None:
        self._on_gpu[name].use(unit)

    def _upload(self, image: Image.Image) -> Texture:
        ctx = self._ctx
        name = f"picture {len(self._on_gpu)}"
        data = image.convert("RGBa").tobytes()
        edge = ctx.CLAMP_TO_EDGE
        texture = self._on_gpu[name] = ctx.texture(image.size, data=data, wrap_x=edge, wrap_y=edge)
        if image.height > 32:  # A smaller one is seldom shrunk, and the first mipmaps are slow.
            texture.build_mipmaps()
        self._bytes += len(data)
        return Texture(name, *image.size)

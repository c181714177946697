"""The GPU's side of drawing: instances of one quad, a call for each run that shares a shader."""

import struct
from array import array
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter

from arcade.gl import BufferDescription, Context
from pyglet import gl

from game.ui.paint.glyphs import Atlas
from game.ui.paint.look import Rgba
from game.ui.paint.passes import shader_text
from game.ui.paint.textures import Textures

# The kinds of quad, as assets/shaders/ numbers them.
BOX, GLYPH, CELL, FADE, PARTICLE, LINE, FLAT, GLOW, PICTURE, LIGHT, STREAK, SHARD, TAIL, MOTE = (
    range(14)
)
SHADERS = (*["detail"] * 6, "flat", "glow", "picture", "light", "light", "detail", "light", "light")

_QUAD = struct.Struct("4f4B4B4f4f")
pack_quad = _QUAD.pack
"""Its rectangle in pixels; two colours; four numbers that depend on its kind; its kind, its group,
and where it lies in the box of which it is a part."""

Run = tuple[str, bytes]
"""The name of a shader or of a Texture, and quads for it."""


def joined(runs: Iterable[Run]) -> list[Run]:
    return [
        (shader, b"".join([quads for _, quads in group]))
        for shader, group in groupby(runs, itemgetter(0))
    ]


class QuadBatch:
    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        self.atlas, self.textures = Atlas(ctx), Textures(ctx)
        self._programs = {
            name: ctx.program(
                vertex_shader=shader_text("quad.vert"), fragment_shader=shader_text(f"{name}.frag")
            )
            for name in set(SHADERS)
        }
        self._programs["picture"]["picture"] = 1
        self._quads = ctx.buffer(reserve=_QUAD.size, usage="stream")
        corners = ctx.buffer(data=array("f", [0, 0, 1, 0, 0, 1, 1, 1]))
        names = ["rect", "first", "second", "params", "about"]
        self._geometry = ctx.geometry(
            [
                BufferDescription(corners, "2f", ["corner"]),
                BufferDescription(self._quads, "4f 4f1 4f1 4f 4f", names, instanced=True),
            ],
            mode=ctx.TRIANGLE_STRIP,
        )

    def clear(self, colour: Rgba) -> None:
        """arcade would clear the depth and stencil too, which we do not use."""
        gl.glClearColor(*(part / 255 for part in colour))
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)

    def draw(
        self, runs: list[Run], screen: tuple[int, int], seconds: float, offsets: Sequence[float]
    ) -> None:
        ctx = self.ctx
        for program in self._programs.values():
            program["screen"], program["seconds"], program["offsets"] = (
                screen,
                seconds,
                tuple(offsets),
            )
        self.atlas.texture.use(0)
        ctx.enable(ctx.BLEND)
        adds = None
        for shader, quads in runs:
            if adds != (adds := shader == "light"):
                over = ctx.ONE_MINUS_SRC_ALPHA
                ctx.blend_func = (
                    ctx.ONE if adds else ctx.SRC_ALPHA,
                    ctx.ONE if adds else over,
                    ctx.ONE,
                    over,
                )
            if shader not in self._programs:
                self.textures.use(shader, 1)
                shader = "picture"
            if quads:
                self._quads.orphan(size=len(quads))
                self._quads.write(quads)
                self._geometry.render(
                    self._programs[shader], vertices=4, instances=len(quads) // _QUAD.size
                )
        ctx.blend_func = ctx.BLEND_DEFAULT  # A mod may draw next.

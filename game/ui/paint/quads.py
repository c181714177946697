"""The GPU's side of drawing: a buffer of quads, one shader, one call."""

import struct
from array import array
from collections.abc import Sequence

from arcade.gl import BufferDescription, Context

from game.paths import ASSETS
from game.ui.paint.glyphs import Atlas

# The kinds of quad, as assets/shaders/ numbers them.
BOX, GLYPH, CELL, FADE, GLOW, PARTICLE, LINE = range(7)

pack_quad = struct.Struct("4f4B4B4f2f").pack
"""Its rectangle in pixels, two colours, four numbers that depend on its kind, kind and group."""

QUAD_BYTES = 48


class QuadBatch:
    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        self.atlas = Atlas(ctx)
        shaders = ASSETS / "shaders"
        self._program = ctx.program(
            vertex_shader=(shaders / "quad.vert").read_text("utf-8"),
            fragment_shader=(shaders / "quad.frag").read_text("utf-8"),
        )
        self._quads = ctx.buffer(reserve=QUAD_BYTES, usage="stream")
        corners = ctx.buffer(data=array("f", [0, 0, 1, 0, 0, 1, 1, 1]))
        names = ["rect", "first", "second", "params", "kind_and_group"]
        self._geometry = ctx.geometry(
            [
                BufferDescription(corners, "2f", ["corner"]),
                BufferDescription(self._quads, "4f 4f1 4f1 4f 2f", names, instanced=True),
            ],
            mode=ctx.TRIANGLE_STRIP,
        )

    def draw(
        self, quads: bytes, screen: tuple[int, int], seconds: float, dips: Sequence[float]
    ) -> None:
        if not quads:
            return
        ctx, program = self.ctx, self._program
        self._quads.orphan(size=len(quads))
        self._quads.write(quads)
        program["screen"], program["seconds"], program["dips"] = screen, seconds, tuple(dips)
        self.atlas.texture.use(0)
        ctx.enable(ctx.BLEND)
        ctx.blend_func = ctx.SRC_ALPHA, ctx.ONE_MINUS_SRC_ALPHA, ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA
        self._geometry.render(program, vertices=4, instances=len(quads) // QUAD_BYTES)

"""Runs a theme's `post` shader over the finished frame."""

from arcade.gl import Framebuffer, Program

from game.ui.paint.backdrop import STILL_SECONDS, Scenery
from game.ui.paint.backdrop_files import BackdropFiles
from game.ui.paint.passes import Passes, Size


class Filter:
    def __init__(self, passes: Passes, files: BackdropFiles) -> None:
        """A filter is loaded as a backdrop's shader is, and has the same uniforms."""
        self._passes = passes
        self._files = files
        self._frame: Framebuffer | None = None

    def apply(self, file: str, scenery: Scenery, size: Size, seconds: float | None) -> None:
        """Filter the active framebuffer. If `seconds` is None, the shader's time stands still."""
        if not isinstance(program := self._files.get(file), Program):
            return
        passes = self._passes
        window = passes.ctx.active_framebuffer
        self._frame = passes.target(size, self._frame)
        passes.blit(window, size, self._frame, (0, 0, *size))
        passes.ctx.enable_only()
        self._frame.color_attachments[0].use(0)
        if seconds is None:
            scenery = scenery.stilled()
        time = STILL_SECONDS + (seconds or 0)
        passes.run(program, window, time=time, size=size, **scenery.uniforms)

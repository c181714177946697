"""Compiles the shaders of themes for `config check` and `mod check`, in a hidden window."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from game.config.problems import Problem
from game.ui.launch import quietly
from game.ui.platforms import PLATFORM


def shader_mistakes(files: Sequence[Path]) -> list[Problem] | None:
    """Return what the graphics driver finds wrong, or None if there is no driver to ask."""
    with ExitStack() as stack:
        try:
            with quietly():
                PLATFORM.load_libraries()
                import arcade

                window = arcade.Window(64, 64, visible=False, antialiasing=False)
        except Exception:  # There is no display, or no OpenGL.
            return None
        stack.callback(window.close)
        from game.ui.paint.backdrop_files import BackdropFiles
        from game.ui.paint.passes import Passes

        backdrops = BackdropFiles(Passes(window.ctx))
        for file in files:
            backdrops.get(str(file))
        return [problem for file in files for problem in backdrops.problems(str(file))]

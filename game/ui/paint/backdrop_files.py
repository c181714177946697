"""Turns the files of backdrops and filters into shaders and textures.

If a file stops loading, its last good version stays in use.
"""

import re
from ctypes import ArgumentError
from pathlib import Path

from arcade.gl import Program, ShaderException, Texture2D

from game.base.language import tr
from game.config.problems import BadInput, Problem
from game.config.toml_reader import read_text
from game.modding.pictures import read_frames
from game.ui.paint.passes import Passes

UNIFORMS = {
    **dict.fromkeys(("time", "level", "energy", "danger", "pulse"), 0.0),
    "size": (1.0, 1.0),
    "board": (0.0, 0.0, 0.0, 0.0),
}

_VERSION = re.compile(r"^[ \t]*#[ \t]*version.*", re.MULTILINE)
# Mesa writes "0:12(5): error: ...", NVIDIA "0(12) : error ...", and the others "ERROR: 0:12: ...".
_ERROR = re.compile(r"(?:ERROR: \d+:(\d+):|\d+[:(](\d+)[()\d ]*: [\w ]*error[^:]*:) *(.*)")


class BackdropFiles:
    def __init__(self, passes: Passes) -> None:
        self._passes = passes
        self._good: dict[str, Program | Texture2D] = {}
        self._texts: dict[str, str] = {}
        self._tried: dict[str, list[Problem]] = {}

    def forget(self) -> None:
        """Have each file be read again when it is next needed."""
        self._tried.clear()

    def problems(self, file: str) -> list[Problem]:
        return self._tried.get(file, [])

    def get(self, file: str) -> Program | Texture2D | None:
        if file and file not in self._tried:
            self._tried[file] = []
            try:
                self._load(Path(file))
            except BadInput as error:
                self._tried[file] = error.problems
            except ValueError as error:
                self._tried[file] = [Problem(str(error), Path(file))]
        return self._good.get(file)

    def _load(self, path: Path) -> None:
        ctx = self._passes.ctx
        if path.suffix.lower() != ".frag":
            image = read_frames(path, 1)[0]
            edge = ctx.CLAMP_TO_EDGE
            data = image.tobytes("raw", "RGBA", 0, -1)
            texture = ctx.texture(image.size, data=data, wrap_x=edge, wrap_y=edge)
            texture.build_mipmaps()
            self._good[str(path)] = texture
        elif (text := read_text(path)) != self._texts.get(str(path)):
            self._good[str(path)] = self._compiled(text, path)
            self._texts[str(path)] = text

    def _compiled(self, text: str, path: Path) -> Program:
        """Compile a backdrop's shader. Raises BadInput if it has a mistake.

        The #version line is moved to the top, because arcade allows not even a comment before it.
        """
        version = found[0].strip() if (found := _VERSION.search(text)) else "#version 330"
        try:
            program = self._passes.program(f"{version}\n{_VERSION.sub('', text, 1)}")
        except (ShaderException, UnicodeError) as error:
            raise BadInput([problem_in(str(error), path)]) from None
        for name, value in UNIFORMS.items():
            try:
                program.set_uniform_safe(name, value)
            except (TypeError, ValueError, IndexError, ArgumentError):
                kind = f"vec{len(value)}" if isinstance(value, tuple) else "float"
                message = tr("the uniform {name} must be a {kind}", name=name, kind=kind)
                raise BadInput([Problem(message, path)]) from None
        return program


def problem_in(log: str, path: Path) -> Problem:
    """Return the first error in the graphics driver's log, as a Problem."""
    log = log.partition("---- [")[0]
    if found := _ERROR.search(log):
        return Problem(found[3].strip(), path, line=max(1, int(found[1] or found[2]) - 1))
    return Problem(" ".join(log.split())[:200], path)

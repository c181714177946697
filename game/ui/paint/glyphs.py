"""Letters, drawn by FreeType at their size in pixels and kept in one texture, so text is sharp."""

from typing import NamedTuple

from arcade.gl import Context

from game.ui.paint.text_metrics import font_for

ATLAS_PX = 2048


class Glyph(NamedTuple):
    left: int  # the offset from the pen, which is the current position in the line of text
    top: int  # from the baseline
    w: int
    h: int
    u: int  # (u, v) is the glyph's position in the atlas texture.
    v: int


class AtlasFull(BaseException):
    """Raised when the atlas has no room. The catcher should empty it and paint the frame again.

    It does not inherit from Exception, so that it is never mistaken for a mod's error.
    """


class Atlas:
    def __init__(self, ctx: Context) -> None:
        self.texture = ctx.texture(
            (ATLAS_PX, ATLAS_PX), components=1, filter=(ctx.NEAREST, ctx.NEAREST)
        )
        self.empty()

    def empty(self) -> None:
        self._glyphs: dict[tuple[str, int, bool, int], Glyph] = {}
        self._x = self._y = self._shelf = 0

    def glyph(self, character: str, px: int, bold: bool, thirds: int) -> Glyph:
        """Return a character as it is drawn this many thirds of a pixel to the right.

        Raises AtlasFull.
        """
        key = character, px, bold, thirds
        if key not in self._glyphs:
            mask, (left, top) = font_for(character, px, bold).getmask2(
                character, "L", anchor="ls", start=(thirds / 3, 0)
            )
            w, h = mask.size
            if self._x + w > ATLAS_PX:
                self._x = 0
                self._y = self._y + self._shelf
                self._shelf = 0
            if self._y + h > ATLAS_PX:
                raise AtlasFull
            if w and h:
                self.texture.write(bytes(mask), viewport=(self._x, self._y, w, h))
            self._glyphs[key] = Glyph(left, top, w, h, self._x, self._y)
            self._x, self._shelf = self._x + w, max(self._shelf, h)
        return self._glyphs[key]

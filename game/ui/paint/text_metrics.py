"""Measures, fits and wraps text. Everything here is in pixels."""

import io
import re
from functools import lru_cache
from pathlib import Path

from PIL import ImageFont

from game.base.language import Fonts
from game.base.paths import ASSETS

# A line of Chinese may break anywhere except before punctuation. Other text breaks at spaces.
_WORDS = re.compile(
    r"[\[（《“]*[\u2e80-\u9fff][\]，。、：；！？）》”]*\s*|[^\s\u2e80-\u9fff]{1,36}\s*|\s+"
)


_NO_CHARACTER = "\uffff"

_fonts = Fonts()


def use_fonts(fonts: Fonts) -> bool:
    """Prefer a language's own fonts from now on. Say whether that is a change."""
    global _fonts
    if fonts == _fonts:
        return False
    _fonts = fonts
    for path in filter(None, fonts):
        _contents(path)
    for cached in (_file_for, advance, width_of, wrapped):
        cached.cache_clear()
    return True


def font_for(character: str, px: int, bold: bool) -> ImageFont.FreeTypeFont:
    return _font(_file_for(character, bold), px)


@lru_cache(maxsize=8192)
def _file_for(character: str, bold: bool) -> Path:
    if own := (_fonts.bold if bold else _fonts.regular):
        # A font draws the same sign for every character that it lacks.
        sample = _font(own, 24)
        if bytes(sample.getmask(character)) != bytes(sample.getmask(_NO_CHARACTER)):
            return own
    return ASSETS / "fonts" / f"NotoSansSC-{'Bold' if bold else 'Regular'}.otf"


@lru_cache(maxsize=96)
def _font(path: Path, px: int) -> ImageFont.FreeTypeFont:
    is_bundled = path.is_relative_to(ASSETS)
    source = path if is_bundled else io.BytesIO(_contents(path))
    return ImageFont.truetype(source, px, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4)
def _contents(path: Path) -> bytes:
    """Keep a user's font in memory, so that its file can be moved or deleted at any time."""
    return path.read_bytes()


@lru_cache(maxsize=8192)
def advance(character: str, bold: bool) -> float:
    """Return a character's width as a fraction of the font's size.

    Rounding widths to whole pixels would make small text look uneven.
    """
    return font_for(character, 1000, bold).getlength(character) / 1000


@lru_cache(maxsize=1024)
def width_of(text: str, px: int, bold: bool) -> float:
    return px * sum([advance(character, bold) for character in text])


def fitted(text: str, px: int, least_px: int, bold: bool, room: float) -> tuple[str, int]:
    """Return the text and its size, made smaller and then shorter until it fits in `room`."""
    text = "".join([character if character.isprintable() else " " for character in text[:400]])
    if (width := width_of(text, px, bold)) > room:
        px = max(int(px * room / width), min(px, least_px))
        whole = text
        length = len(text)
        while length and width_of(text, px, bold) > room:
            length -= 1
            text = whole[:length].rstrip() + "..."
    return text, px


@lru_cache(maxsize=256)
def wrapped(text: str, px: int, room: float) -> tuple[str, ...]:
    lines = [""]
    for word in _WORDS.findall(text):
        if lines[-1] and width_of(lines[-1] + word.rstrip(), px, False) > room:
            lines.append("")
        lines[-1] += word
    return tuple(line.rstrip() for line in lines)

"""Measures, fits and wraps text. Everything here is in pixels."""

import re
from functools import lru_cache

from PIL import ImageFont

from game.base.paths import ASSETS

# A line of Chinese may break anywhere except before punctuation. Other text breaks at spaces.
_WORDS = re.compile(r"[\u2e80-\u9fff][，。、：；！？）》”]*\s*|[^\s\u2e80-\u9fff]{1,36}\s*|\s+")


@lru_cache(maxsize=48)
def font(px: int, bold: bool) -> ImageFont.FreeTypeFont:
    path = ASSETS / "fonts" / f"NotoSansSC-{'Bold' if bold else 'Regular'}.otf"
    return ImageFont.truetype(path, px, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=8192)
def advance(character: str, bold: bool) -> float:
    """Return a character's width as a fraction of the font's size.

    Rounding widths to whole pixels would make small text look uneven.
    """
    return font(1000, bold).getlength(character) / 1000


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

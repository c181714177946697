"""Unpacks the text that Jstris gives out, which is in the LZ-string format.

We do this ourselves because a few kilobytes of it can unpack to gigabytes, and no library stops.
"""

import string
from collections.abc import Iterator

from game.features.imports import refusal

_VALUES = {
    letter: value
    for value, letter in enumerate(string.ascii_uppercase + string.ascii_lowercase + string.digits)
}
_VALUES |= {"+": 62, " ": 62, "-": 63}  # A web form turns "+" into a space.
NARROW_LETTER, WIDE_LETTER, END = range(3)
MOST_LETTERS = 2_000_000  # of the packed text; a game within the other limits needs far fewer


def _bits_of(text: str) -> Iterator[int]:
    for letter in text:
        if letter in "\r\n\t":
            continue
        if letter not in _VALUES:
            raise ValueError(letter)
        for place in (5, 4, 3, 2, 1, 0):
            yield _VALUES[letter] >> place & 1
    raise ValueError("the text has no end")


def unpacked(text: str) -> str:
    """Raises ValueError if it is not such a text, and Refusal if it is too large."""
    if len(text) > MOST_LETTERS:
        raise refusal.too_long()
    bits = _bits_of(text)

    def number(width: int) -> int:
        return sum([next(bits) << place for place in range(width)])

    dictionary = ["", "", ""]
    parts: list[str] = []
    length = 0
    while (code := number(len(dictionary).bit_length())) != END:
        if code in (NARROW_LETTER, WIDE_LETTER):
            part = chr(number(8 if code == NARROW_LETTER else 16))
            dictionary.append(part)
        elif code < len(dictionary):
            part = dictionary[code]
        elif code == len(dictionary) and parts:
            part = parts[-1] + parts[-1][0]
        else:
            raise ValueError(code)
        if parts:
            dictionary.append(parts[-1] + part[0])
        parts.append(part)
        length += len(part)
        if length > refusal.MOST_BYTES:
            raise refusal.too_large()
    return "".join(parts)

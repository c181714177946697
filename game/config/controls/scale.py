"""The values that one setting can take: how to step through them, and how to read a typed one."""

import math
import re
import tomllib
from bisect import bisect_left
from dataclasses import dataclass
from typing import Any, Literal
from unicodedata import normalize

from game.base.language import tr
from game.config.descriptions import Schema, allowed, choices, written
from game.rules.timing import TICKS_PER_SECOND
from game.wording.setting_words import unit_of, value_text

Kind = Literal["switch", "choice", "number", "text", "toml"]
"""A value of the kind "toml", such as a list, is typed just as it would be in the file."""

TICK_TIMES_MS = (0, 4, 8, *(round(ticks * 1000 / TICKS_PER_SECOND) for ticks in range(1, 31)))
SHORT_TIMES_MS = (
    *(0, 17, 33, 50, 75, 100, 150, 200, 250, 300, 400, 500, 750),
    *(1000, 1500, 2000, 3000, 5000, 10_000),
)
LONG_TIMES_MS = tuple(1000 * s for s in (0, 10, 20, 30, 45, 60, 90, 120, 180, 240, 300, 600))
COUNTS = (
    *(*range(11), 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 250, 300, 400, 500, 750),
    *(1000, 2000, 5000, 10_000),
)
FRACTIONS = (0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100)
MOST_EVEN_STEPS = 130


@dataclass(frozen=True)
class Scale:
    kind: Kind
    steps: tuple[Any, ...] = ()
    """What Left, Right and a slider go through. A number that is typed may be between or beyond."""
    words: tuple[str, ...] = ()  # what may be typed in place of a number, such as "never"
    least: float = -math.inf
    most: float = math.inf
    is_whole: bool = False
    limits: str = ""  # in words
    depth: int = 1  # 2 for a list of lists

    def allows(self, value: Any) -> bool:
        if self.kind in ("switch", "choice"):
            return value in self.steps
        if self.kind != "number" or value in self.words:
            return True
        if type(value) not in (int, float) or not math.isfinite(value):
            return False
        return self.least <= value <= self.most and (value % 1 == 0 or not self.is_whole)

    def after(self, value: Any, direction: int) -> Any:
        """Return the next step up (1) or down (-1). Choices go round, and numbers stop."""
        steps = self.steps
        if self.kind != "number":
            return steps[(steps.index(value) + direction) % len(steps) if value in steps else 0]
        if value in steps:
            return steps[max(0, min(steps.index(value) + direction, len(steps) - 1))]
        index = self._index_of(value) - (1 if direction < 0 else 0)
        return steps[index] if 0 <= index < len(steps) else value

    def part_of(self, value: Any) -> float:
        """Return where a value is on the slider, from 0 to 1."""
        return min(1, self._index_of(value) / max(1, len(self.steps) - 1))

    def at(self, part: float) -> Any:
        return self.steps[round(max(0, min(part, 1)) * (len(self.steps) - 1))]

    def _index_of(self, value: Any) -> int:
        """Return the index of the first step that is not below this value."""
        if isinstance(value, str):
            return self.steps.index(value) if value in self.steps else 0
        return bisect_left([step for step in self.steps if not isinstance(step, str)], value)

    def read(self, text: str, key: str) -> Any:
        """Return the value that has been typed for this key. Raises ValueError with advice."""
        if self.kind == "text":
            return text.strip()
        plain = normalize("NFKC", text).strip()  # A Chinese keyboard types wide digits and commas.
        value = (
            _list_in(plain, self.depth)
            if self.kind == "toml"
            else self._number_in(plain.lower(), key)
        )
        if value is None or not self.allows(value):
            advice = tr("{value} is not allowed; use {allowed}")
            raise ValueError(advice.format(value=f'"{text[:40]}"', allowed=self.limits))
        return value

    def _number_in(self, text: str, key: str) -> str | float | None:
        for word in self.words:
            if text in (word, value_text(key, word).lower()):
                return word
        digits = text.removesuffix(unit_of(key)).removesuffix("ms").strip()
        if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", digits):  # Any other comma could mean a fraction.
            digits = digits.replace(",", "")
        try:
            number = float(digits)
        except ValueError:
            return None
        return int(number) if number.is_integer() else number


def _list_in(text: str, depth: int) -> Any:
    """Read a TOML list. Its outer brackets may be left out."""
    try:
        items = tomllib.loads(f"items = [{text}]")["items"]
    except (tomllib.TOMLDecodeError, RecursionError):
        return None
    inner = items
    for _ in range(depth):
        inner = inner[0] if isinstance(inner, list) and inner else None
    return items[0] if len(items) == 1 and isinstance(inner, list) else items


SWITCH = Scale("switch", (False, True))


def scale_for(key: str, schema: Schema, steps: tuple[float, ...] = ()) -> Scale:
    """Return the scale of a setting. If it is a number, `steps` may replace the usual ones."""
    parts = schema.get("anyOf", [schema])
    number = next((part for part in parts if part.get("type") in ("integer", "number")), None)
    words = tuple(choices(schema))
    limits = allowed(schema)
    if schema.get("type") == "boolean":
        return SWITCH
    if schema.get("type") == "array":
        depth = 2 if schema.get("items", {}).get("type") == "array" else 1
        return Scale("toml", limits=limits, depth=depth)
    if number is None:
        return Scale("choice", words) if words else Scale("text")
    for word in words:
        limits = limits.replace(written(word), written(value_text(key, word)))
    least = number.get("minimum", -math.inf)
    most = number.get("maximum", math.inf)
    is_whole = number["type"] == "integer"
    steps = steps or _usual_steps(key, least, most, is_whole=is_whole)
    within = [step for step in steps if least <= step <= most] or [max(least, min(0, most))]
    slowest = ["never"] if "never" in words else []
    return Scale("number", (*within, *slowest), words, least, most, is_whole, limits)


def _usual_steps(key: str, least: float, most: float, *, is_whole: bool) -> tuple[float, ...]:
    if key.endswith(("after_ms", "limit_ms")):
        return LONG_TIMES_MS
    if key.endswith("_ms"):
        return SHORT_TIMES_MS
    if not is_whole:
        return FRACTIONS
    if key.endswith("_percent"):
        return tuple(range(0, 305, 5))
    if key.endswith("_px"):
        return tuple(range(0, 84, 4))
    if most - least <= MOST_EVEN_STEPS:
        return tuple(range(int(least), int(most) + 1))
    return COUNTS

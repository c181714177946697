"""Where the home screen's cards go: in lines, under the headings of their groups."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from game.ui.paint.rect import Rect

LARGE = 176
SMALL = 84
HEADING = 30
GAP = 12


@dataclass
class Line:
    """One row of cards, and the headings of the groups that begin in it, both indexed by column."""

    height: float
    columns: int
    cards: list[str] = field(default_factory=list)
    headings: dict[int, str] = field(default_factory=dict)

    @property
    def pitch(self) -> float:
        return (HEADING if self.headings else 0) + self.height + GAP


def lines_of(groups: Mapping[str, Sequence[str]], width: float) -> list[Line]:
    """Arrange the groups' cards in lines. The first group has large cards.

    A later group starts in the free end of a line of small cards if it fits there whole, or if it
    needs more than one line anyway.
    """
    lines: list[Line] = []
    for index, (group, cards) in enumerate(groups.items()):
        height, columns = (SMALL, 4 if width >= 780 else 3) if index else (LARGE, 5)
        free = columns - len(lines[-1].cards) if index > 1 and lines[-1].height == SMALL else 0
        for number, card in enumerate(cards):
            is_cramped = not number and free < len(cards) and (len(cards) <= columns or not free)
            if is_cramped or len(lines[-1].cards) == columns:
                lines.append(Line(height, columns))
            if not number:
                lines[-1].headings[len(lines[-1].cards)] = group
            lines[-1].cards.append(card)
    return lines


def count_that_fit(lines: Sequence[Line], height: float) -> int:
    used = -float(GAP)
    count = 0
    while count < len(lines) and (used := used + lines[count].pitch) <= height:
        count += 1
    return max(count, 1)


def places_of(lines: Sequence[Line], area: Rect, first: int) -> list[list[Rect]]:
    """Return the rectangles of each line's cards, scrolled so that line `first` is at the top.

    Lines that are scrolled out of view are put far outside the window, in their order.
    """
    shown = range(first, first + count_that_fit(lines[first:], area.h))
    places = []
    y = area.y - sum(line.pitch for line in lines[:first])
    for index, line in enumerate(lines):
        away = 0 if index in shown else -area.bottom if index < first else area.bottom
        row = Rect(area.x, y + line.pitch - GAP - line.height + away, area.w, line.height)
        places.append(row.columns(line.columns, GAP)[: len(line.cards)])
        y += line.pitch
    return places

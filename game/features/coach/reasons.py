"""Says why one move is worse than another, by comparing the boards that they leave."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from game.base.language import tr
from game.components.common import Offsets
from game.engine.bot.finders import Move, grid_for
from game.engine.bot.view import View, rules_from
from game.features.coach.moves import PlayedMove
from game.rules.attack import is_difficult
from game.rules.geometry import bounds

DEEP = 3  # A gap this many rows deep can be filled only by a straight block.


@dataclass(frozen=True)
class Aftermath:
    """Measurements of the board after a move."""

    heights: list[int]
    holes: int  # empty cells with a cell somewhere above them
    cover: int  # cells with a hole somewhere below them
    rows: int  # rows that the move cleared

    @property
    def depths(self) -> list[int]:
        """Return how far each column is below the lower of its neighbours."""
        walled = [10**6, *self.heights, 10**6]
        return [min(walled[x], walled[x + 2]) - height for x, height in enumerate(self.heights)]

    @property
    def bumps(self) -> int:
        return sum(abs(left - right) for left, right in pairwise(self.heights))


class Reason(NamedTuple):
    kind: str
    short: str
    sentence: str


def outcome_of(view: View, cells: int) -> Aftermath:
    grid = grid_for(view.rules_json)
    full = grid.full_rows(board := grid.pack(view.rows) | cells)
    board = grid.without(board, full)
    shadow = grid.shadow(board)
    over = holes = shadow ^ board
    for shift in grid.doublings:
        over |= over << shift
    heights = [(shadow & grid.first_column << x).bit_count() for x in range(grid.width)]
    return Aftermath(heights, holes.bit_count(), (over & board).bit_count(), full.bit_count())


def quality_of(turn: PlayedMove) -> float:
    """Rate the stack after this move: 100 is low and clean, and 0 is about to be lost."""
    after = outcome_of(turn.view, turn.move[1])
    height = rules_from(turn.view.rules_json).height
    flaws = 45 * after.holes / (after.holes + 3) + 6 * after.bumps / len(after.heights)
    return max(0, 100 - flaws - 60 * (max(after.heights) / height) ** 2)


def cells_of(view: View, move: Move) -> Offsets:
    return tuple(sorted(grid_for(view.rules_json).coordinates(move[1])))


def reason_for(turn: PlayedMove, better: Move) -> Reason:
    view = turn.view
    name = turn.shape.name
    before, ours, theirs = (outcome_of(view, cells) for cells in (0, turn.move[1], better[1]))
    higher = max(ours.heights) - max(theirs.heights)
    new_holes = ours.holes - before.holes

    def because(kind: str, short: str, sentence: str, count: int = 0) -> Reason:
        return Reason(kind, short.format(count=count), sentence.format(name=name, count=count))

    if higher > 0 and max(ours.heights) >= rules_from(view.rules_json).height:
        return because(
            "top", tr("Reached the top"), tr("That {name} reached the top of the board.")
        )
    if new_holes > 0 and ours.holes > theirs.holes:
        cells = cells_of(view, turn.move)
        lows = {x: min(y for at, y in cells if at == x) for x, _ in cells}
        if any(before.depths[x] >= DEEP <= y - before.heights[x] for x, y in lows.items()):
            return because("well", tr("Covered the well"), tr("That {name} covered your well."))
        if new_holes == 1:
            return because("holes", tr("Buried a hole"), tr("That {name} buried an empty cell."))
        sentence = tr("That {name} buried {count} empty cells.")
        return because("holes", tr("Buried {count} holes"), sentence, new_holes)
    if theirs.rows > ours.rows and not any(theirs.heights):
        return because("perfect", tr("Missed a perfect clear"), tr("A perfect clear was there."))
    if theirs.rows > ours.rows and is_difficult(theirs.rows, better[2]):
        if better[2] != "none":
            return because("spin", tr("Missed a spin"), tr("A spin was there to be taken."))
        return because("quad", tr("Missed a quad"), tr("Four rows were ready to clear."))
    if ours.cover > before.cover and ours.cover > theirs.cover + 1:
        sentence = tr("That {name} piled more on top of a hole.")
        return because("cover", tr("Piled on a hole"), sentence)
    gaps = [sum(depth >= DEEP for depth in outcome.depths) for outcome in (before, ours, theirs)]
    if gaps[1] > max(gaps[0], gaps[2]):
        return because("gap", tr("Made a deep gap"), tr("That {name} left a deep, narrow gap."))
    if view.back_to_back and ours.rows and not is_difficult(ours.rows, turn.move[2]):
        sentence = tr("That clear ended your back-to-back.")
        return because("chain", tr("Ended the back-to-back"), sentence)
    if higher >= 2:
        sentence = tr("That left the stack {count} rows higher than it had to be.")
        return because("height", tr("Stacked too high"), sentence, higher)
    if ours.bumps >= theirs.bumps + 2:
        return because("bumps", tr("Made it uneven"), tr("That {name} left the surface uneven."))
    return because(
        "next", tr("Did not plan ahead"), tr("The coming blocks fit less well after that.")
    )


def advice_for(view: View, better: Move) -> str:
    """Return sentences that say how to play the better move, and what it achieves."""
    left, low, right, high = bounds(cells_of(view, better))
    before = outcome_of(view, 0)
    after = outcome_of(view, better[1])
    name = view.played(better[0]).name
    third = int((left + right + 1) * 1.5 / len(before.heights))
    where = (tr("on the left"), tr("in the middle"), tr("on the right"))[third]
    if better[2] != "none":
        how = tr("Spin the {name} in {where}.")
    elif any(y < before.heights[x] for x, y in cells_of(view, better)):
        how = tr("Slide the {name} in under the overhang {where}.")
    elif right - left > high - low:
        how = tr("Lay the {name} flat {where}.")
    else:
        how = (
            tr("Stand the {name} up {where}.")
            if high - low > right - left
            else tr("Put the {name} {where}.")
        )
    parts = [tr("Hold first.")] * better[0] + [how.format(name=name, where=where)]
    if after.rows:
        parts.append(
            tr("It clears {count} rows.", count=after.rows)
            if after.rows > 1
            else tr("It clears a row.")
        )
    elif after.holes <= before.holes:
        parts.append(tr("It makes no hole."))
    return " ".join(parts)

"""The tables inside a ruleset: blocks, kicks, scoring, attack and grades."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field

from game.rules.fields import AnyCase, Count, Few, Id, Ms, Numeric, Percent, Several, Table, Text
from game.rules.geometry import draw_shape

T = TypeVar("T")

STATE_NAMES = "0r2l"

Step = Annotated[int, Field(ge=-8, le=8), Numeric]
TurnName = Annotated[
    Literal[
        "any", "0>r", "r>0", "r>2", "2>r", "2>l", "l>2", "l>0", "0>l", "0>2", "2>0", "r>l", "l>r"
    ],
    BeforeValidator(lambda name: str(name).lower().replace(" ", "")),
]
KickTable = dict[TurnName, Annotated[tuple[tuple[Step, Step], ...], Field(max_length=32)]]


def entry(table: Sequence[int], index: int) -> int:
    """Past the end of any table, its last value."""
    return table[min(index, len(table) - 1)] if table else 0


def from_steps(steps: Sequence[tuple[int, T]], reached: int, before: T) -> T:
    """The value of the highest step that has been reached."""
    passed = [step for step in steps if step[0] <= reached]
    return max(passed, key=lambda step: step[0])[1] if passed else before


def _drawable(drawings: tuple[str, ...]) -> tuple[str, ...]:
    draw_shape("", *drawings)
    return drawings


class BlockRule(Table):
    """One kind of block."""

    shape: Annotated[Several[Text], Field(max_length=4), AfterValidator(_drawable)]
    """A drawing such as ".X./XXX/...", which turns about its centre, or one for each state."""
    colour: Id = "block"
    """A name in the theme's palette, or a colour."""
    kicks: Id = "default"
    """Which of the ruleset's kick tables it uses."""
    centre_column: bool = False
    """While it is three cells wide, it does not kick if the first cell in the way of its turn is
    in its middle column. Cells are checked from left to right, top row first."""


class Scoring(Table):
    """Points. Lists are indexed by rows cleared, from none, and repeat their last value."""

    formula: Annotated[Literal["tables", "arcade"], AnyCase] = "tables"
    """The tables below, or TGM's arcade formula in their place."""
    per_row: Count = 0
    """Points for each row, on top of the tables."""
    rows: Several[Count] = ()
    """Points for a clear without a spin."""
    mini: Several[Count] = ()
    """Points for a mini spin."""
    spin: Several[Count] = ()
    """Points for a full spin."""
    perfect: Several[Count] = ()
    """Added for a clear that leaves the board empty."""
    perfect_back_to_back: Count = 0
    """Takes the place of `perfect` for a back-to-back clear of four or more rows, unless it is
    0."""
    back_to_back_percent: Count = 100
    """Scales the row points of a difficult clear that follows another."""
    combo: Count = 0
    """Points for each earlier clear in an unbroken run."""
    multiplier: Annotated[Literal["none", "level", "next_level_plus_one"], AnyCase] = "none"
    """What multiplies all but drop points: the level before the clear, or that after it plus 1."""
    soft_drop: Count = 0
    """Points for each row of a soft or sonic drop."""
    hard_drop: Count = 0
    """Points for each row of a hard drop."""
    last_soft_drop: Count = 0
    """Points for each row of the unbroken soft drop that locks the block."""
    cap: Count = 0
    """The highest score. 0 is no limit."""


class AttackRules(Table):
    """Rows of garbage sent. Lists are indexed from 0 and repeat their last value."""

    rows: Several[Few] = (0, 0, 1, 2, 4, 6)
    """By rows cleared without a spin."""
    mini: Several[Few] = (0, 0, 1)
    """By rows cleared with a mini spin."""
    spin: Several[Few] = (0, 2, 4, 6)
    """By rows cleared with a full spin."""
    combo: Several[Few] = (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5)
    """Added, by earlier clears in an unbroken run."""
    back_to_back: Few = 1
    """Added for a difficult clear that follows another."""
    combo_percent: Percent = 0
    """Each earlier clear in a combo adds this percentage to the attack, which is rounded down."""
    combo_least: Several[tuple[Count, Few]] = ()
    """Pairs of a count of such clears and the least attack from that count on."""
    combo_log_percent: Count = 0
    """After n earlier clears in a combo, from 2 on, the attack is at least ln(1 + n × this /
    100)."""
    grow_after_ms: Ms = 0
    """From this time on, attacks grow."""
    grow_percent: Annotated[float, Field(ge=0, le=100), Numeric] = 0
    """Each second, attacks then grow by this percentage of their first size, rounded down."""
    dig: Few = 0
    """Added last, for a difficult clear that takes garbage away."""
    surge_from: Few = 0
    """A clear that ends a run of at least this many back-to-backs sends a row for each of them,
    split into three attacks. 0 turns this off."""
    perfect: Few = 10
    """Sent in place of the whole attack for a clear that leaves the board empty."""
    perfect_adds: bool = False
    """Send `perfect` as well as the usual attack, and not in its place. A perfect clear then
    always continues a back-to-back run."""
    opening_blocks: Few = 0
    """During this many blocks at the start, each row of attack cancels two rows of garbage, as
    long as at least as many rows are waiting as the player has sent."""
    crossing_cancels: bool = False
    """An attack also cancels garbage that is still on its way, or is sent on the same tick."""
    delay_ms: Ms = 0
    """How long garbage waits before it can rise."""
    cap_rows: Few = 8
    """The most waiting garbage that rises after one block."""


class Grades(Table):
    """Titles earned by score."""

    scores: Several[tuple[Count, Text]] = ()
    """Pairs of the least score and its grade."""
    top: Text = ""
    """The grade for passing every checkpoint."""
    checkpoints: Several[tuple[Count, Count, Ms]] = ()
    """Each is a level, the least score on reaching it, and the most milliseconds."""

"""What a puzzle asks for, for the game and the solver alike."""

from typing import Annotated, Literal, NamedTuple

from game.components.proposals import Spin
from game.rules.fields import AnyCase, Count, Few, Table

_RANKS = {"none": 0, "mini": 1, "full": 2}


class Reached(NamedTuple):
    """How things stand once a block has locked and its rows have gone."""

    rows: int
    spin: Spin
    perfect: bool
    attack: int  # in all
    combo: int
    is_dug: bool
    is_filled: bool


class Task(Table):
    """All that it names must hold after one and the same block."""

    rows: Few = 0
    """That block clears at least this many rows."""
    spin: Annotated[Literal["none", "mini", "full"], AnyCase] = "none"
    """That block is at least this much of a spin."""
    perfect: bool = False
    """It leaves the board empty."""
    attack: Count = 0
    """At least this much attack has been earned."""
    combo: Few = 0
    """At least this many blocks in a row have cleared something."""
    dig: bool = False
    """Every cell of the starting field has gone."""
    fill: bool = False
    """The whole outline has been filled. Until then, each block must land on its own letter."""

    @property
    def is_set(self) -> bool:
        return bool(self.rows or self.attack or self.combo or self.spin != "none") or (
            self.perfect or self.dig or self.fill
        )

    def is_met(self, now: Reached) -> bool:
        return (
            now.rows >= self.rows
            and (now.perfect or not self.perfect)
            and _RANKS[now.spin] >= _RANKS[self.spin]
            and now.attack >= self.attack
            and now.combo >= self.combo
            and (now.is_dug or not self.dig)
            and (now.is_filled or not self.fill)
        )

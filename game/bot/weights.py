"""What the attacking bot values. `python -m tools.tune_bot` finds these, by games won."""

from typing import NamedTuple


class Weights(NamedTuple):
    # Gains
    sent: float = 1.5  # for each row of attack
    spike: float = 0.03  # times the square of that
    back_to_back: float = 0.9
    empty_slot: float = 0.2  # in which a T would clear no row
    single_slot: float = 2.0
    double_slot: float = 2.9
    ready_row: float = 0.33  # that lacks only an I
    # Costs
    wasted_t: float = 2.4
    row_used: float = 0.8
    small_clear: float = 1.1
    row_change: float = 0.32
    hole: float = 0.7
    holed_row: float = 0.2
    over_hole: float = 0.12
    over_top_hole: float = 0.15
    step: float = 0.04
    height: float = 0.3
    risen_row: float = 0.3  # of garbage that was not cancelled
    danger: float = 0.15  # times the square of the rows above the safe part of the board
    safe_part: float = 0.4

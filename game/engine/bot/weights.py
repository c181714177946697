"""The weights of the attacking bot.

`python -m tools.tune_bot` tunes them by counting the games that they win.
"""

from typing import NamedTuple


class Weights(NamedTuple):
    # Gains
    sent: float = 2.035  # for each row of attack
    spike: float = 0.053  # times the square of the rows of attack
    back_to_back: float = 0.451
    empty_slot: float = 0.279  # for a slot in which a T would clear no row
    single_slot: float = 1.204
    double_slot: float = 1.968
    ready_row: float = 0.341  # for each row that an I could complete
    # Costs
    wasted_t: float = 1.545
    row_used: float = 0.73
    small_clear: float = 0.284
    row_change: float = 0.707
    hole: float = 2.556
    holed_row: float = 0.183
    over_hole: float = 0.342
    over_top_hole: float = 0.136
    step: float = 0.034
    height: float = 0.376
    risen_row: float = 0.536  # for each row of garbage that was not cancelled
    danger: float = 0.1  # times the square of the rows above the safe part of the board
    safe_part: float = 0.444

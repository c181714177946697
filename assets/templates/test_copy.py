"""Run with: pytest test_$name.py"""

from pathlib import Path

from game.api import Game

MOD = Path(__file__).parent


def test_a_row_can_be_cleared():
    with Game("guideline", "practice", mods=[MOD], board=["XXX....XXX"], queue="I") as game:
        game.tap("hard_drop")
        game.step(60)
        assert game.stats.lines == 1

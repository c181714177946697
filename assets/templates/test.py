"""Run with: pytest test_$name.py"""

from pathlib import Path

from game.api import Badge, Game, each

MOD = Path(__file__).parent


def score_for_a_row(seed, mods):
    with Game(
        "guideline", "practice", seed=seed, mods=mods, board=["XXX....XXX"], queue="I"
    ) as game:
        game.tap("hard_drop")
        game.step(60)
        return game.stats.score


def test_some_cells_are_golden():
    with Game("guideline", "zen", mods=[MOD]) as game:
        for _ in range(8):
            game.tap("hard_drop")
        assert each(Badge)


def test_clearing_a_golden_cell_pays_the_bonus():
    extra = {score_for_a_row(seed, [MOD]) - score_for_a_row(seed, []) for seed in range(30)}
    assert extra == {0, 500}

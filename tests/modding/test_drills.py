"""The bundled drills, played through the public API."""

from itertools import pairwise, product

import pytest

from game.api import Ended, Fault, Game, Garbage, Locked, Opacity, Position, each
from tests.helpers import of, place


def holes_of_the_garbage(game):
    return [row.index(".") for row in game.rows() if row.count("X") == 9]


def dig_one_row(game):
    """Stand an I in the highest hole, and take away what is left of it."""
    hole = holes_of_the_garbage(game)[0]
    upright = [p for p in game.placements() if {x for x, _ in p.cells} == {hole} and not p.hold]
    return game.place(upright[0])


def test_every_row_of_a_race_moves_the_hole_and_ten_show():
    holes = holes_of_the_garbage(Game(mode="dig_100", seed=3))
    assert len(holes) == 10 and all(upper != lower for upper, lower in pairwise(holes))


def test_with_no_messiness_the_hole_stays_and_garbage_rises_only_without_a_clear():
    tidy = {"downstack": {"messiness_percent": 0}}
    game = Game(mode="downstack", queue="IO", mod_settings=tidy)
    dig_one_row(game)
    assert len(holes_of_the_garbage(game)) == 6
    place(game)
    holes = holes_of_the_garbage(game)
    assert len(holes) == 10 and len(set(holes)) == 1


def test_a_race_is_won_with_its_last_row():
    game = Game(
        mode="dig_18",
        queue="IIIOIII",
        mod_settings={"downstack": {"messiness_percent": 0, "rows": 8}},
    )
    assert not of(Ended, dig_one_row(game))
    assert [ended.result for ended in of(Ended, dig_one_row(game) + game.step(30))] == ["won"]


@pytest.mark.parametrize(("mode", "attack"), [("survival", 20), ("survival_70", 70)])
def test_a_minute_brings_the_chosen_attack(mode, attack):
    game = Game(mode=mode, rules={"fall_ms": "never"})
    game.step(3600)
    # The largest attack has five rows, so at most four are still being charged.
    assert attack - 4 <= sum(each(Garbage)[0][1].waiting) <= attack


def test_in_four_wide_the_walls_come_back_and_a_miss_ends_it():
    game = Game(mode="four_wide", queue="IO", seed=1)
    assert len(game.rows()) == 14 and sum(row.count(".") for row in game.rows()) == 14 * 4 - 3
    game.place(next(p for p in game.placements() if p.cells[0][0] == 3 and p.cells[3][0] == 6))
    assert len(game.rows()) == 14 and not game.over
    on_the_wall = next(p for p in game.placements() if p.cells[0][0] == 0)
    assert [ended.result for ended in of(Ended, game.place(on_the_wall))] == ["lost"]


def outline():
    return tuple(sorted((at.x, at.y) for _, _, at in each(Opacity, Position)))


def shortest_keys(game, cells):
    """Try ever longer ways, in which "wall" steps stand for one held key."""
    steps = [
        ("rotate_cw",),
        ("rotate_ccw",),
        ("left",),
        ("right",),
        ("left", "wall"),
        ("right", "wall"),
    ]
    for way in (way for length in range(4) for way in product(steps, repeat=length)):
        trial = game.clone()
        for step in way:
            press(trial, *step)
        if tuple(sorted(of(Locked, trial.tap("hard_drop"))[0].cells)) == cells:
            return way
    raise AssertionError(cells)


def press(game, action, wall=""):
    game.press(action)
    game.step(40 if wall else 1)
    game.release(action)
    game.step()


def test_finesse_repeats_a_block_that_took_too_many_keys_and_is_won_by_the_fewest():
    game = Game(mode="finesse", queue="OT", mod_settings={"finesse": {"blocks": 1}})
    target = outline()
    way = shortest_keys(game, target)
    for wasted in (["left", "right"], []):
        assert not game.over
        for step in [*zip(wasted), *way]:
            press(game, *step)
        events = place(game)
        assert game.rows() == [] and bool(of(Fault, events)) == bool(wasted)
    assert of(Ended, events)[0].result == "won"

import json

import pytest

from game.api import Dropped, Ended, Game, LinesCleared, Locked, Queue, Spawned, Stats, each
from tests.helpers import DATA, bottom, drawn, left, of, place, ticks_until

CASES = [json.loads(line) for line in (DATA / "srs_cases.jsonl").read_text().splitlines()]
NAMES = {"cw": "rotate_cw", "ccw": "rotate_ccw", "down": "soft_drop"}
WELL = "XXXXX.XXXX"  # takes an I turned clockwise
SPARE = "X........."  # keeps a clear from being perfect
T_SLOT = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"]
T_SPIN = ["rotate_cw", "sonic_drop", "rotate_cw"]


@pytest.mark.parametrize("one_tick", [False, True])
def test_every_case_on_which_three_engines_agree(one_tick):
    assert len(CASES) == 621
    for case in CASES:
        with Game("guideline", "practice", board=case["board"], queue=case["piece"]) as game:
            moves = [NAMES.get(move, move) for move in case["moves"]]
            events = game.tap(*moves) if one_tick else [e for m in moves for e in game.tap(m)]
            events += game.step(16)
            (locked,), clears = of(Locked, events), of(LinesCleared, events)
            assert {
                "cells": sorted(map(list, locked.cells)),
                "lines": sum(len(clear.rows) for clear in clears),
                "spin": locked.spin,
                "perfect_clear": any(clear.perfect for clear in clears),
                "board": ["".join("." if c == "." else "X" for c in row) for row in game.rows()],
            } == case["expect"] | {"cells": sorted(case["expect"]["cells"])}, case["id"]


@pytest.mark.parametrize(
    ("name", "drawing", "x"),
    [("I", "..../XXXX", 3), ("O", "XX/XX", 4), ("T", ".X./XXX", 3), ("J", "X../XXX", 3)],
)
def test_a_block_spawns_above_the_field_and_steps_down(name, drawing, x):
    assert set(Game(queue=name).falling()) == drawn(drawing, x, 20)


def test_every_seven_blocks_are_one_of_each():
    game = Game("guideline", "zen", seed=5)
    names = [of(Locked, place(game))[0].shape.name for _ in range(28)]
    bags = ["".join(names[start : start + 7]) for start in range(0, 28, 7)]
    assert all(sorted(bag) == sorted("IOTSZJL") for bag in bags)
    assert len(set(bags)) > 1


def test_five_blocks_are_shown():
    with Game():
        assert len(each(Queue)[0][1].blocks) == 5


def test_hold_works_once_a_block_and_gives_it_back_unturned():
    game = Game("guideline", "practice", queue="TIO")
    start = game.falling()
    game.tap("rotate_cw", "left", "hold")
    game.tap("hold")
    assert of(Locked, place(game))[0].shape.name == "I"
    game.tap("hold")
    game.step()
    assert game.falling() == start


@pytest.mark.parametrize(
    ("level", "seconds"), [(1, 1), (2, 0.793), (5, 0.3552), (10, 0.06415), (15, 0.00706)]
)
def test_speed_curve(level, seconds):
    game = Game(rules={"start_level": level, "height": 128})
    start, ticks = bottom(game), round(100 * seconds * 60)
    game.step(ticks)
    assert start - bottom(game) == pytest.approx(ticks / 60 / seconds, abs=1.01)


def test_a_resting_block_locks_after_half_a_second():
    game = Game()
    game.tap("sonic_drop")
    assert ticks_until(game, Locked) == 30


def test_each_move_restarts_the_timer_fifteen_times():
    game = Game(queue="T")
    game.tap("sonic_drop")
    for move in range(14):
        assert not of(Locked, game.step(28) + game.tap(["left", "right"][move % 2]))
    assert of(Locked, game.tap("left"))


def test_falling_lower_gives_a_new_allowance():
    game = Game(queue="O", board=["....XXXXXX"])
    game.tap("sonic_drop")
    game.tap(*["right", "left"] * 6)
    game.tap("left", "left", "sonic_drop")
    assert not of(Locked, game.tap(*["left", "right"] * 7))


def test_block_out():
    game = Game(queue="OO", board=["....X....."] * 19)
    assert of(Ended, place(game)) == [Ended("lost", "block_out")]


def test_lock_out():
    game = Game(queue="OO", board=["XXXXXX...."] * 20)
    assert of(Ended, place(game, *["left"] * 4)) == [Ended("lost", "lock_out")]


def clears(board, queue, moves, level=1):
    """The points, apart from drops, and the attack of each block."""
    rules = {"start_level": level, "scoring": {"soft_drop": 0, "hard_drop": 0}}
    game = Game("guideline", "practice", board=board, queue=queue, rules=rules)
    found = []
    for actions in moves:
        before = game.stats
        place(game, *actions)
        found.append((game.stats.score - before.score, game.stats.attack - before.attack))
    return found


@pytest.mark.parametrize(
    ("rows", "points", "attack"), [(1, 100, 0), (2, 300, 1), (3, 500, 2), (4, 800, 4)]
)
def test_plain_clears_times_the_level(rows, points, attack):
    assert clears([SPARE] + [WELL] * rows, "I", [["rotate_cw"]], level=3) == [(3 * points, attack)]


def test_t_spin_double():
    assert clears(T_SLOT, "T", [T_SPIN]) == [(1200, 4)]


def test_t_spin_without_a_clear():
    assert clears(["XXXX......", "XXX...XXX.", "XXXX.XXXX."], "T", [T_SPIN]) == [(400, 0)]


def test_mini_single():
    moves = ["left"] * 3 + ["sonic_drop", "rotate_cw"]
    assert clears([".XXXXXXXXX"], "T", [moves]) == [(200, 0)]


def test_back_to_back_survives_a_lock_that_clears_nothing():
    moves = [["rotate_cw"], ["left"] * 4, ["rotate_cw"]]
    assert clears([WELL] * 8, "IOI", moves) == [(800, 4), (0, 0), (1200, 5)]


def test_a_plain_clear_breaks_back_to_back_but_not_the_combo():
    board = [SPARE, *[WELL] * 4, *[WELL] * 3, "XXXXX.XXX.", *[WELL] * 4]
    assert clears(board, "III", [["rotate_cw"]] * 3) == [
        (800, 4),
        (500 + 50, 2),
        (800 + 100, 4 + 1),
    ]


def test_perfect_clears_add_points_and_replace_the_attack():
    assert clears(["XXX....XXX"], "I", [[]]) == [(100 + 800, 10)]
    assert clears([WELL] * 8, "II", [["rotate_cw"]] * 2)[1] == (1200 + 50 + 3200, 10)


def test_drop_points_ignore_the_level():
    game = Game("guideline", "practice", queue="II", rules={"start_level": 5})
    place(game, "soft_drop", "soft_drop")
    assert game.stats.score == 2 + 2 * 17
    assert of(Dropped, game.tap("sonic_drop")) == [Dropped(18, "sonic")]
    assert (game.stats.score, game.stats.blocks) == (36 + 18, 1)


def test_the_tenth_row_scores_at_the_old_level_and_raises_it():
    game = Game(queue="I", board=[SPARE, "XXX....XXX"])
    each(Stats)[0][1].lines = 9
    place(game)
    assert (game.stats.score, game.stats.level) == (100 + 2 * 19, 2)


@pytest.mark.parametrize(("ruleset", "ticks"), [("guideline", 16), ("modern", 1)])
def test_line_clear_delay(ruleset, ticks):
    game = Game(ruleset, queue="I", board=["XXX....XXX"])
    game.tap("hard_drop")
    assert ticks_until(game, Spawned) == ticks


def test_only_modern_has_half_turns_and_they_kick():
    for ruleset, expected in [("guideline", ".../.X./XXX"), ("modern", ".../XXX/.X.")]:
        game = Game(ruleset, "practice", queue="T")
        game.tap("sonic_drop", "rotate_180")
        assert set(game.falling()) == drawn(expected, 3, 2)


@pytest.mark.parametrize(("ruleset", "column"), [("guideline", 3), ("modern", 6)])
def test_srs_plus_kicks_i_the_other_way_first(ruleset, column):
    game = Game(ruleset, "practice", queue="I", board=[".....X...."] * 3)
    game.tap("sonic_drop", "rotate_cw")
    assert left(game) == column


@pytest.mark.parametrize(("ruleset", "spin"), [("guideline", "none"), ("modern", "mini")])
def test_in_modern_any_block_stuck_after_a_turn_is_a_mini(ruleset, spin):
    game = Game(ruleset, "practice", queue="S", board=["XXXX..XXXX", "XXX..XXXXX"])
    (locked,) = of(Locked, place(game, "rotate_cw", "left", "sonic_drop", "rotate_cw"))
    assert (set(locked.cells), locked.spin) == (drawn(".XX/XX.", 3, 1), spin)


def test_pentomino_has_the_eighteen_one_sided_shapes():
    def up_to_turning(cells):
        forms = []
        for _ in range(4):
            cells = [(y, -x) for x, y in cells]
            x0, y0 = min(x for x, _ in cells), min(y for _, y in cells)
            forms.append(tuple(sorted((x - x0, y - y0) for x, y in cells)))
        return min(forms)

    game = Game("pentomino", "zen")
    shapes = {up_to_turning(of(Locked, place(game))[0].cells) for _ in range(18)}
    assert len(shapes) == 18
    for cells in shapes:
        joined = {cells[0]}
        for _ in cells:
            joined |= {
                (x, y) for x, y in cells if any(abs(x - a) + abs(y - b) == 1 for a, b in joined)
            }
        assert len(joined) == 5

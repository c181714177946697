"""The three course designs, rule by rule."""

import itertools
from collections import Counter

import pytest

from game.api import Board, Colour, Dropped, Game, Locked, Position, Shape, Spawned, Stats, each
from tests.helpers import bottom, drawn, fall_and_lock, left, of, ticks_until

CLASSICS = ["lab", "win32", "swing"]
SIZES = {"lab": (20, 20), "win32": (12, 24), "swing": (12, 20)}
# The columns that a flat I covers at spawn, and the turns that make it flat.
FLAT_I = {"lab": (9, []), "win32": (4, ["rotate_ccw"]), "swing": (4, [])}

WIN32 = {
    "I": ".X../.X../.X../.X.. ..../XXXX/..../....",
    "O": "..../.XX./.XX./....",
    "J": "..../XXX./..X./.... ..../.XX./.X../.X.. ..../.X../.XXX/.... ..X./..X./.XX./....",
    "L": "..../..X./XXX./.... ..../.XX./..X./..X. ..../.XXX/.X../.... .X../.X../.XX./....",
    "S": ".X../.XX./..X./.... ..../.XX./XX../....",
    "Z": "..../..X./.XX./.X.. XX../.XX./..../....",
    "T": "..X./.XX./..X./.... ..../.XXX/..X./.... ..X./..XX/..X./.... ..X./.XXX/..../....",
}
SWING = {
    "I": "..../XXXX/..../.... .X../.X../.X../.X.. ..../XXXX/..../.... .X../.X../.X../.X..",
    "T": "..../.X../XXX./.... ..../.X../.XX./.X.. ..../..../XXX./.X.. ..../.X../XX../.X..",
    "S": ".X../.XX./..X./.... .XX./XX../..../.... .X../.XX./..X./.... .XX./XX../..../....",
    "Z": "..X./.XX./.X../.... XX../.XX./..../.... ..X./.XX./.X../.... XX../.XX./..../....",
    "L": ".XX./..X./..X./.... ...X/.XXX/..../.... ..X./..X./..XX/.... ..../.XXX/.X../....",
    "J": ".XX./.X../.X../.... ..../XXX./..X./.... .X../.X../XX../.... X.../XXX./..../....",
    "O": "..../.XX./.XX./.... ..../.XX./.XX./.... ..../.XX./.XX./.... ..../.XX./.XX./....",
}


def with_gap(ruleset, x, size):
    return "X" * x + "." * size + "X" * (SIZES[ruleset][0] - x - size)


@pytest.mark.parametrize("ruleset", CLASSICS)
def test_board_size(ruleset):
    with Game(ruleset):
        assert [(b.width, b.height) for _, b in each(Board)] == [SIZES[ruleset]]


@pytest.mark.parametrize(
    ("ruleset", "names"), [("lab", "ILTJ"), ("win32", WIN32), ("swing", SWING)]
)
def test_blocks_are_drawn_uniformly_and_independently(ruleset, names):
    game = Game(ruleset, "zen", rules={"fall_ms": 0, "entry_delay_ms": 0})
    dealt = [lock.shape.name for lock in of(Locked, game.step(3000))]
    expected = len(dealt) / len(names)
    assert set(dealt) == set(names)
    assert all(0.75 * expected < count < 1.25 * expected for count in Counter(dealt).values())
    repeats = sum(a == b for a, b in itertools.pairwise(dealt))
    assert 0.75 * expected < repeats < 1.25 * expected


@pytest.mark.parametrize(
    ("name", "extra"), {"I": (2, 0), "L": (1, 1), "T": (0, 1), "J": (-1, 1)}.items()
)
@pytest.mark.parametrize(
    ("action", "turn"), [("rotate_ccw", lambda x, y: (-y, x)), ("rotate_cw", lambda x, y: (y, -x))]
)
def test_lab_turns_about_a_pivot_in_column_ten_of_the_top_row(name, extra, action, turn):
    game = Game("lab", queue=name)
    offsets = [(-1, 0), (0, 0), (1, 0), extra]
    for _ in range(5):
        assert set(game.falling()) == {(10 + x, 19 + y) for x, y in offsets}
        game.tap(action)
        offsets = [turn(*offset) for offset in offsets]


@pytest.mark.parametrize("name", "IOJLSZT")
@pytest.mark.parametrize(
    ("ruleset", "table", "action"), [("win32", WIN32, "rotate_ccw"), ("swing", SWING, "rotate_cw")]
)
def test_shape_tables_state_by_state(ruleset, table, action, name):
    game = Game(ruleset, queue=name)
    for state in table[name].split() * 2:
        assert set(game.falling()) == drawn(state, 4, SIZES[ruleset][1] - 1)
        game.tap(action)


@pytest.mark.parametrize(
    ("ruleset", "missing"),
    [
        ("lab", ["hold", "hard_drop", "sonic_drop", "rotate_180"]),
        ("win32", ["hold", "soft_drop", "sonic_drop", "rotate_cw", "rotate_180"]),
        ("swing", ["hold", "hard_drop", "sonic_drop", "rotate_ccw", "rotate_180"]),
    ],
)
def test_other_actions_do_nothing(ruleset, missing):
    game = Game(ruleset, queue="T")
    before = game.falling()
    game.tap(*missing)
    assert game.falling() == before


@pytest.mark.parametrize("ruleset", ["lab", "swing"])
def test_arrows_move_one_cell_even_when_the_key_is_down_for_a_moment(ruleset):
    for action, (dx, dy) in {"left": (-1, 0), "right": (1, 0), "soft_drop": (0, -1)}.items():
        game = Game(ruleset, queue="T")
        before = game.falling()
        game.press(action)
        game.step(8)
        assert game.falling() == [(x + dx, y + dy) for x, y in before]


def test_win32_down_drops_at_once_and_scores_nothing():
    game = Game("win32", queue="O")
    game.tap("hard_drop")
    assert game.rows() == [".....OO....."] * 2
    assert game.stats.score == 0


@pytest.mark.parametrize(
    ("ruleset", "turn"), [("lab", "rotate_cw"), ("win32", "rotate_ccw"), ("swing", "rotate_cw")]
)
def test_a_blocked_move_or_turn_is_refused_without_kicks(ruleset, turn):
    game = Game(ruleset, queue="I")
    game.tap(*[turn] * (ruleset != "win32"), *["left"] * 12)
    upright = game.falling()
    assert {x for x, _ in upright} == {0}
    game.tap("left", turn)
    assert game.falling() == upright


@pytest.mark.parametrize(
    ("ruleset", "level", "ms"),
    [("lab", 1, 500), ("win32", 1, 300), *(("swing", n, 50 * (13 - n)) for n in range(1, 11))],
)
def test_speed_and_locking_on_the_next_blocked_fall(ruleset, level, ms):
    game = Game(ruleset, rules={"start_level": level})
    beat = ms * 60 // 1000
    while bottom(game):
        assert ticks_until(game, Dropped) == beat
    assert ticks_until(game, Locked) == beat


def test_holding_down_neither_locks_sooner_nor_stalls():
    game = Game("lab", queue="T")
    game.tap(*["soft_drop"] * 19)
    game.press("soft_drop")
    assert 1 + ticks_until(game, Locked) == 30


@pytest.mark.parametrize("ruleset", CLASSICS)
def test_a_row_scores_100(ruleset):
    x, turns = FLAT_I[ruleset]
    game = Game(ruleset, queue="I", board=[with_gap(ruleset, x, 4)])
    game.tap(*turns, "soft_drop")
    fall_and_lock(game)
    assert (game.rows(), game.stats.score) == ([], 100)


def test_four_rows_score_400():
    game = Game("win32", queue="I", board=[with_gap("win32", 5, 1)] * 4)
    game.tap("hard_drop")
    assert (game.rows(), game.stats.score) == ([], 400)


@pytest.mark.parametrize("ruleset", CLASSICS)
def test_the_mode_is_endless(ruleset):
    game = Game(ruleset)
    each(Stats)[0][1].lines = 10_000
    fall_and_lock(game)
    assert not game.over


@pytest.mark.parametrize("ruleset", ["lab", "swing"])
@pytest.mark.parametrize(("height", "ends"), [(19, False), (20, True)])
def test_a_cell_in_the_top_row_ends_the_game(ruleset, height, ends):
    game = Game(ruleset, queue="TT", board=["X" + "." * (SIZES[ruleset][0] - 1)] * height)
    fall_and_lock(game)
    game.step(6)
    assert game.over == ends


@pytest.mark.parametrize("ruleset", ["lab", "swing"])
def test_a_clear_empties_the_top_row_in_time(ruleset):
    tower = ["X" + "." * (SIZES[ruleset][0] - 1)] * 19
    game = Game(ruleset, queue="II", board=[*tower, with_gap(ruleset, FLAT_I[ruleset][0], 4)])
    fall_and_lock(game)
    game.step(10)
    assert (game.rows(), game.over) == (tower, False)


def test_lab_drops_cells_that_lock_above_the_field():
    game = Game("lab", queue="T", board=["." * 10 + "X" + "." * 9] * 19)
    fall_and_lock(game)
    assert (len(game.rows()), game.rows()[0], game.over) == (20, "." * 9 + "TTT" + "." * 8, True)


def test_win32_ends_only_when_the_spawn_is_blocked():
    beside = Game("win32", queue="OO", board=["X..........."] * 24)
    beside.tap("hard_drop")
    beside.step(2)
    assert not beside.over
    under = Game("win32", queue="OO", board=[".....X......"] * 20)
    under.tap("hard_drop")
    assert not under.over
    under.step()
    assert under.over


def test_a_blocked_spawn_ends_swing_too():
    game = Game("swing", queue="IO", board=["......X....."] * 18)
    fall_and_lock(game)
    game.step(6)
    assert (len(game.rows()), game.over) == (19, True)


def cell_colours():
    return {colour.name for _, _, _, colour in each(Shape, Position, Colour)}


def test_win32_recolours_everything_for_each_block_and_each_clear():
    game = Game("win32", queue="OO" + "O" * 9, board=["X...........", with_gap("win32", 5, 2)])
    game.step()
    seen = [cell_colours()]
    game.tap("hard_drop")
    seen.append(cell_colours())
    for _ in range(9):
        game.step()
        seen.append(cell_colours())
        game.tap("hard_drop")
    assert seen[0] == {"black"}
    assert all(len(colours) == 1 and not colours & {"white", "red"} for colours in seen)
    assert all(a != b for a, b in itertools.pairwise(seen))


@pytest.mark.parametrize("ruleset", ["lab", "swing"])
def test_all_blocks_have_one_colour(ruleset):
    game = Game(ruleset, queue="ILTJ")
    game.step(2000)
    assert game.stats.blocks > 1
    assert cell_colours() == {"block"}


def test_swing_waits_100_ms_for_the_next_block():
    game = Game("swing")
    fall_and_lock(game)
    assert ticks_until(game, Spawned) == 6


@pytest.mark.parametrize(("score", "level"), [(1800, 5), (1900, 6), (3900, 7), (50_000, 10)])
def test_swing_starts_at_level_five_and_gains_one_for_2000_points(score, level):
    game = Game("swing", queue="I", board=[with_gap("swing", 4, 4)])
    assert (game.stats.level, left(game)) == (5, 4)
    each(Stats)[0][1].score = score
    fall_and_lock(game)
    assert game.stats.level == level

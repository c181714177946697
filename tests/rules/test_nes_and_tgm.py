from itertools import pairwise

import pytest

from game.api import Dropped, Game, Locked, Shifted, Spawned, Stats, Turned, each
from game.components.board import Queue
from game.config.resolver import resolve_strictly
from game.config.settings import Request
from game.rules.randomisers import RANDOMISERS
from tests.helpers import bottom, drawn, fall_and_lock, left, of, ticks_until

NES = {
    "T": ".../XXX/.X. .X./XX./.X. .X./XXX/... .X./.XX/.X.",
    "J": ".../XXX/..X .X./.X./XX. X../XXX/... .XX/.X./.X.",
    "L": ".../XXX/X.. XX./.X./.X. ..X/XXX/... .X./.X./.XX",
    "S": ".../.XX/XX. .X./.XX/..X",
    "Z": ".../XX./.XX ..X/.XX/.X.",
    "I": "..../..../XXXX/.... ..X./..X./..X./..X.",
}
TGM = {
    "T": ".../XXX/.X. .X./XX./.X. .../.X./XXX .X./.XX/.X.",
    "J": ".../XXX/..X .X./.X./XX. .../X../XXX .XX/.X./.X.",
    "L": ".../XXX/X.. XX./.X./.X. .../..X/XXX .X./.X./.XX",
    "S": ".../.XX/XX. X../XX./.X.",
    "Z": ".../XX./.XX ..X/.XX/.X.",
    "I": "..../XXXX/..../.... ..X./..X./..X./..X.",
}


def stats():
    return each(Stats)[0][1]


def ticks_with(game, kind, ticks):
    return [tick for tick in range(ticks) if of(kind, game.step())]


@pytest.mark.parametrize("name", "TJLSZI")
@pytest.mark.parametrize(("ruleset", "table"), [("nes", NES), ("tgm", TGM)])
def test_rotation_tables(ruleset, table, name):
    game = Game(ruleset, queue=name)
    x = 4 if ruleset == "nes" and name != "I" else 3
    top = 21 if (ruleset, name) == ("nes", "I") else 20
    for state in table[name].split() * 2:
        assert set(game.falling()) == drawn(state, x, top)
        game.tap("rotate_cw")


@pytest.mark.parametrize(
    ("level", "frames"), [(0, 48), (8, 8), (9, 6), (12, 5), (18, 3), (28, 2), (29, 1)]
)
def test_nes_speeds_after_the_first_blocks_wait(level, frames):
    game = Game("nes", rules={"start_level": level})
    assert [ticks_until(game, Dropped) for _ in range(3)] == [96 + frames, frames, frames]


def test_nes_auto_repeat_is_16_then_6_whatever_the_player_set():
    game = Game("nes", queue="T", handling={"das_ms": 50, "arr_ms": 0})
    game.press("left")
    assert ticks_with(game, Shifted, 40) == [0, 16, 22, 28]


def test_nes_a_blocked_shift_charges_at_once():
    game = Game("nes", queue="T", board=["...X......"] + [".........."] * 19)
    game.press("left")
    assert not ticks_with(game, Shifted, 3)
    assert of(Shifted, game.tap("rotate_ccw"))


def test_nes_soft_drop_starts_on_the_third_frame_and_stops_shifts():
    game = Game("nes", queue="T")
    game.press("soft_drop")
    game.press("left")
    assert ticks_with(game, Dropped, 8) == [2, 4, 6]
    assert left(game) == 4


def test_nes_down_must_be_pressed_again_and_pays_for_the_last_unbroken_drop():
    game = Game("nes", queue="OO")
    game.press("soft_drop")
    game.step(11)
    game.release("soft_drop")
    game.step()
    game.press("soft_drop")
    rows = bottom(game)
    fall_and_lock(game)
    assert (rows, game.stats.score) == (13, 13)
    ticks_until(game, Spawned)
    assert not ticks_with(game, Dropped, 40)


@pytest.mark.parametrize(
    ("row", "frames"), [(0, 10), (1, 10), (2, 12), (5, 12), (6, 14), (10, 16), (15, 18)]
)
def test_nes_entry_delay_grows_with_height(row, frames):
    game = Game("nes", queue="O", board=["....X....."] * row, rules={"start_level": 29})
    fall_and_lock(game)
    assert ticks_until(game, Spawned) == frames


def test_nes_a_clear_adds_17_to_20_frames():
    waits = set()
    for delay in range(4):
        game = Game("nes", queue="I", board=["XXX....XXX"])
        game.step(delay)
        game.press("soft_drop")
        fall_and_lock(game)
        waits.add(ticks_until(game, Spawned) - 10)
    assert waits == {17, 18, 19, 20}


@pytest.mark.parametrize(
    ("start", "first"), [(0, 10), (5, 60), (9, 100), (15, 100), (18, 130), (19, 140)]
)
def test_nes_level_transition_and_scoring_at_the_new_level(start, first):
    for lines, level in [(first - 2, start), (first - 1, start + 1), (first + 9, start + 2)]:
        game = Game("nes", queue="I", board=["XXX....XXX"], rules={"start_level": start})
        stats().lines = lines
        fall_and_lock(game)
        assert (game.stats.level, game.stats.score) == (level, 40 * (level + 1))


def test_nes_score_stops_at_999_999():
    game = Game("nes", queue="I", board=["XXXXX.XXXX"] * 4)
    stats().score = 999_000
    game.tap("rotate_cw")
    fall_and_lock(game)
    assert game.stats.score == 999_999


def test_nes_ends_when_a_block_locks_inside_the_stack():
    game = Game("nes", queue="O", board=["....X....."] * 19)
    game.step(100)
    assert not game.over
    game.step(48)
    assert game.over


@pytest.mark.parametrize(
    ("last", "rolls", "name"),
    [("T", [3], "O"), ("T", [7, 0], "Z"), ("O", [3, 4], "T"), ("I", [6, 2], "I")],
)
def test_nes_randomiser(last, rolls, name):
    rules, rolls = resolve_strictly(Request("nes")).board.rules, iter(rolls)
    assert RANDOMISERS["reroll"](rules, Queue(memory=[last]), lambda _: next(rolls)) == name


def test_tgm_randomiser_avoids_its_history_and_bad_openings():
    firsts = {
        of(Locked, fall_and_lock(Game("tgm", seed=seed, rules={"fall_ms": 0})))[0].shape.name
        for seed in range(30)
    }
    assert firsts == set("IJLT")
    game = Game("tgm", "zen", rules={"fall_ms": 0, "lock_delay_ms": 0, "entry_delay_ms": 0})
    names = [lock.shape.name for lock in of(Locked, game.step(2000))]
    # A repeat needs four rolls in a history of four: about (4/7)^3 / 7 = 2.7%, against 14%.
    assert 0.01 < sum(a == b for a, b in pairwise(names)) / len(names) < 0.045


def test_tgm_kicks_right_then_left_but_i_never():
    for name, turn, side, column in [
        ("T", "rotate_ccw", "left", 0),
        ("T", "rotate_cw", "right", 7),
    ]:
        game = Game("tgm", queue=name)
        game.tap(turn, *[side] * 6)
        assert of(Turned, game.tap("rotate_cw"))
        assert left(game) == column
    game = Game("tgm", queue="I")
    game.tap("rotate_cw", *["right"] * 6)
    assert not of(Turned, game.tap("rotate_cw"))


@pytest.mark.parametrize(("above", "turns"), [("....X.....", False), ("...X......", True)])
def test_tgm_centre_column_rule(above, turns):
    game = Game("tgm", queue="L", board=[above] + [".........."] * 20)
    assert bool(of(Turned, game.tap("rotate_cw"))) == turns


def test_tgm_initial_rotation_and_das_charged_in_the_entry_delay():
    game = Game("tgm", queue="OT")
    game.press("rotate_cw")
    game.press("soft_drop")
    assert ticks_until(game, Locked) == 19
    game.release("soft_drop")
    game.press("left")
    assert ticks_until(game, Spawned) == 30
    assert set(game.falling()) == drawn(".X./XX./.X.", 2, 20)
    game.step(2)
    assert left(game) == 0


def test_tgm_20g_and_a_lock_delay_that_moves_do_not_restart():
    game = Game("tgm", queue="T", rules={"start_level": 500})
    game.step()
    assert bottom(game) == 0
    game.step(9)
    game.tap("left")
    assert ticks_until(game, Locked) == 20


@pytest.mark.parametrize(("level", "ticks"), [(0, 64), (60, 16), (200, 64), (251, 1)])
def test_tgm_gravity(level, ticks):
    assert ticks_until(Game("tgm", rules={"start_level": level}), Dropped) == ticks


@pytest.mark.parametrize(("level", "plain", "cleared"), [(0, 1, 2), (99, 99, 101), (998, 998, 999)])
def test_tgm_levels_stop_until_a_clear(level, plain, cleared):
    for board, expected in [([], plain), (["XXX....XXX"], cleared)]:
        game = Game("tgm", queue="I", board=board, rules={"start_level": level})
        game.press("soft_drop")
        fall_and_lock(game)
        game.release("soft_drop")
        game.step(71 if board else 30)
        assert game.stats.level == expected
        assert game.over == (expected == 999)


def test_tgm_score_grade_and_clear_delay():
    game = Game("tgm", queue="I", board=["XXXXX.XXXX"] * 4, rules={"start_level": 10})
    assert game.step() and game.stats.grade == "9"
    game.tap("rotate_cw")
    game.press("soft_drop")
    fall_and_lock(game)
    # (ceil(14 / 4) + 17 rows dropped) × 4 rows × a combo of 7 × 4 for an empty field
    assert (game.stats.score, game.stats.grade) == (21 * 4 * 7 * 4, "5")
    assert ticks_until(game, Spawned) == 30 + 41


@pytest.mark.parametrize(("score_at_500", "grade"), [(40_000, "GM"), (39_999, "S9")])
def test_tgm_grand_master_needs_every_checkpoint(score_at_500, grade):
    game = Game("tgm", "endless")
    for level, score in [(300, 12_000), (500, score_at_500), (999, 126_000)]:
        fall_and_lock(game)
        stats().level, stats().score = level, score
        ticks_until(game, Spawned)
    assert game.stats.grade == grade

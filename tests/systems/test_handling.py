"""Each of these is something that players have held against another stacker."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.api import Game, Held, Locked, Shifted, Spawned
from tests.helpers import bottom, drawn, fall_and_lock, left, of, place, ticks_until

WIDE = {"width": 40}


def shifts(game, ticks):
    return {tick: e.dx for tick in range(ticks) for e in of(Shifted, game.step())}


def test_a_held_key_shifts_at_once_then_after_das_at_arr():
    game = Game(rules=WIDE, handling={"das_ms": 167, "arr_ms": 33})
    game.press("right")
    assert list(shifts(game, 15)) == [0, 10, 12, 14]


@pytest.mark.parametrize(("arr_ms", "columns"), [(0, 18), (8, 2)])
def test_arr_can_be_quicker_than_a_tick(arr_ms, columns):
    game = Game(queue="O", rules=WIDE, handling={"das_ms": 100, "arr_ms": arr_ms})
    game.press("left")
    assert shifts(game, 7) == {0: -1, 6: -columns}


@pytest.mark.parametrize(("ms", "rows"), [(0, 19), (17, 6), (50, 2)])
def test_soft_drop_speed(ms, rows):
    game = Game("guideline", "practice", handling={"soft_drop_ms": ms})
    game.press("soft_drop")
    game.step(6)
    assert (19 - bottom(game), game.stats.blocks) == (rows, 0)


@pytest.mark.parametrize(("restart", "first"), [(False, 0), (True, 10)])
def test_right_takes_over_again_when_left_is_released(restart, first):
    game = Game(rules=WIDE, handling={"arr_ms": 17, "das_restart": restart})
    game.press("right")
    game.step(12)
    game.press("left")
    assert shifts(game, 3) == {0: -1}
    game.release("left")
    assert next(iter(shifts(game, 12).items())) == (first, 1)


def test_inputs_within_a_tick_apply_in_order_however_short():
    def after(*actions):
        game = Game(queue="I")
        game.tap(*actions)
        return left(game)

    assert after(*["left"] * 5, "rotate_cw") == 2
    assert after("rotate_cw", *["left"] * 5) == 0


def test_presses_after_a_hard_drop_go_to_the_next_block():
    game = Game(queue="OO")
    game.tap("hard_drop", "left", "left", "hard_drop")
    game.step()
    assert game.rows() == ["..OOOO...."] * 2


def test_holding_hard_drop_places_one_block():
    game = Game()
    game.press("hard_drop")
    game.step(120)
    assert game.stats.blocks == 1


@pytest.mark.parametrize(("guard_ms", "wait", "blocks"), [(100, 2, 1), (100, 6, 2), (0, 0, 2)])
def test_a_drop_meant_for_a_block_that_just_locked_is_ignored(guard_ms, wait, blocks):
    game = Game(handling={"hard_drop_guard_ms": guard_ms})
    game.tap("sonic_drop")
    fall_and_lock(game)
    game.step(wait)
    game.tap("hard_drop")
    assert game.stats.blocks == blocks


@pytest.mark.parametrize("charge", [1, 9, 10, 50])
@pytest.mark.parametrize("how", ["hard_drop", "hold"])
def test_das_cut_holds_after_every_spawn(charge, how):
    game = Game(handling={"arr_ms": 0, "das_cut_ms": 200})
    game.press("right")
    game.step(charge)
    game.tap(how)
    assert list(shifts(game, 13)) == [12]


def test_a_charged_das_moves_the_block_before_a_drop_in_the_same_tick():
    game = Game(queue="OO", handling={"arr_ms": 0})
    game.press("left")
    game.step(20)
    game.tap("hard_drop")
    game.tap("hard_drop")
    assert game.rows() == ["OO........"] * 4


@settings(max_examples=30)
@given(
    st.sampled_from(["guideline", "modern", "tgm", "pentomino"]),
    st.sampled_from("ITSL"),
    st.sampled_from(["X..XX...XX", "XXXX..XXXX", "X.........", "XXX.XXX.XX"]),
    st.lists(
        st.sampled_from(["left", "right", "rotate_cw", "rotate_ccw", "rotate_180"]),
        min_size=1,
        max_size=6,
    ),
    st.sampled_from([1, 7, 25]),
)
def test_no_run_of_moves_keeps_a_block_from_locking(ruleset, name, row, moves, pause):
    rules = {"width": 10, "height": 12, "fall_ms": 100}
    game = Game(ruleset, "endless", queue=name, board=[row] * 5, rules=rules)
    # At worst every row allows 15 resets of half a second.
    for turn in range(13 * 16 * 30 // pause):
        game.tap(moves[turn % len(moves)])
        game.step(pause - 1)
        if game.stats.blocks:
            return
    pytest.fail("the block never locked")


def test_an_upward_kick_comes_out_the_same_wherever_the_gravity_timer_stood():
    outcomes = set()
    for wait in range(62):
        game = Game(queue="I", rules={"lock_delay_ms": "never"})
        game.step(wait)
        game.tap("sonic_drop")
        game.tap("rotate_cw", "rotate_cw")
        outcomes.add(tuple((game.step(), bottom(game))[1] for _ in range(125)))
    (heights,) = outcomes
    assert heights[0] > 0


def test_with_instant_arr_at_20g_a_block_falls_into_a_gap_that_it_passes():
    game = Game(
        queue="O", board=["XXXXXXX..X"] * 3, rules={"start_level": 20}, handling={"arr_ms": 0}
    )
    game.press("right")
    game.step(12)
    assert (left(game), bottom(game)) == (7, 0)


@pytest.mark.parametrize(
    ("setting", "pressed_before_drop", "turned"),
    [
        ("off", False, False),
        ("pressed", False, True),
        ("pressed", True, False),
        ("held", True, True),
    ],
)
def test_initial_rotation(setting, pressed_before_drop, turned):
    game = Game(queue="OT", rules={"entry_delay_ms": 100}, handling={"initial_rotation": setting})
    if pressed_before_drop:
        game.press("rotate_cw")
    game.tap("hard_drop")
    game.press("rotate_cw")
    ticks_until(game, Spawned)
    assert set(game.falling()) == drawn(".X./.XX/.X." if turned else ".X./XXX/...", 3, 20)


@pytest.mark.parametrize(("setting", "next_locked"), [("off", "T"), ("pressed", "I")])
def test_initial_hold(setting, next_locked):
    game = Game(queue="OTI", rules={"entry_delay_ms": 100}, handling={"initial_hold": setting})
    game.tap("hard_drop")
    game.press("hold")
    assert len(of(Held, game.step(10))) == (next_locked == "I")
    assert of(Locked, place(game))[0].shape.name == next_locked

"""Every press counts exactly once, whenever it comes and whatever the handling."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.api import Block, Falling, Game, Held, Locked, Shifted, each
from tests.helpers import bottom, drawn, fall_and_lock, left, of

HANDLING = st.fixed_dictionaries(
    {
        "das_ms": st.sampled_from([50, 167]),  # longer than any key is held below
        "arr_ms": st.sampled_from([0, 2, 33]),
        "soft_drop_ms": st.sampled_from([0, 8, 50]),
        "soft_drop_delay_ms": st.sampled_from([0, 150]),
        "das_cut_ms": st.sampled_from([0, 100]),
        "das_restart": st.booleans(),
        "hard_drop_guard_ms": st.sampled_from([0, 100]),
        "initial_rotation": st.sampled_from(["pressed", "held"]),
        "initial_hold": st.sampled_from(["pressed", "held"]),
    }
)
DELAYS = st.fixed_dictionaries(
    {
        "clear_delay_ms": st.sampled_from([0, 17, 100]),
        "entry_delay_ms": st.sampled_from([0, 17, 100]),
    }
)
MOVES = {
    "left": (-1, 0),
    "right": (1, 0),
    "rotate_cw": (0, 1),
    "rotate_ccw": (0, -1),
    "rotate_180": (0, 2),
}


def about_to_clear(ruleset="modern", queue="ITOSZ", **options):
    return Game(ruleset, "practice", board=["X.........", "XXX....XXX"], queue=queue, **options)


def pose(game):
    """How far the falling block has moved and turned from where a T starts."""
    ((_, _, block),) = each(Falling, Block)
    return left(game) - (block.state == 1) - 3, block.state


def press(game, action, held_ticks):
    """Returns the events, up to but not including the tick on which the key comes up."""
    game.press(action)
    events = game.step(held_ticks)
    game.release(action)
    return events


@settings(max_examples=210)
@given(
    handling=HANDLING,
    delays=DELAYS,
    way_out=st.sampled_from(["hard_drop", "hold"]),
    presses=st.lists(
        st.tuples(st.integers(0, 5), st.sampled_from(list(MOVES)), st.integers(0, 2)),
        min_size=1,
        max_size=3,
    ),
)
def test_moves_and_turns_reach_the_next_block_once(handling, delays, way_out, presses):
    game = about_to_clear(rules=delays, handling=handling)
    press(game, way_out, 0)
    for wait, action, held_ticks in presses:
        game.step(wait)
        press(game, action, held_ticks)
    game.step(30)
    columns, quarters = map(sum, zip(*(MOVES[action] for _, action, _ in presses), strict=True))
    assert pose(game) == (columns, quarters % 4)


@settings(max_examples=140)
@given(
    handling=HANDLING,
    delays=DELAYS,
    presses=st.lists(st.tuples(st.integers(0, 8), st.booleans()), min_size=1, max_size=3),
)
def test_drops_and_holds_count_once_and_in_order(handling, delays, presses):
    game = about_to_clear(queue="ITOSZLJ", rules=delays, handling=handling)
    events = press(game, "hard_drop", 0)
    coming, held, expected = list("TOSZLJ"), None, ["I"]
    for wait, holds_first in presses:
        events += game.step(wait)
        name = coming.pop(0)
        if holds_first:
            press(game, "hold", 0)
            name, held = held or coming.pop(0), name
        press(game, "hard_drop", 0)
        expected.append(name)
    events += game.step(60)
    assert [lock.shape.name for lock in of(Locked, events)] == expected
    assert len(of(Held, events)) == sum(holds_first for _, holds_first in presses)


@settings(max_examples=40)
@given(handling=HANDLING, delays=DELAYS, wait=st.integers(0, 14))
def test_a_tap_of_soft_drop_goes_as_far_whenever_it_comes(handling, delays, wait):
    def after(ticks):
        game = about_to_clear(rules=delays, handling=handling)
        press(game, "hard_drop", 0)
        game.step(ticks)
        press(game, "soft_drop", 0)
        game.step(30)
        return bottom(game)

    assert after(wait) == after(30) < 19


def test_a_turn_tapped_while_a_row_clears_has_the_block_appear_turned_even_at_20g():
    game = about_to_clear("guideline", rules={"fall_ms": 0})
    game.tap("hard_drop")
    game.tap("rotate_cw")
    game.step(20)
    assert set(game.falling()) == drawn(".X./.XX/.X.", 3, 2)


@pytest.mark.parametrize("keys", [("hold", "rotate_cw"), ("hard_drop", "rotate_cw")])
@pytest.mark.parametrize("buffer_presses", [True, False])
def test_a_turn_that_is_carried_over_and_still_held_is_a_quarter(keys, buffer_presses):
    game = Game(
        queue="OTO", handling={"initial_rotation": "held", "buffer_presses": buffer_presses}
    )
    for key in keys:
        game.press(key)
    game.step(3)
    assert pose(game) == (0, 1)


@pytest.mark.parametrize(
    ("handling", "action"),
    [
        ({"buffer_presses": False}, "left"),
        ({"buffer_presses": False}, "rotate_cw"),
        ({"buffer_presses": False}, "hard_drop"),
        ({"initial_rotation": "off"}, "rotate_cw"),
        ({"initial_hold": "off"}, "hold"),
    ],
)
def test_a_tap_between_blocks_can_be_switched_off(handling, action):
    game = about_to_clear("guideline", handling=handling)
    game.tap("hard_drop")
    game.tap(action)
    game.step(30)
    assert set(game.falling()) == drawn(".X./XXX", 3, 20)


@pytest.mark.parametrize("ruleset", ["nes", "tgm", "swing"])
def test_the_originals_keep_no_taps(ruleset):
    game = Game(ruleset, "endless", rules={"fall_ms": 17})
    fall_and_lock(game)
    assert not of(Shifted, game.tap("left") + game.step(35))


def test_a_key_that_is_held_at_all_holds_the_block():
    game = Game(queue="OTIL", handling={"initial_hold": "held"})
    game.press("hold")
    game.step(2)
    assert len(of(Held, game.tap("hard_drop") + game.step(3))) == 1


@pytest.mark.parametrize("soft_drop_ms", [0, 8, 33])
def test_the_second_row_of_a_soft_drop_waits_for_its_delay(soft_drop_ms):
    handling = {"soft_drop_ms": soft_drop_ms, "soft_drop_delay_ms": 150}
    game = Game("guideline", "practice", handling=handling)
    game.press("soft_drop")
    game.step(9)
    assert bottom(game) == 18
    game.step()
    assert bottom(game) < 18


@pytest.mark.parametrize(("soft_drop_ms", "arr_ms"), [(0, 2), (0, 0), (1, 2)])
def test_a_quick_soft_drop_falls_into_a_gap_that_it_passes(soft_drop_ms, arr_ms):
    handling = {"soft_drop_ms": soft_drop_ms, "arr_ms": arr_ms}
    game = Game("guideline", "practice", queue="O", board=["XXXXXXX..X"] * 2, handling=handling)
    game.press("soft_drop")
    game.step(3)
    game.press("right")
    game.step(20)
    assert (left(game), bottom(game)) == (7, 0)


def test_das_cut_holds_after_a_turn():
    game = Game(queue="T", rules={"width": 60}, handling={"arr_ms": 17, "das_cut_ms": 100})
    game.press("right")
    game.step(12)
    assert not of(Shifted, game.tap("rotate_cw") + game.step(5))
    assert of(Shifted, game.step())


def test_times_snap_to_the_nearest_tick():
    def first_repeat(das_ms):
        game = Game(handling={"das_ms": das_ms})
        game.press("left")
        return [tick for tick in range(12) if of(Shifted, game.step())][1]

    assert [first_repeat(ms) for ms in (92, 108, 109)] == [6, 6, 7]

import itertools

import pytest

from game.api import (
    Block,
    Ended,
    Falling,
    Game,
    Garbage,
    Intents,
    LinesCleared,
    Locked,
    Position,
    Speed,
    Stats,
    ToppedOut,
    each,
)
from game.components.board import Controls
from game.components.events import Attacked
from game.rules.levels import fall_speed, level_reached
from game.rules.ruleset import Rules
from tests.helpers import RULESETS, of, place, save, ticks_until

WELL = "XXXXX.XXXX"


def waiting():
    return each(Garbage)[0][1].waiting


def test_rows_above_a_clear_move_down_whole():
    game = Game(
        "guideline", "practice", queue="I", board=["X.........", "XXX....XXX", "XXXXXXXX.."]
    )
    place(game)
    assert game.rows() == ["X.........", "XXXXXXXX.."]


def test_rows_that_are_not_adjacent_clear():
    game = Game(queue="I", board=[".XXXX.XXXX", WELL, "XXXXX.XXX.", WELL])
    assert of(LinesCleared, place(game, "rotate_cw")) == [LinesCleared((0, 2), False)]
    assert game.rows() == [".XXXXIXXXX", "XXXXXIXXX."]


def test_the_very_top_row_clears():
    below = ["XXXXXXXXX."] * 19
    game = Game(queue="I", board=["XXX....XXX", *below])
    place(game)
    assert (game.rows(), game.over) == (below, False)


def test_five_rows_at_once():
    game = Game("pentomino", queue="I", board=["X..........."] + ["XXXXX.XXXXXX"] * 5)
    place(game, "rotate_cw", "sonic_drop")
    dropped = 22 - 1 - 2
    assert (game.rows(), game.stats.score, game.stats.attack) == (
        ["X..........."],
        1200 + dropped,
        6,
    )


def test_a_cell_keeps_its_identity_through_turning_locking_and_collapsing():
    game = Game(queue="T", board=["XXXX.XXXXX"])
    ((_, _, block),) = each(Falling, Block)
    tip = block.cells[game.falling().index((3, 19))]
    (locked,) = of(Locked, place(game, "rotate_cw"))
    assert dict(zip(locked.entities, locked.cells, strict=True))[tip] == (4, 2)
    assert dict(each(Position))[tip] == Position(4, 1)


@pytest.mark.parametrize(("mode", "rows", "level"), [("marathon", 150, 15), ("sprint", 40, 1)])
def test_row_goals(mode, rows, level):
    game = Game("guideline", mode, queue="II", board=["XXX....XXX"] * 2)
    each(Stats)[0][1].lines = rows - 2
    assert not of(Ended, place(game))
    assert of(Ended, place(game)) == [Ended("won", "goal")]
    assert game.stats.level == level


def test_ultra_lasts_two_minutes():
    game = Game("guideline", "ultra", rules={"fall_ms": "never"})
    assert ticks_until(game, Ended, most=8000) == 120 * 60


def test_dig_starts_with_ten_staggered_rows():
    rows = Game("guideline", "dig").rows()
    assert [row.count(".") for row in rows] == [1] * 10
    assert all(a != b for a, b in itertools.pairwise(rows))


def test_digging_out_wins(home):
    save(
        home / "modes/shallow.toml",
        'extend = "dig"\ngarbage_rows = 0\nfield = ["XXXX..XXXX", "XXXXX.XXXX"]',
    )
    assert of(Ended, place(Game("guideline", "shallow", queue="O"))) == []
    game = Game("guideline", "shallow", queue="T")
    assert of(Ended, place(game, "rotate_ccw", "right")) == [Ended("won", "goal")]


def test_zen_empties_the_board_and_goes_on():
    game = Game("guideline", "zen", queue="OO", board=["....X....."] * 19)
    place(game)
    assert (game.rows(), game.over, len(game.falling())) == ([], False, 4)


def test_practice_has_no_gravity_and_no_lock_timer():
    game = Game("guideline", "practice")
    start = game.falling()
    game.step(600)
    assert game.falling() == start
    game.tap("sonic_drop", *["left", "right"] * 20)
    game.step(600)
    assert game.stats.blocks == 0


def test_in_practice_a_ruleset_without_hard_drop_locks_by_soft_drop():
    game = Game("lab", "practice", queue="I")
    game.tap(*["soft_drop"] * 20)
    assert game.stats.blocks == 1


@pytest.mark.parametrize(
    ("ruleset", "mode", "rules", "reason"),
    [
        ("guideline", "master", {}, "levels stop at 20"),
        ("guideline", "dig", {"height": 8}, "room for 6"),
    ],
)
def test_a_mode_that_cannot_work_is_refused_with_the_reason(ruleset, mode, rules, reason):
    with pytest.raises(ValueError, match=reason):
        Game(ruleset, mode, rules=rules)


def test_garbage_rises_after_a_lock_that_clears_nothing_up_to_the_cap():
    game = Game(queue="OO")
    waiting().extend([3, 7])
    place(game)
    rows = game.rows()
    assert rows[:2] == ["....OO...."] * 2
    assert [row.count(".") for row in rows[2:]] == [1] * 8
    assert len(set(rows[2:5])) == len(set(rows[5:])) == 1
    assert waiting() == [2]


@pytest.mark.parametrize(
    ("incoming", "remains", "sent"), [([1, 5], [2], []), ([1], [], [Attacked(3)])]
)
def test_an_attack_cancels_the_oldest_garbage_first(incoming, remains, sent):
    game = Game(queue="I", board=["X.........", *[WELL] * 4])
    waiting().extend(incoming)
    assert of(Attacked, place(game, "rotate_cw")) == sent
    assert (waiting(), game.rows(), game.stats.attack) == (remains, ["X........."], 4)


def test_a_clear_that_sends_nothing_still_holds_garbage_back():
    game = Game("modern", queue="I", board=["X.........", "XXX....XXX"])
    waiting().append(2)
    place(game)
    assert (waiting(), game.rows()) == ([2], ["X........."])


def test_a_users_ruleset_extends_a_bundled_one_and_draws_one_state(home):
    save(
        home / "rulesets/corner.toml",
        '''
        extend = "guideline"
        [blocks.V]
        shape = """
        X.
        XX"""
        ''',
    )
    game = Game("corner", queue="V")
    place(game, "rotate_cw")
    assert game.rows() == ["....VV....", "....V....."]


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("mode", ["zen", "practice", "sprint", "ultra", "dig"])
def test_a_mode_that_keeps_one_speed_keeps_it_on_every_ruleset(ruleset, mode):
    sim = Game(ruleset, mode)._board.timeline.sim
    rules, stats = sim.one(Rules), sim.one(Stats)
    first = fall_speed(rules, stats, Speed())
    later = Stats(level=level_reached(rules, 300, 10**6), ticks=60 * 3600)
    assert (rules.level_up == "never" or mode == "practice", fall_speed(rules, later, Speed())) == (
        True,
        first,
    )
    assert (first == 0) == (mode == "practice")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_zen_cannot_be_lost_on_any_ruleset(ruleset):
    game, events = Game(ruleset, "zen", rules={"fall_ms": 0}), []
    game.press("soft_drop")
    while len(of(ToppedOut, events)) < 2:
        events += game.tap("hard_drop") + game.step(10)
    assert not game.over


def waiting_presses(game):
    sim = game._board.timeline.sim
    return len(sim.one(Intents)) + len(sim.one(Controls).buffered)


def test_keys_do_not_fall_behind_at_a_top_out_that_is_forgiven():
    game, top_outs = Game("modern", "zen"), 0
    for _ in range(200):
        top_outs += len(of(ToppedOut, game.tap("rotate_cw", "left", "left", "hard_drop")))
        assert waiting_presses(game) == 0
    assert top_outs > 10


@pytest.mark.parametrize(
    ("actions", "rules"), [(["hold", "hard_drop"], {}), (["hard_drop"], {"entry_delay_ms": 500})]
)
def test_keys_that_come_faster_than_blocks_do_not_pile_up(actions, rules):
    game = Game("modern", "zen", rules=rules | {"height": 128})
    for _ in range(100):
        game.tap(*actions)
    assert 0 < waiting_presses(game) <= 32 + len(actions)

"""A match while files change under it, mods fail and blocks are taken back."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.api import Game, Hud, Stats, each
from game.components.events import Fault
from game.components.inputs import Edge, Paint, SetQueue
from game.config.resolver import resolve
from game.engine.board.recording import board_digest
from game.engine.board.timeline import Timeline, first_difference
from game.engine.match.clock import Clock
from game.engine.storage.replays import read_replay, write_replay
from game.rules.handling import Handling
from game.rules.ruleset import Rules
from tests.helpers import (
    ACTIONS,
    BUNDLED,
    RULESETS,
    Sitting,
    mod_source,
    of,
    place,
    random_script,
    save,
    top_out,
)


@pytest.mark.parametrize("rate", [24, 60, 144, 1000])
def test_ticks_follow_the_clock_at_any_frame_rate(rate):
    clock = Clock()
    assert sum(clock.due(1 / rate) for _ in range(10 * rate)) == 600


def test_a_stall_is_not_made_up_for_and_a_key_borrows_one_tick_only():
    clock = Clock()
    assert clock.due(5) == 1
    assert (clock.borrow(), clock.borrow()) == (True, False)
    assert [clock.due(1 / 60), clock.due(1 / 60)] == [0, 1]


def test_rules_change_at_once_but_the_board_waits(home):
    game = Sitting(home, queue=("O", "O"))
    game.tap("hard_drop")
    assert game.save(game.config, "[rules]\nfall_ms = 50\nwidth = 6") == ["width"]
    game.tap(ticks=9)
    assert game.sim.rows() == ["....OO...."] * 2
    assert (min(y for _, y in game.sim.falling()), game.sim.one(Rules).width) == (16, 10)
    assert game.match.marks == {"tweak"}


def test_handling_and_looks_cost_no_record(home):
    game = Sitting(home)
    game.tap()
    game.save(game.config, '[handling]\narr_ms = 0\n[rules]\ntheme = "daylight"\nwidth = 10')
    assert (game.match.marks, game.match.category.variant) == (set(), "")
    save(game.config, "[rules]\nwidth = 12\n[mod.bombs]\nradius = 2\none_in = 6")
    assert Sitting(home, mods=("bombs",)).match.category.variant == "bombs.radius=2 width=12"


def counting(fields="", body="pass"):
    return mod_source(
        f"count = tick.one(Count); count.ticks += 1; {body}",
        "SCORE",
        f"@dataclass(slots=True)\nclass Count:\n    ticks: int = 0\n    {fields}",
        "mod.state(Count); mod.system(System, Phase.SCORE)",
    )


def the_count(game):
    return game.sim.one(game.match.settings.board.mods[0].module.Count)


def test_a_reload_keeps_the_board_and_components_even_with_a_new_field(home):
    path = save(home / "mods/count.py", counting())
    game = Sitting(home, mods=("count",))
    game.tap("hard_drop", ticks=5)
    rows = game.sim.rows()
    game.save(
        path, counting("seen: list = field(default_factory=list)", "count.seen.append(tick.now)")
    )
    game.tap()
    assert (game.sim.rows(), the_count(game).ticks, the_count(game).seen) == (rows, 7, [6, 7])
    assert game.match.replay().rounds[0][0].ticks == 7


def test_after_100_reloads_each_system_runs_once_a_tick(home):
    path = save(home / "mods/count.py", counting())
    game = Sitting(home, mods=("count",))
    for edition in range(100):
        game.tap(ticks=1)
        game.save(path, counting(body=str(edition)))
    assert the_count(game).ticks == 100


@pytest.mark.parametrize(
    "harm",
    [
        "1 / 0",
        "raise SystemExit",
        "tick.one(Award).points = 'many'",
        "esper.delete_entity(tick.board)",
        "esper.create_entity(Settled(), Position(0.5, 1))",
        "tick.one(Intents).append('left')",
        "esper.create_entity(n for n in ())",
    ],
)
def test_a_failing_mod_is_switched_off_and_leaves_no_mark(home, harm):
    body = f"if tick.now == 20:\n    esper.delete_entity(each(Settled)[0][0])\n    {harm}"
    path = save(home / "mods/bad.py", mod_source(body, "SCORE"))
    game, plain = Sitting(home, mods=("bad",)), Sitting(home)
    for sitting in (game, plain):
        sitting.tap("hard_drop", ticks=400)
        sitting.tap("hard_drop")  # This lock takes a snapshot.
    assert [failure.name for failure in game.match.failures] == ["bad"]
    assert game.seen == plain.seen
    game.save(path, mod_source("tick.one(Hud).readouts['back'] = 'yes'"))
    game.tap()
    assert game.sim.one(Hud).readouts == {"back": "yes"}


def test_one_mods_failure_leaves_the_others_running(home):
    save(home / "mods/bad.py", mod_source("assert tick.now < 5"))
    game = Sitting(home, mods=("bad", "wind"))
    game.tap(ticks=10)
    assert [mod.name for mod in game.sim.mods] == ["wind"]


def test_undo_and_redo_by_block_restore_the_randomiser_and_mods(home):
    save(
        home / "mods/count.py",
        mod_source(
            "tick.one(Count).n += len(tick.events(Locked))",
            "LOCK",
            "@dataclass\nclass Count:\n    n: int = 0",
            "mod.state(Count); mod.system(System, Phase.LOCK)",
        ),
    )
    game = Sitting(home, "guideline", "practice", mods=("count",))
    history = []
    for block in range(9):
        history.append(game.seen)
        game.tap("hold", ticks=3) if block == 4 else None
        game.tap(*["left", "right"][block % 2 :][:1] * 4, "hard_drop", ticks=40)
    end = game.seen
    for blocks in reversed(range(9)):
        assert game.match.undo()
        game.tap(ticks=1)
        assert (game.seen, the_count(game).n) == (history[blocks], blocks)
    assert not game.match.undo()
    while game.match.redo():
        game.tap(ticks=1)
    assert game.seen == end
    game.match.undo()
    game.tap("hard_drop")
    assert not game.match.redo()
    assert first_difference(game.match.timeline.finish()) is None


def test_undo_keeps_what_was_painted_before_the_block(home):
    game = Sitting(home, "guideline", "practice")
    game.match.edit(Paint(((0, 0, "T"), (1, 0, "T"), (9, 0, "X"))))
    game.match.edit(SetQueue(("O",)))
    game.tap(ticks=3)
    game.tap("hard_drop")
    assert game.sim.rows() == ["....OO....", "TT..OO...X"]
    game.match.undo()
    assert game.sim.rows() == ["TT.......X"]


FINESSE = [
    ("TJL", [], "1 2 1 0 1 2 2 1"),
    ("TJL", ["rotate_cw"], "2 2 3 2 1 2 3 3 2"),
    ("TJL", ["rotate_cw"] * 2, "3 4 3 2 3 4 4 3"),
    ("TJL", ["rotate_ccw"], "2 3 2 1 2 3 3 2 2"),
    ("SZ", [], "1 2 1 0 1 2 2 1"),
    ("SZ", ["rotate_cw"], "2 2 2 1 1 2 3 2 2"),
    ("I", [], "1 2 1 0 1 2 1"),
    ("I", ["rotate_cw"], "2 2 2 2 1 1 2 2 2 2"),
    ("O", [], "1 2 2 1 0 1 2 2 1"),
]


@pytest.mark.parametrize(("names", "turns", "fewest"), FINESSE)
def test_wasted_presses_are_counted_against_the_finesse_table(names, turns, fewest):
    for name in names:
        for column, best in enumerate(map(int, fewest.split())):
            game, presses = (
                Game("guideline", "practice", queue=name),
                [*turns, *["left"] * 6, *["right"] * column],
            )
            assert len(of(Fault, place(game, *presses))[0].shortest) == best
            assert game.stats.faults == len(presses) - best


def test_a_hold_to_the_wall_is_one_press_and_a_tuck_is_no_fault():
    game = Game(
        "guideline", "practice", queue="OO", board=["........XX", "..........", ".........."]
    )
    game.press("left")
    game.step(30)
    game.release("left")
    place(game)
    place(game, "sonic_drop", *["right"] * 4)
    assert (game.rows()[-1], each(Stats)[0][1].faults) == ("OO......OO", 0)


TWEAKS = [
    "[rules]\nfall_ms = 30",
    "[handling]\narr_ms = 0",
    "[rules.scoring]\nper_row = 7\n[mod.bombs]\none_in = 1",
    "[mod.tide]\nfirst_ms = 900",
    "",
]


@settings(max_examples=10)
@given(
    seed=st.integers(0, 999),
    ruleset=st.sampled_from(RULESETS),
    mods=st.sets(st.sampled_from(BUNDLED)),
    tweaks=st.dictionaries(st.integers(1, 700), st.sampled_from(TWEAKS), max_size=4),
    stops=st.lists(st.integers(0, 700), min_size=2, max_size=4),
)
def test_playing_seeking_and_resuming_all_agree(home, seed, ruleset, mods, tweaks, stops):
    save(home / "config.toml", "")
    game = Sitting(home, ruleset, "zen", seed=seed, mods=tuple(mods), rules={"width": 6})
    script = [
        [Edge(a, verb == "press") for verb, a in edges]
        for edges in random_script(seed, 700, [*ACTIONS, "mirror"])
    ]
    digests = [board_digest(game.sim)]
    for tick, edges in enumerate(script, start=1):
        if tick in tweaks:
            game.save(game.config, tweaks[tick])
        game.match.timeline.pending += edges
        game.match.tick()
        digests.append(board_digest(game.sim))
    write_replay(home / "game.qfr", game.match.replay())

    save(home / "config.toml", "[rules]\nfall_ms = 1")
    ((recording,),) = read_replay(home / "game.qfr").rounds
    assert first_difference(recording) is None
    timeline = Timeline.of(recording)
    for tick in [700, *stops]:
        timeline.seek(tick)
        assert board_digest(timeline.sim) == digests[tick]
    for tick in range(stops[-1] + 1, 701):
        timeline.pending += recording.journal.get(tick, ())
        timeline.step()
    assert board_digest(timeline.sim) == digests[700]


@pytest.mark.parametrize(
    "harm",
    [
        "tick.one(Intents).append('left')",
        "esper.add_component(each(Falling)[0][0], Block(None))",
        "tick.one(Queue).names = 5",
    ],
)
def test_only_the_guilty_mod_is_blamed_and_the_past_stands(home, harm):
    save(home / "config.toml", "[mod.tide]\nfirst_ms = 100")
    save(home / "mods/bad.py", mod_source(f"if tick.now == 40: {harm}", "INPUT"))
    game, innocent = Sitting(home, mods=("bad", "tide")), Sitting(home, mods=("tide",))
    for sitting in (game, innocent):
        sitting.tap(ticks=45)
        sitting.tap("hard_drop")
    assert ([failure.name for failure in game.match.failures], game.seen) == (
        ["bad"],
        innocent.seen,
    )


def test_undo_survives_a_mod_that_does_not_repeat_itself(home):
    save(
        home / "mods/bad.py",
        mod_source("assert tick.now not in SEEN; SEEN.add(tick.now)", top="SEEN = set()"),
    )
    game = Sitting(home, "guideline", "practice", mods=("bad",))
    for _ in range(2):
        game.tap("hard_drop", ticks=5)
    assert not game.match.undo()
    assert (
        [failure.name for failure in game.match.failures],
        game.sim.one(Stats).blocks,
    ) == (["bad"], 2)


def test_a_resumed_game_keeps_its_own_rules_except_for_what_is_tweaked(home):
    old = Sitting(home, rules={"start_level": 10})
    old.tap("hard_drop")
    save(home / "config.toml", '[mods]\nenabled = "bombs"')
    game = Sitting(home, resumed=old.match.timeline)
    game.save(
        game.config, '[rules]\nghost = false\n[mods]\nenabled = "bombs"\n[mod.bombs]\none_in = 2'
    )
    game.tap()
    assert (game.sim.one(Rules).ghost, game.sim.one(Stats).level, game.sim.mods) == (False, 10, ())


def test_a_misspelt_mod_leaves_the_running_ones_on(home):
    save(home / "config.toml", '[mods]\nenabled = "wind"')
    game = Sitting(home)
    game.tap()
    game.save(game.config, '[mods]\nenabled = "wnid"')
    assert ([mod.name for mod in game.sim.mods], game.match.marks) == (["wind"], set())


def test_other_settings_apply_when_the_ruleset_in_play_is_deleted(home):
    ruleset = save(home / "rulesets/mine.toml", 'extend = "guideline"')
    game = Sitting(home, "mine")
    ruleset.unlink()
    save(game.config, "[handling]\ndas_ms = 50")
    settings = resolve(game.library, game.request, game.match.settings)
    assert (
        settings.board.handling.das_ms,
        '"mine" is not known' in str(settings.problems),
    ) == (50, True)


def test_a_match_tweaked_midway_keeps_every_round_in_its_replay(home):
    game = Sitting(home, mode="versus", bot="none")
    for _ in range(2):
        game.count_down()
        game.tap()
        game.save(game.config, "[rules]\nfall_ms = 20")
        while game.match.runner.round.stage == "playing":
            game.tap("hard_drop")
    write_replay(home / "match.qfr", game.match.replay())
    rounds = read_replay(home / "match.qfr").rounds
    assert [[first_difference(board) for board in boards] for boards in rounds] == [
        [None, None]
    ] * 2
    assert game.sim.one(Rules).fall_ms == 20


def test_undo_after_a_top_out_takes_todays_handling_and_redo_ends_the_game_again(home):
    game = Sitting(home, "guideline", "practice")
    top_out(game.match.runner, 0)
    game.save(game.config, "[handling]\ndas_ms = 50")
    game.match.undo()
    game.tap(ticks=1)
    assert (game.match.runner.over, game.sim.one(Handling).das_ms) == (False, 50)
    game.match.redo()
    game.tap(ticks=1)
    assert game.match.runner.over

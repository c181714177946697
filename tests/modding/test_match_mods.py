"""Mods' systems in the match."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.api import Callout, Game, Garbage, Match, ModError, each
from game.components.inputs import Incoming
from game.components.match import Standing
from game.engine.match.autosave import Autosave
from game.engine.match.live import LiveMatch
from game.engine.match.playback import Playback
from game.engine.match.save_loader import SaveLoader
from game.engine.storage.archive import Archive
from game.engine.storage.replays import read_replay
from game.modding import watchdog
from game.modding.loader import load_mod
from tests.helpers import Sitting, mod_source, of, run, save

QUAD = 'extend = "practice"\nfield = ["X.........", {}]'.format('"XXXX.XXXXX", ' * 4)


@pytest.fixture
def rule(home):
    def write(body, phase="JUDGE", name="rule", **parts):
        return save(home / f"mods/{name}.py", mod_source(body, f"MatchPhase.{phase}", **parts))

    return write


@pytest.fixture
def quads(home):
    """Start a match in which the first I of any seat clears four rows, which attack with four."""
    save(
        home / "rulesets/long.toml",
        'extend = "modern"\n[blocks]\n' + "".join(f"{n} = false\n" for n in "OTSZJL"),
    )
    save(home / "modes/well.toml", QUAD)
    return lambda players=3: Match("long", "well", players=players, mods=["rule"])


def clear_four(match, seat):
    board = match.boards[seat]
    board.place(next(p for p in board.placements() if {x for x, _ in p.cells} == {4}))
    match.step(3)


def waiting(match):
    return [board.rows() and sum(each(Garbage)[0][1].waiting) for board in match.boards]


def test_a_mod_picks_the_target(rule, quads):
    rule("for _, target in each(Target): target.seat = 2", "TARGET")
    clear_four(match := quads(), 0)
    assert waiting(match) == [0, 0, 4]


@pytest.mark.parametrize(
    ("change", "rows"),
    [
        ("pass", [0, 4, 0]),
        ("attacks[0].rows *= 2.6", [0, 10, 0]),
        ("attacks[0].seat = 0", [4, 0, 0]),
        ("attacks.clear()", [0, 0, 0]),
        ("attacks[0].rows = -3", [0, 0, 0]),
        ("attacks.append(Attack(None, 2, 1))", [0, 4, 1]),
    ],
)
def test_a_mod_changes_drops_and_adds_attacks(rule, quads, change, rows):
    rule(f"if attacks := tick.one(Attacks): {change}", "ATTACK")
    clear_four(match := quads(), 0)
    assert waiting(match) == rows


@pytest.mark.parametrize(
    ("mode", "players", "named", "winners"),
    [("versus", 2, [1], [1]), ("royale", 4, [3, 1], [1, 3]), ("teams", 4, [2], [2, 3])],
)
def test_winners_end_the_round_for_their_teams(rule, mode, players, named, winners):
    rule(f"if tick.now == 9: tick.one(Winners).seats += {named}")
    match = Match("modern", mode, players=players, mods=["rule"])
    match.step(8)
    assert not match.over
    match.step()
    assert (match.over, match.winners) == (True, winners)


def test_the_rest_are_placed_by_their_score(home, rule):
    rule("if tick.now == 9: tick.one(Winners).seats.append(0)")
    save(
        home / "mods/pay.py",
        mod_source("tick.one(Award).points = [0, 1, 3, 1][tick.seat]", "SCORE"),
    )
    save(home / "config.toml", "opponents.royale_boards = 4")
    game = Sitting(home, "modern", "royale", mods=("pay", "rule"))
    game.tap(ticks=9)
    assert [game.match.runner.of_seat(seat, Standing).place for seat in range(4)] == [1, 3, 2, 3]


def test_a_seat_without_playing_is_out_and_the_last_one_wins(rule):
    rule("if tick.now % 5 == 0: esper.remove_component(each(Playing)[0][0], Playing)")
    match = Match("modern", "royale", players=3, mods=["rule"])
    match.step(20)
    assert ([board.stats.ticks for board in match.boards], match.winners) == ([5, 10, 10], [2])


@pytest.mark.parametrize(("result", "winners"), [("won", [1]), ("lost", [0])])
def test_an_outcome_in_a_match(home, result, winners):
    body = f"if tick.seat == 1 and tick.now == 3: tick.one(Outcome).result = {result!r}"
    match = Match(mods=[save(home / "ends.py", mod_source(body, "JUDGE"))])
    match.step(3)
    assert match.winners == winners


def test_seats_can_be_read_but_their_boards_cannot_be_changed(rule, quads):
    rule("""
        for _, seat, stats, stack in each(Seat, Stats, Stack):
            tick.send(Callout(f"{seat.team} {stats.lines} {stack.height}"), to=seat.number)
            stats.lines = 99
    """)
    clear_four(match := quads(), 1)
    told = [of(Callout, events)[0].text for events in match.step()]
    assert (told, match.boards[1].stats.lines) == (["0 0 5", "1 4 1", "2 0 5"], 4)


BOTH_WAYS = """
    import esper
    from dataclasses import dataclass
    from game.api import *

    @dataclass
    class Note:
        seat: int

    class Write(esper.Processor):
        def process(self, tick):
            if tick.now == 1 and tick.seat == 0:
                tick.send(Note(0), to="match")
                tick.send(Callout("direct"), to=1)

    class Answer(esper.Processor):
        def process(self, tick):
            for note in tick.events(Note):
                tick.send(Callout(f"from {note.seat}"), to=2)
                tick.send(Callout("everyone"), to="all")

    def setup(mod):
        mod.system(Write, Phase.JUDGE)
        mod.system(Answer, MatchPhase.JUDGE)
"""


def test_events_go_to_the_match_and_to_single_seats(home):
    match = Match(players=3, mods=[save(home / "notes.py", BOTH_WAYS)])
    texts = [[callout.text for callout in of(Callout, events)] for events in match.step(2)]
    assert texts == [["everyone"], ["direct", "everyone"], ["from 0", "everyone"]]


def test_a_lone_board_can_send_to_its_own_seat(home):
    path = save(home / "echo.py", mod_source('tick.send(Callout("me"), to=0)', "JUDGE"))
    assert of(Callout, Game(mods=[path]).step(2)) == [Callout("me")]


# State


COUNTER = {
    "top": "@dataclass\nclass Count:\n    locks: int = 0\n    ticks: int = 0",
    "setup": 'mod.state(Count, world="match"); mod.system(System, {phase})',
}
EVERY_THIRD = """
    count = tick.one(Count)
    count.ticks += 1
    if tick.one(Stats).blocks > count.locks:
        count.locks += 1
        tick.send(Callout(f"{count.locks} {count.ticks} {tick.random('x').randrange(999)}"), to=0)
"""


def drop(game, ticks=5):
    game.tap("hard_drop", ticks=1)
    events = [event for _ in range(ticks) for event in game.match.tick().boards[0]]
    return [callout.text for callout in of(Callout, events)]


@settings(max_examples=8)
@given(st.lists(st.sampled_from([5, 5, 320]), min_size=1, max_size=4), st.data())
def test_undo_and_redo_take_the_match_with_them(home, rule, waits, data):
    rule(EVERY_THIRD, **COUNTER)
    game = Sitting(home, "modern", "practice", mods=("rule",))
    for ticks in waits:
        drop(game, ticks)
    for _ in range(undos := data.draw(st.integers(1, len(waits)))):
        assert game.match.undo()
    for _ in range(redos := data.draw(st.integers(0, undos))):
        assert game.match.redo()
    now = game.sim.now
    locks = len(waits) - undos + redos + 1
    assert drop(game)[-1].split()[:2] == [str(locks), str(now + 1)]


def test_continue_restores_the_match_and_what_was_on_its_way(home, rule):
    rule(EVERY_THIRD, **COUNTER)
    game = Sitting(home, "modern", "practice", mods=("rule",))
    drop(game, 400)
    game.tap("hard_drop", ticks=1)  # The match's answer has not yet reached the board.
    archive = Archive(home)
    Autosave(archive, game.match).save()
    loader = SaveLoader(archive.saved, archive.saved.listed()[0][0], ())
    assert loader.work(60)
    resumed = Sitting(home, "modern", "practice", mods=("rule",))
    resumed.match = LiveMatch(game.match.settings, None, loader.timeline, loader.history)
    resumed.count_down()

    def next_callouts(sitting):
        return [c.text for c in of(Callout, sitting.match.tick().boards[0])] + drop(sitting)

    expected = next_callouts(game)
    assert (len(expected), next_callouts(resumed)) == (2, expected)


def test_a_game_runs_match_systems_and_copies_their_state(rule):
    rule(EVERY_THIRD, **COUNTER)
    game = Game("modern", "practice", mods=["rule"])
    game.tap("hard_drop")
    game.step()
    twin, snapshot = game.clone(), game.snapshot()
    expected = of(Callout, game.tap("hard_drop") + game.step())
    game.restore(snapshot)
    found = [of(Callout, each.tap("hard_drop") + each.step()) for each in (game, twin)]
    assert (expected[0].text.split()[:2], found) == (["2", "3"], [expected] * 2)


def test_a_game_is_over_when_its_match_is(rule):
    rule("if tick.now == 4: tick.one(Winners).seats.append(0)")
    game = Game(mods=["rule"])
    game.step(10)
    assert (game.over, game.stats.ticks) == (True, 4)


def test_each_round_starts_afresh(home, rule):
    body = """
        tick.one(Count).ticks += 1
        seat = each(Seat)[0][0]
        assert esper.has_component(seat, Mark) == (tick.now > 1)
        esper.add_component(seat, Mark())
        if tick.one(Count).ticks == 7: tick.one(Winners).seats.append(1)
    """
    rule(body, top=COUNTER["top"] + "\nclass Mark: pass", setup=COUNTER["setup"])
    game = Sitting(home, "modern", "versus", mods=("rule",), bot="none")
    game.tap(ticks=400)
    rounds = game.match.replay().rounds
    assert (game.match.runner.over, game.match.failures) == (True, [])
    assert [[(b.ticks, b.won) for b in boards] for boards in rounds] == [
        [(7, False), (7, True)]
    ] * 2


def test_an_edit_keeps_the_state_and_settings_follow_the_config(home, rule):
    parts = {
        "top": COUNTER["top"] + "\n@dataclass\nclass Settings:\n    step: int = 1",
        "setup": "mod.settings(Settings); " + COUNTER["setup"],
    }
    body = "tick.one(Count).ticks += {} * tick.one(Settings).step"
    path = rule(body.format(1), **parts)
    game = Sitting(home, "modern", "zen", mods=("rule",))
    game.tap(ticks=2)
    game.save(path, mod_source(body.format(10), "MatchPhase.JUDGE", **parts))
    game.tap(ticks=2)
    game.save(game.config, "mod.rule.step = 10")
    game.tap(ticks=2)
    assert game.match.runner.world.one(game.sim.mods[0].module.Count).ticks == 222


# Replays


def test_a_replay_knows_who_won_without_the_mod(home, rule):
    path = rule(
        """
        if tick.now == 5:
            tick.send(Callout("Soon"), to=0)
            tick.one(Attacks).append(Attack(None, 0, 2))
        if tick.now == 20: tick.one(Winners).seats.append(1)
    """,
        "ATTACK",
    )
    match = Match("modern", mods=["rule"])
    match.step(30)
    match.save_replay(replay := home / "match.qfr")
    path.unlink()
    assert run("replay", "verify", replay).exit_code == 0
    boards = read_replay(replay).rounds[0]
    playback = Playback(boards)
    events = [event for _ in range(20) for event in playback.tick().boards[0]]
    assert (of(Callout, events), Incoming(2) in boards[0].journal[6]) == ([Callout("Soon")], True)
    assert (playback.runner.over, playback.runner.winners) == (True, [1])
    playback.seek(10)
    assert playback.runner.winners == []


# Failures


HARMS = [
    "1 / 0",
    "each(Target)[0][1].seat = 2",
    "each(Target)[0][1].seat = None",
    "each(Target)[0][1].aim = 'mine'",
    "each(Standing)[0][1].wins = 'many'",
    "tick.one(Attacks).append((0, 1, 2))",
    "tick.one(Attacks).append(Attack(0, -1, 2))",
    "tick.one(Attacks).append(Attack(0, 1, float('nan')))",
    "tick.one(Winners).seats = 1",
    "tick.one(Winners).seats.append(each(Seat)[0][1])",
    "esper.delete_entity(each(Seat)[0][0])",
    "esper.delete_entity(tick.board, immediate=True)",
    "esper.remove_component(each(Seat)[1][0], Target)",
    "esper.create_entity(Seat(2, 2, False), Playing())",
    "esper.create_entity(Standing())",
    "tick.send(Callout('x'))",
    "tick.deal('I')",
    "tick.one(Queue)",
    "raise SystemExit",
    "while True: pass",
]


@pytest.mark.parametrize("harm", HARMS)
def test_a_failing_rule_is_named_and_the_built_in_ones_finish_the_round(
    home, rule, monkeypatch, harm
):
    monkeypatch.setattr(watchdog, "MOST_SECONDS", 0.3)
    path = rule(f"if tick.now == 5:\n    {harm}", setup="mod.replace('judge', System)")
    game = Sitting(home, "modern", "versus", mods=("rule", "wind"), bot="none")
    while game.match.runner.round.stage == "playing":
        game.tap("hard_drop")
    (error,) = game.match.failures
    assert (error.path, error.line in (6, 8), game.match.runner.winners) == (path, True, [1])
    assert [mod.name for mod in game.sim.mods] == ["wind"]


def test_a_mended_rule_comes_back(home, rule):
    path = rule("1 / 0")
    game = Sitting(home, "modern", "versus", mods=("rule",), bot="none")
    game.tap()
    game.save(path, mod_source("tick.one(Winners).seats.append(1)", "MatchPhase.JUDGE"))
    game.tap()
    assert (game.match.failures, game.match.runner.winners) == ([], [1])


def test_state_that_cannot_be_copied_switches_its_mod_off(home, rule):
    rule("esper.add_component(tick.board, (n for n in ()))")
    game = Sitting(home, "modern", "zen", mods=("rule",))
    game.tap(ticks=310)
    assert ([error.name for error in game.match.failures], game.sim.now) == (["rule"], 310)


@pytest.mark.parametrize("kind", [Game, Match])
def test_without_a_window_the_error_is_raised(rule, kind):
    rule("tick.one(Winners).seats.append(7)")
    with pytest.raises(ModError, match=r"rule.py:6: ValueError: each of Winners.seats"):
        kind(mods=["rule"]).step()


@pytest.mark.parametrize(
    ("body", "top", "message"),
    [
        ("self.n = tick.now", "", "keeps state on itself"),
        ("SEEN.append(1)", "SEEN = []", "the global SEEN changes"),
        ("each(Target)[0][1].seat = random.randrange(3)", "import random", "the random module"),
        ("time.time()", "import time", "it uses time"),
        ("each(Target)[0][1].seat = esper.get_component(Seat)[0][1].number", "", "order of esper"),
        ("assert len(each(Playing)) == 3", "", "AssertionError"),
        ("tick.send(Sound('bom'), to=0)", "", 'did you mean "boom"'),
    ],
)
def test_the_check_plays_match_systems(rule, body, top, message):
    checked = run("mod", "check", rule(body, top=top))
    assert (checked.exit_code, message in checked.stderr) == (1, True), checked.stderr


LAST_WORD = {
    "top": """
        @dataclass
        class Word:
            count: int = 0
        class Listen(esper.Processor):
            def process(self, tick): tick.one(Word).count += 1
    """,
    "setup": "mod.state(Word); mod.system(System, {phase}); "
    "mod.system(Listen, Phase.SPAWN, when=Word); mod.figure('words', lambda t: t.one(Word).count)",
}
ENDINGS = [
    "tick.one(Winners).seats.append(0)",
    "esper.remove_component(each(Seat)[-1][0], Playing)",
]


@pytest.mark.parametrize("ending", ENDINGS)
def test_what_is_sent_on_the_deciding_tick_arrives_and_is_in_the_replay(home, rule, ending):
    rule(f"if tick.now == 10: tick.send(Word(), to='all'); {ending}", **LAST_WORD)
    match = Match(mods=["rule"])
    match.step(20)
    assert (match.winners, [board.figures for board in match.boards]) == ([0], [{"words": 1}] * 2)
    match.save_replay(home / "last.qfr")
    assert run("replay", "verify", home / "last.qfr").exit_code == 0

    alone = Game(mods=["rule"])
    alone.step(20)
    assert (alone.over, alone.figures) == (True, {"words": 1})


def test_a_test_can_read_the_state_of_the_match(rule):
    top = "@dataclass\nclass Count:\n    ticks: int = 0"
    setup = "mod.state(Count, world='match'); mod.system(System, {phase})"
    path = rule("tick.one(Count).ticks += 1", top=top, setup=setup)
    match = Match(mods=["rule"])
    match.step(7)
    assert match.one(load_mod("rule", path).module.Count).ticks == 7


@pytest.mark.parametrize(
    ("phase", "body", "advice"),
    [
        ("MatchPhase.JUDGE", "tick.emit(Callout('Hi'))", 'tick.send(Callout(...), to="all")'),
        ("MatchPhase.JUDGE", "esper.create_entity(Anchor('board'), Label('Hi'))", "no screen"),
        ("MatchPhase.JUDGE", "tick.events(LinesCleared)", "never hears LinesCleared"),
        ("ScenePhase.REACT", "tick.events(Locked)", "each Heard"),
        ("INPUT", "tick.events(Pointer)", "mod.pointer()"),
    ],
)
def test_a_slip_that_would_do_nothing_is_named(home, phase, body, advice):
    save(home / "mods/slip.py", mod_source(body, phase))
    result = run("mod", "check", "slip")
    assert (result.exit_code, advice in result.output) == (1, True)

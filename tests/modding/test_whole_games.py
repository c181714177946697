"""Asking, sending, remembering and dealing, and that replays hold them all."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.api import Callout, Ended, Game, Label, Locked, Match, ModError, Scored, each
from game.engine.match.autosave import Autosave
from game.engine.storage.archive import Archive
from tests.helpers import Sitting, left, mod_source, of, place, run, save

ASKS = """
    if tick.events(Locked):
        tick.emit(Ask("prize", [Card("One"), Card("Two"), Card("Three")]))
    for chosen in tick.events(Chosen):
        tick.one(Award).points += 1000 * (chosen.index + 1)
"""
NOTE = "@dataclass(frozen=True)\nclass Note:\n    value: object"
COUNTS = {
    "body": "tick.one(Kept).blocks += len(tick.events(Locked)); "
    "tick.one(Award).points = 1000 * tick.one(Kept).blocks * len(tick.events(Locked))",
    "top": "@dataclass\nclass Kept:\n    blocks: int = 0",
    "setup": "mod.saved(Kept); mod.system(System, Phase.SCORE)",
}


@pytest.fixture
def mod(home):
    return lambda *args, **kwargs: save(home / "mods/mine.py", mod_source(*args, **kwargs))


def verifies(game, tmp_path):
    game.save_replay(tmp_path / "game.qfr")
    return run("replay", "verify", tmp_path / "game.qfr").exit_code == 0


def test_a_question_stops_the_board_and_its_clock_until_it_is_answered(mod, tmp_path):
    game = Game(mods=[mod(ASKS, "SCORE")])
    game.tap("hard_drop")
    before = game.stats
    assert (game.step(600), game.stats, game.asking.name) == ([], before, "prize")
    with pytest.raises(ValueError, match="3"):
        game.choose(3)
    game.choose(2)
    assert of(Scored, game.step()) == [Scored(3000, 0)]
    assert (game.asking, verifies(game, tmp_path)) == (None, True)


def test_a_hard_drop_pressed_at_the_cards_drops_no_block(mod):
    game = Game(mods=[mod(ASKS, "SCORE")])
    game.tap("hard_drop")
    game.tap("hard_drop")
    game.choose(0)
    assert of(Locked, game.step(30)) == []


def test_undo_goes_back_past_a_question_and_another_card_can_be_picked(mod, home):
    game = Sitting(home, mode="zen", mods=(mod(ASKS, "SCORE"),))
    for index in (0, 2):
        game.tap("hard_drop")
        game.match.timeline.choose(index)
        game.tap(ticks=5)
        assert game.seen[2] // 1000 == index + 1
        assert game.match.undo()
        game.tap()
        assert (game.seen[0], game.sim.asking) == ([], None)


def test_a_bot_picks_by_itself_while_the_other_board_plays_on(mod, tmp_path):
    words = "--mod", mod(ASKS, "SCORE"), "--blocks", 8, "--replay", tmp_path / "bots.qfr"
    (game,) = json.loads(run("sim", "--json", "--bot", "easy", "--bot", "hard", *words).stdout)[
        "games"
    ]
    assert max(player["score"] for player in game["players"]) >= 7000
    assert run("replay", "verify", tmp_path / "bots.qfr").exit_code == 0


@pytest.mark.parametrize(
    ("to", "seats"), [("allies", [[1]]), ("opponents", [[2, 3]]), ("target", [[2], [3]])]
)
def test_an_event_reaches_the_boards_that_it_is_sent_to(mod, tmp_path, to, seats):
    body = f"""
        if tick.seat == 0 and tick.now == 5:
            tick.send(Note(7), to={to!r})
        for note in tick.events(Note):
            tick.one(Award).points += note.value + 10 * tick.team
    """
    with Match(mode="teams", players=4, mods=[mod(body, top=NOTE)]) as match:
        match.step(10)
        scores = {seat: b.stats.score for seat, b in enumerate(match.boards) if b.stats.score}
        assert scores in [{seat: 7 + 10 * (seat // 2) for seat in each} for each in seats]
        assert verifies(match, tmp_path)


PLAIN = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 9) | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3) | st.tuples(inner) | st.dictionaries(st.integers(0, 3), inner)
    ),
    max_leaves=5,
)


@settings(max_examples=15)
@given(value=PLAIN)
def test_plain_values_arrive_as_they_were_sent(tmp_path_factory, value):
    body = f"""
        tick.send(Note({value!r}))
        for note in tick.events(Note):
            tick.emit(Callout(repr(note.value)))
    """
    path = save(tmp_path_factory.mktemp("mods") / "echo.py", mod_source(body, top=NOTE))
    with Match(mods=[path]) as match:
        assert of(Callout, match.step(3)[1])[0].text == repr(value)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("tick.send(Note(print))", "Note.value must be plain"),
        ("tick.send(Note('x' * 20_000))", "10,000 bytes"),
        ("tick.send(Note(1), to='enemy')", "opponents"),
        ("tick.send('hello')", "dataclass"),
        ("tick.deal('Q')", '"Q" is not known'),
        ("tick.emit(Ask('none', []))", "1 to 9 Cards"),
        ("Anchor('top')", "Anchor.place"),
        ("Picture('../other.png')", "within"),
        ("Bar(50).percent = 'full'", "Bar.percent must be a number"),
    ],
)
def test_a_mistake_is_named_with_its_line(mod, mistake, message):
    with pytest.raises(ModError, match=rf"mine.py:9: .*{message}"):
        Game(mods=[mod(mistake, top=NOTE)])


def test_only_a_game_in_the_window_writes_what_is_saved(mod, home, tmp_path):
    mod(**COUNTS)
    game = Sitting(home, mods=("mine",))
    autosave = Autosave(Archive(home), game.match)
    game.tap("hard_drop")
    game.tap("hard_drop")
    autosave.finish()
    for _ in range(2):
        with Game(mods=["mine"]) as later:
            place(later)
            assert later.stats.score == 3000
            later.save_replay(tmp_path / "later.qfr")
    (home / "mod_data/mine.json").unlink()
    assert run("replay", "verify", tmp_path / "later.qfr").exit_code == 0


def test_a_saved_file_that_is_damaged_is_kept_aside(mod, home):
    mod(**COUNTS)
    save(home / "mod_data/mine.json", "{oops")
    game = Sitting(home, mods=("mine",))
    autosave = Autosave(Archive(home), game.match)
    game.tap("hard_drop")
    autosave.finish()
    assert [path.read_text() for path in home.glob("mod_data/*damaged*")] == ["{oops"]
    assert json.loads((home / "mod_data/mine.json").read_text())["saved"] == {"Kept": {"blocks": 1}}


def test_dealing_a_block_by_name(mod):
    game = Game(queue="OOOOOO", mods=[mod("tick.now == 1 and tick.deal('t', at=1)")])
    game.step()
    assert game.queue == list("OTOOO")


def test_a_randomiser(mod, tmp_path):
    setup = "mod.randomiser(lambda tick, names: tick.random('mine').choice(names[-2:]))"
    game = Game(mode="zen", mods=[mod("pass", setup=setup)])
    assert {of(Locked, place(game))[0].shape.name for _ in range(20)} == {"T", "Z"}
    assert verifies(game, tmp_path)


def test_a_randomiser_that_names_no_block_is_blamed(mod):
    with pytest.raises(ModError, match=r"mine.py.*Q"):
        Game(mods=[mod("pass", setup="mod.randomiser(lambda tick, names: 'Q')")])


def test_blocks_of_twice_the_size_shift_two_cells():
    game = Game(queue="O", rules={"scale": 2})
    start = left(game)
    game.tap("left")
    assert left(game) == start - 2
    place(game, "left", "left")
    assert game.rows() == ["OOOO......"] * 4


def test_cells_that_a_mod_clears_count_toward_levels_and_goals(mod):
    game = Game(mode="marathon", mods=[mod("tick.one(Award).lines = 10 * (tick.now > 0)")])
    game.step()
    assert game.stats.level == 2
    assert [ended.result for ended in of(Ended, game.step(14))] == ["won"]


def test_drawings_are_put_back_by_a_restore(mod):
    body = """
        if not each(Label):
            esper.create_entity(Anchor("left"), Label(""))
        each(Label)[0][1].text = str(tick.one(Stats).blocks)
    """
    game = Game(mods=[mod(body)])
    snapshot = game.snapshot()
    place(game)
    game.restore(snapshot)
    assert [label.text for _, label in each(Label)] == ["0"]


def test_a_team_wins_together_once_both_opponents_are_out():
    with Match(mode="teams", players=4) as match:
        for seat, expected in [(2, []), (0, []), (3, [0, 1])]:
            while not match.boards[seat].over:
                match.boards[seat].press("hard_drop")
                match.boards[seat].release("hard_drop")
                match.step()
            match.step()
            assert match.winners == expected


def test_bots_take_the_empty_seats_of_teams():
    with Match(mode="teams", players=1) as match:
        match.step(400)
        assert [board.stats.blocks > 0 for board in match.boards] == [False, True, True, True]

"""What is seen and heard around a board, without a window."""

import pytest

from game.components.inputs import Paint
from game.components.match import MatchRules, Seat
from game.components.scene import (
    Appearance,
    Dissolve,
    Flash,
    Flight,
    Life,
    Moment,
    Mood,
    Sweep,
    Words,
)
from game.config.resolver import resolve_strictly
from game.config.settings import Request
from game.engine.match.players import KeyPlayer
from game.engine.match.runner import Runner
from game.engine.match.scene import Scene
from tests.helpers import tap, top_out


def scene_of(kind="solo", mode="practice", ruleset="modern", **request):
    board = resolve_strictly(Request(ruleset, mode, **request)).board
    players = [KeyPlayer() for _ in range(1 if kind == "solo" else 2)]
    return Scene(Runner(MatchRules(kind, 2), players, board, seed=1), standings=True)


def figures(scene, *spots, seat=0):
    scene.advance(0)
    return {figure.label: figure.text for figure in scene.figures(seat, *spots)}


@pytest.fixture
def quad():
    """A scene that has heard a four-row clear at time 10, and the sounds of that."""
    scene = scene_of("versus", board=("X.........", *["XXXXXXXXX."] * 4), queue=("I",))
    sounds = scene.hear(tap(scene.runner, 0, "rotate_cw", *["right"] * 5, "hard_drop"), 10)
    return scene, {sound.name for sound in sounds}


def test_a_clear_sweeps_out_from_its_block(quad):
    ((sweep, _),) = quad[0].effects(Sweep)
    assert (sweep.from_x, sweep.rows, len(sweep.cells)) == (9, (0, 1, 2, 3), 40)


def test_with_no_delay_nothing_shows_where_the_cells_were(quad):
    assert quad[0].effects(Dissolve) + quad[0].effects(Flash) == []


def test_cells_dissolve_only_during_the_delay():
    scene = scene_of(ruleset="guideline", board=("XXX....XXX",), queue=("I",))
    scene.hear(tap(scene.runner, 0, "hard_drop"), 0)
    while scene.runner.timelines[0].sim.rows():
        assert scene.effects(Dissolve)
        scene.hear(scene.runner.tick(), 0)
    assert scene.effects(Dissolve) == []


@pytest.mark.parametrize(
    ("board", "block", "keys", "grand"),
    [
        (("X.........", "XXX....XXX"), "I", [], []),
        (("XXX....XXX",), "I", [], ["Perfect clear"]),
        (("X.........", *["XXXX.XXXXX"] * 4), "I", ["rotate_ccw"], ["Quad"]),
        (
            ("XXXX......", "XXX...XXXX", "XXXX.XXXXX"),
            "T",
            ["rotate_cw", "sonic_drop", "rotate_cw"],
            ["T-spin"],
        ),
    ],
)
def test_only_quads_spins_and_perfect_clears_get_block_letters(board, block, keys, grand):
    scene = scene_of(board=board, queue=(block,))
    scene.hear(tap(scene.runner, 0, *keys, "hard_drop"), 0)
    lines = [words for words, _ in scene.effects(Words)]
    assert (bool(lines), [words.text for words in lines if words.grand]) == (True, grand)


def test_the_pulse_dies_away_in_half_a_second(quad):
    pulses = [quad[0].advance(10 + s) or quad[0].world.one(Mood).pulse for s in (0, 0.25, 0.5)]
    assert pulses == [1, 0.5, 0]


def test_the_mood_follows_the_level_and_eases_into_danger():
    scene = scene_of(mode="endless", rules={"start_level": 15})
    scene.advance(0)
    scene.runner.timelines[0].push(Paint(tuple((0, y, "X") for y in range(18))))
    scene.runner.tick()
    scene.advance(0.4)
    assert (scene.world.one(Mood).level, scene.world.one(Mood).danger) == (1, 0.5)


@pytest.mark.parametrize(("loser", "sound", "moments"), [(0, "lost", []), (1, "won", ["won"])])
def test_only_the_players_win_is_celebrated(loser, sound, moments):
    scene = scene_of("versus")
    scene.put(Seat(1, 1, person=False), 1)  # as a bot's board is
    while not scene.runner.timelines[loser].sim.over:
        sounds = scene.hear(tap(scene.runner, loser, "hard_drop"), 0)
    assert {"knockout", sound} <= {each.name for each in sounds}
    assert sorted(moment.kind for moment, _ in scene.effects(Moment)) == ["knockout", *moments]


def test_a_new_level_is_marked():
    scene = scene_of(
        mode="endless", board=("X.........", "XXX....XXX"), queue=("I",), rules={"level_every": 1}
    )
    sounds = scene.hear(tap(scene.runner, 0, "hard_drop"), 0)
    assert ("level" in {s.name for s in sounds}, scene.effects(Words)[-1][0].text) == (
        True,
        "Level 2",
    )


def test_an_attack_flies_to_the_other_board(quad):
    assert [(life.seat, flight) for flight, life in quad[0].effects(Flight)] == [(0, Flight(1, 4))]


def test_each_event_has_its_sound(quad):
    assert quad[1] == {"turn", "move", "drop", "quad", "attack"}


def test_the_board_bounces_down_and_comes_to_rest(quad):
    quad[0].advance(10.05)
    assert quad[0].of_seat(0, Appearance).bounce > 5
    quad[0].advance(11)
    assert quad[0].of_seat(0, Appearance).bounce == 0


def test_every_effect_expires(quad):
    quad[0].advance(12)
    assert quad[0].effects(Life) == []


def test_the_warning_sounds_once():
    scene = scene_of(board=("X.........",) * 16)
    assert [[sound.name for sound in scene.advance(0)] for _ in range(2)] == [["warning"], []]


def test_the_end_of_a_round_shows_on_both_boards():
    scene = scene_of("versus")
    top_out(scene.runner, 0)
    assert figures(scene, "verdict") == {"": "K.O."}
    assert figures(scene, "verdict", seat=1) == {"": "Winner"}

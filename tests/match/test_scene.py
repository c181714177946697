"""What is seen and heard around a board, without a window."""

import pytest

from game.components.match import MatchRules
from game.components.scene import Appearance, Emitter, Flight, Life, Words
from game.config.resolving import resolve_strictly
from game.config.settings import Request
from game.match.players import KeyPlayer
from game.match.runner import Runner
from game.match.scene import Scene
from tests.helpers import tap, top_out


def scene_of(kind="solo", mode="practice", **request):
    board = resolve_strictly(Request("modern", mode, **request)).board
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


def test_a_clear_is_one_emitter_of_all_its_cells(quad):
    shards = [emitter for emitter, _ in quad[0].effects(Emitter) if not emitter.sparks]
    assert [len(emitter.cells) for emitter in shards] == [40]


def test_a_clear_is_called_out_with_its_points(quad):
    # 800 for the rows, and 2 for each of the 15 to 19 rows that it fell.
    name, points = (words.text for words, _ in quad[0].effects(Words, 0))
    assert (name, points[:3]) == ("Quad", "+83")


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


def test_figures_follow_the_mode():
    assert figures(scene_of(mode="sprint"), "left")["Lines"] == "0 / 40"
    assert figures(scene_of(mode="ultra"), "left")["Time"] == "2:00.00"
    assert list(figures(scene_of("versus"), "main")) == ["Attack"]


def test_the_end_of_a_round_shows_on_both_boards():
    scene = scene_of("versus")
    top_out(scene.runner, 0)
    assert figures(scene, "verdict", "readout") == {"": "K.O.", "Rounds": "0 / 2"}
    assert figures(scene, "verdict", "readout", seat=1) == {"": "Winner", "Rounds": "1 / 2"}

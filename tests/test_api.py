import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import esper
import pytest

from game.api import Dealt, Game, LinesCleared, Position, Settled, Spawned
from game.ecs.streams import Stream
from tests.helpers import ROOT, of, play, random_script, run, save, visible


def test_the_example():
    with Game("guideline", "practice", seed=1, board=["XXX....XXX"], queue="IT") as game:
        events = game.tap("hard_drop") + game.step(60)
        assert [e.rows for e in events if isinstance(e, LinesCleared)] == [(0,)]
        assert game.rows() == []


def test_playing_needs_no_window_library():
    code = (
        "import sys, game.api as a; a.Game().step(9); print({'arcade', 'pyglet'} & "
        "set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "set()\n"


def test_the_first_step_returns_the_opening_events_once():
    events = Game().step(5)
    assert (len(of(Dealt, events)), len(of(Spawned, events))) == (6, 1)


def test_games_are_decided_by_seed_and_edges_and_do_not_disturb_each_other():
    first, second, other = Game(seed=1), Game(seed=1), Game(seed=2)
    for edges in random_script(0, 80):
        for game in (first, other, second):
            play(game, [edges])
    assert visible(first) == visible(second) != visible(other)


def test_streams_are_splitmix64():
    assert Stream(0).randrange(2**64) == 0xE220A8397B1DCDAF


def test_config_toml_is_not_read(home):
    save(home / "config.toml", "[rules]\nwidth = 6")
    game = Game()
    game.tap("hard_drop")
    assert len(game.rows()[0]) == 10


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Game().tap("hard_dorp"), 'did you mean "hard_drop"'),
        (lambda: Game("guidline"), 'did you mean "guideline"'),
        (lambda: Game(mode="zenn"), 'did you mean "zen"'),
        (lambda: Game(queue="IQ"), '"Q" is not known'),
        (lambda: Game(board=["XX"]), "10 wide"),
        (lambda: Game(rules={"width": 3}), "from 4 to 64"),
        (lambda: Game(handling={"das_ms": -1}), "handling.das_ms"),
    ],
)
def test_mistakes_raise_value_error(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()


def test_closing_frees_the_world():
    with Game() as game:
        world = esper.current_world
    assert world not in esper.list_worlds()
    with pytest.raises(ValueError, match="closed"):
        game.step()


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_of_a_game_is_independent(duplicate, tmp_path):
    game = Game(mods=["bombs", "mirror"], queue="OI")
    game.tap("hard_drop")
    twin = duplicate(game)
    for _ in range(2):
        twin.tap("mirror", "hard_drop")
    assert (game.stats.blocks, twin.stats.blocks) == (1, 3)
    twin.save_replay(tmp_path / "twin.qfr")
    assert run("replay", "verify", tmp_path / "twin.qfr").exit_code == 0


def test_restoring_another_games_snapshot_becomes_that_game(tmp_path):
    game, other = Game(), Game("nes", mods=["mirror"], board=["X........."])
    game.restore(other.snapshot())
    game.tap("mirror")
    game.save_replay(tmp_path / "game.qfr")
    assert (game.rows(), run("replay", "verify", tmp_path / "game.qfr").exit_code) == (
        [".........X"],
        0,
    )


def test_what_cannot_work_is_refused_plainly():
    with pytest.raises(TypeError, match="snapshot"):
        Game().restore(Game())
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(Game())


def test_a_cell_made_between_steps_is_seen_but_cannot_be_replayed(tmp_path):
    game = Game(queue="O")
    game.step()
    esper.create_entity(Settled(), Position(4, 0))
    game.tap("hard_drop")
    assert game.rows() == ["....OO....", "....OO....", "....X....."]
    with pytest.raises(ValueError, match="between steps"):
        game.save_replay(tmp_path / "game.qfr")


def test_games_in_threads_play_as_they_do_alone():
    def played(seed):
        game = Game("modern", "zen", seed=seed, mods=["bombs"])
        play(game, random_script(seed, 400))
        return visible(game)

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(3) as pool:
            together = list(pool.map(played, range(3)))
    finally:
        sys.setswitchinterval(usual)
    assert together == list(map(played, range(3)))

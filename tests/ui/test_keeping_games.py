"""No key, file or mod loses a player their game."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from game.engine.match import autosave
from game.ui import navigation
from tests.desktop import wait_for
from tests.helpers import mod_source, save

TWO_BLOCKS = ["....OO...."] * 4


def leave_a_game(player, *args, **request):
    player.start(*args, queue=("O", "O"), **request)
    player.tap("Space", "Space", "Esc")
    player.click("leave")


def scores(home, columns):
    with closing(sqlite3.connect(home / "scores.db")) as connection:
        return connection.execute(f"SELECT {columns} FROM games").fetchall()


def test_retry_is_at_once_in_a_short_run_and_asks_in_a_continued_game(player, home):
    leave_a_game(player, mode="zen")
    player.click("continue")
    player.tap("R", "Enter")
    assert player.sim.rows() == TWO_BLOCKS
    player.tap("R", "Right", "Enter", "Space", "R")
    assert (player.showing, player.sim.rows(), list(home.rglob("*.qfr"))) == ("GameScreen", [], [])


def test_retry_asks_once_a_round_has_been_lost_and_leaving_stores_the_match(player, home):
    player.start(mode="versus", bot="none")
    player.wait(1.6)
    player.tap(*["W"] * 14, "R")
    assert player.showing == "Confirm"
    player.tap("Esc", "Esc")
    player.click("leave")
    assert scores(home, "mode, won") == [("versus", 0)]


def test_a_long_game_shows_its_progress_and_can_be_cancelled(player, monkeypatch):
    leave_a_game(player)
    monkeypatch.setattr(navigation, "AT_ONCE_SECONDS", 0)
    player.widget("continue").accept()
    assert (player.showing, player.loading_progress < 1) == ("Loading", True)
    player.go_back()
    player.widget("continue").accept()
    wait_for(lambda: player.wait() or player.showing == "GameScreen", "the game")
    assert player.sim.rows() == TWO_BLOCKS


def paying(points):
    return mod_source(f"tick.one(Award).points += {points} * len(tick.events(Locked))", "SCORE")


@pytest.mark.parametrize("update", [paying(5000), "("], ids=["changed", "broken"])
def test_a_saved_game_goes_on_with_its_own_version_of_an_updated_mod(player, home, update):
    path = save(home / "mods/mine.py", paying(1000))
    leave_a_game(player, mode="zen", mods=("mine",))
    save(path, update)
    player.wait(0.4)
    player.click("continue")
    player.wait(1.6)
    assert player.sim.rows() == TWO_BLOCKS
    player.tap("Space")
    assert (player.stats.score // 1000, player.marks) == (3, set())


def test_editing_the_mod_of_a_continued_game_takes_effect_and_is_saved(player, home):
    path = save(home / "mods/mine.py", paying(1000))
    leave_a_game(player, mode="zen", mods=("mine",))
    save(path, paying(5000))
    player.wait(0.4)
    player.click("continue")
    player.wait(1.6)
    save(path, paying(20_000))
    player.wait(0.4)
    player.tap("Space", "Esc")
    player.click("leave", "continue")
    assert (player.stats.blocks, player.stats.score // 1000) == (3, 22)


def lose_the_old_version(player, home, source):
    """As for a game that release 1.1 saved before the mod was updated."""
    path = save(home / "mods/mine.py", paying(0))
    leave_a_game(player, mode="zen", mods=("mine",))
    save(path, source)
    player.wait(0.4)
    player.app.archive._tidier.submit(int).result()
    shutil.rmtree(home / "mod_versions")
    (file,) = home.rglob("*.qfr")
    return file, file.read_bytes()


SECOND_BLOCK = "if tick.events(Locked) and tick.one(Stats).blocks: "


@pytest.mark.parametrize("harm", ["tick.one(Award).points += 1", "1 / 0"])
def test_a_save_that_plays_differently_stays_as_it_is_and_a_copy_can_go_on(player, home, harm):
    file, before = lose_the_old_version(player, home, mod_source(SECOND_BLOCK + harm, "SCORE"))
    player.click("continue")
    assert player.showing == "CannotContinue"
    assert "mine has changed" in player.obstacles[0]
    player.tap("Enter")
    assert (player.showing, file.read_bytes()) == ("Home", before)
    player.click("continue", "copy")
    player.wait(1.6)
    assert (player.sim.rows(), "takeover" in player.marks) == (TWO_BLOCKS[:2], True)
    player.tap("Esc")
    player.click("end")
    assert file.read_bytes() == before


def test_a_save_that_another_version_reproduces_goes_on_under_that_one(player, home):
    lose_the_old_version(player, home, paying(0) + "# A comment.")
    player.click("continue")
    player.tap("Esc")
    player.click("leave")
    save(home / "mods/mine.py", paying(1))
    player.wait(0.4)
    player.click("continue")
    assert (player.sim.rows(), len(list(home.rglob("*.qfr")))) == (TWO_BLOCKS, 1)


def test_a_save_whose_mod_is_gone_hides_no_other_and_is_discarded_only_if_asked(player, home):
    path = save(home / "mods/mine.py", mod_source("pass"))
    leave_a_game(player, mode="zen")
    leave_a_game(player, mods=("mine",))
    path.unlink()
    player.wait(0.4)
    player.click("continue")
    assert "not installed: mine" in player.obstacles[0]
    player.click("keep", "continue")
    assert player.app.settings.mode_id == "zen"
    player.tap("Esc")
    player.click("leave", "saved", "game.0", "discard", "keep")
    assert len(list(home.rglob("*.qfr"))) == 2
    player.click("discard", "confirm")
    assert (player.showing, len(list(home.rglob("*.qfr")))) == ("SavedScreen", 1)


def test_a_save_whose_ruleset_is_broken_plays_by_its_own_rules(player, home):
    path = save(home / "rulesets/mine.toml", 'extend = "guideline"')
    leave_a_game(player, "mine")
    save(path, 'extend = "gone"')
    player.click("continue")
    assert player.sim.rows() == TWO_BLOCKS


@pytest.mark.parametrize("deleted", [False, True])
def test_a_continued_game_counts_for_the_mode_that_it_began_in(player, home, tmp_path, deleted):
    mode = save(tmp_path / "quick.toml", 'goal_rows = 1\nrank_by = "time"')
    leave_a_game(player, mode=str(mode))
    mode.unlink() if deleted else None
    player.click("continue")
    player.tap("Esc")
    player.click("end")
    assert scores(home, "mode, rank_by") == [("quick", "time")]


def test_every_saved_game_is_kept_until_it_is_discarded(player, home):
    for _ in range(6):
        leave_a_game(player)
    player.click("saved", "discard.5", "keep", "discard.0", "confirm", "game.4")
    assert (player.sim.rows(), len(list(home.rglob("*.qfr")))) == (TWO_BLOCKS, 5)


def test_a_game_that_could_not_be_stored_is_stored_by_continuing_it(player, home, monkeypatch):
    player.start()
    with monkeypatch.context() as patch:
        patch.setattr(player.app.archive, "store_replay", lambda _: None)
        patch.setattr(player.app.archive, "store_result", lambda *_: False)
        player.tap(*["Space"] * 14)
        blocks = player.stats.blocks
        player.tap("R", "Esc")
    player.click("leave", "continue")
    player.wait(3)
    assert (player.showing, scores(home, "blocks")) == ("Results", [(blocks,)])


def test_a_game_ends_and_is_stored_when_a_replay_could_hold_no_more(player, home, monkeypatch):
    monkeypatch.setattr(autosave, "MAX_TICKS", 120)
    player.start(mode="zen")
    player.wait(1.1)
    assert (player.showing, scores(home, "ticks")) == ("Results", [(60,)])


def test_a_ruleset_whose_name_is_not_utf_8_is_played_saved_and_recorded(player, home):
    save(home / "rulesets" / os.fsdecode("方块.toml".encode("gbk")), 'extend = "guideline"')
    player.click("workshop", "ruleset.%b7%bd%bf%e9", "start")
    player.tap("Space", "Esc")
    player.click("leave", "back", "continue")
    player.tap("Esc")
    player.click("end", "replay")
    assert (player.showing, scores(home, "ruleset")) == ("Viewer", [("%b7%bd%bf%e9",)])


def test_the_title_does_not_depend_on_the_users_own_zen(player, home):
    save(home / "mods/broken.py", "(")
    save(home / "modes/zen.toml", 'mods = "broken"')
    player.wait(0.5)
    assert player.demo.round.ticks == 30


def test_one_mods_camera_does_not_move_anothers_drawing(player, home):
    save(home / "mods/a.py", mod_source("import arcade; arcade.camera.Camera2D().use()", "RENDER"))
    drawing = "import arcade; arcade.draw_lbwh_rectangle_filled(2, 10, 1, 1, (255, 0, 0))"
    save(home / "mods/b.py", mod_source(drawing, "RENDER"))
    player.start(mods=("a", "b"))
    assert [player.colour_of_cell(2, 10) for _ in range(2)] == [(255, 0, 0)] * 2

"""Dropping and pasting other games' replays, and reviewing them."""

import json

from tests.helpers import save
from tests.imports import foreign
from tests.ui.test_learning import until
from tests.ui.test_screens import check_layout


def test_a_dropped_match_is_watched_reviewed_for_both_and_tried(player, home, monkeypatch):
    player.drop(save(home / "league.ttrm", json.dumps(foreign.match())))
    until(player, lambda: player.showing == "WhoAreYou")
    player.click("player.1")
    assert player.showing == "Viewer" and 'name = "Bo"' in (home / "config.toml").read_text()
    player.tap("R")
    until(player, lambda: not player.is_busy)
    assert {"Bo", "That L buried 2 empty cells."} <= set(player.texts())
    player.click("why")
    assert "How it could have gone" in player.texts()
    for size in [(640, 360), (720, 1280), (1280, 720)]:
        player.resize(*size)
        check_layout(player, monkeypatch)
    player.click("try")
    player.tap("Right", "Right", "Right", "Right", "Space")
    assert player.panel.colour == "good"
    player.tap("Enter")
    player.click("seat", across=0.95)
    until(player, lambda: not player.is_busy)
    assert "Ann" in player.texts() and any("of 8" in text for text in player.texts())


def test_many_files_at_once_and_a_pasted_text(player, home, monkeypatch):
    game = json.dumps(foreign.solo())
    contents = [game, game, json.dumps(foreign.solo(zenith=True))]
    paths = [str(save(home / f"{index}.ttr", text)) for index, text in enumerate(contents)]
    player.window.on_file_drop(0, 0, paths)
    until(player, lambda: "3 of 3 done" in player.texts())
    assert "1 imported, 1 already here, 1 refused" in player.texts()
    check_layout(player, monkeypatch)
    monkeypatch.setattr(
        player.window, "get_clipboard_text", lambda: foreign.as_pasted(foreign.jstris())
    )
    player.click("paste")
    until(player, lambda: player.showing == "Viewer")
    assert len(list(home.glob("replays/imported/*.qfr"))) == 2

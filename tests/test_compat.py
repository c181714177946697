"""What a release has stored keeps opening, and what it has said online is still understood."""

import json
import shutil
from unittest.mock import patch

import pytest

from game.components.revision import LATEST
from game.config.library import Library
from game.config.resolving import resolve
from game.config.settings import Request
from game.net.protocol import VERSION
from game.puzzles.files import Reader
from game.storage.archive import Archive
from game.storage.mod_data import with_memory
from game.storage.records import category_of
from tests.helpers import ROOT, run
from tests.net.network import Line, Network, hearing

COMPAT = ROOT / "tests/compat"


def stored_by(release, home):
    shutil.copytree(COMPAT / release, home, dirs_exist_ok=True)
    return Library(home / "config.toml")


@pytest.mark.parametrize(("release", "replays", "scores"), [("1.0", 12, 11), ("1.1", 11, 10)])
def test_every_file_opens_and_every_replay_plays_the_same(home, release, replays, scores):
    stored_by(release, home)
    assert run("config", "check").stderr == ""
    verified = [run("replay", "verify", replay).exit_code for replay in home.rglob("*.qfr")]
    assert verified == [0] * replays
    archive = Archive(home)
    assert sum(map(len, archive.results().values())) == scores
    assert len(archive.saved.listed()) == 1
    assert archive.troubles.take() == []


def test_the_settings_mod_and_records_of_1_0_mean_the_same(home):
    settings = resolve(stored_by("1.0", home), Request("corners", "minefield"))
    assert (settings.config.handling.das_ms, settings.theme.cells) == (120, "bevel")
    assert sorted(settings.ruleset.blocks) == list("IJLOTVZ")
    assert category_of(settings, settings.board, ["person"]) in Archive(home).results()
    assert run("mod", "check", "bombs1").stderr == ""


def test_the_packs_puzzles_and_progress_of_1_1_mean_the_same(home):
    library, archive = stored_by("1.1", home), Archive(home)
    settings = resolve(library, Request(mode="spells"))
    assert (settings.config.online.name, settings.theme.title) == ("玩家", "Woods")
    assert with_memory(settings.board).memory["spells"] == {"Career": {"spells": 3}}
    (puzzle,) = Reader(library).read(home / "puzzles/my_guideline.toml", []).puzzles.values()
    progress = archive.progress.read()
    assert (progress.solved, progress.daily_games) == ([puzzle.key], ["2026-12-26"])
    assert run("puzzle", "solve", home / "puzzles/spins.toml").exit_code == 0


def test_the_protocol_changes_its_version_with_the_rules():
    assert (VERSION, LATEST) == (1, 1)


def test_a_server_judges_the_clients_of_1_1_alike():
    """Each line has the server's step, the client, and its message. The second tops out."""
    net, pipes = Network(), {}
    with patch("secrets.randbelow", return_value=1):
        for line in (COMPAT / "1.1/protocol/to_the_server.jsonl").read_text("utf-8").splitlines():
            step, client, packet = json.loads(line)
            while round(net.now * 30) < step - 1:
                net.step()
            pipe = pipes[client] = pipes.get(client) or Line(net, "", 0, 0, "").dial()
            net.server.receive(pipe.back, json.dumps(packet | {"ack": 0}))
        net.wait(1)
    for pipe in pipes.values():
        heard = {packet["type"]: packet for packet in map(json.loads, pipe.receive())}
        assert ("bye" in heard, heard["ended"]["winners"]) == (False, [0])


def test_a_client_follows_a_server_of_1_1():
    lines = (COMPAT / "1.1/protocol/to_a_watcher.jsonl").read_text("utf-8").splitlines()
    client = hearing(json.dumps(json.loads(line) | {"ack": 0}) for line in lines)
    list(client.advance(0.2))
    assert (client.end_message, client.match.winners) == (None, [0])
    assert [board.sim.over for board in client.match.runner.boards] == [False, True]

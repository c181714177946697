"""The core needs no feature. Each is taken out of a copy of the game, which is then played."""

import shutil
import subprocess
import sys

import pytest

from game.features import FEATURES
from tests.desktop import wait_for
from tests.helpers import ROOT, playing, save

COMMANDS = {"coach": ["replay", "review"], "online": ["serve"], "puzzles": ["puzzle"]}


@pytest.fixture(params=FEATURES)
def removed(request, tmp_path, monkeypatch):
    """Delete one feature's folder and its name, as someone who did not want it would."""
    copy = tmp_path / "copy"
    shutil.copytree(ROOT / "game", copy / "game")
    shutil.copytree(ROOT / "assets", copy / "assets")
    shutil.rmtree(copy / "game/features" / request.param)
    listing = copy / "game/features/__init__.py"
    others = tuple(name for name in FEATURES if name != request.param)
    save(listing, f"{listing.read_text('utf-8')}\nFEATURES = {others!r}\n")
    monkeypatch.setenv("PYTHONPATH", str(copy))
    return request.param


@pytest.mark.skipif(sys.platform != "linux", reason="it presses keys through an X server")
def test_the_game_is_played_and_replayed_without_each_feature(removed, desktop, home, tmp_path):
    def has_ended():
        desktop.tap("Enter", "Space")  # Enter starts a game from the home screen.
        return list(home.glob("replays/[!.]*.qfr"))

    # With a classic ruleset, the game has to do without its own screen too.
    settings = 'start.ruleset = "lab"\nrules = { fall_ms = 1, height = 6 }\nsound.mute = true'
    save(home / "config.toml", settings)
    with playing(desktop, tmp_path, "--size", "640x360") as game:
        replay = wait_for(has_ended, "a finished game")[0]
        assert game.poll() is None

    def status_of(*words):
        command = [sys.executable, "-m", "game", *words]
        return subprocess.run(command, cwd=tmp_path, capture_output=True).returncode

    assert status_of("replay", "verify", replay) == 0
    if removed in COMMANDS:
        assert status_of(*COMMANDS[removed], "--help") == 2  # There is no such command.

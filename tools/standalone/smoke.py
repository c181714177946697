"""Unzips the build, and sees that it plays the bot, loads a user's mod and follows config.toml.

    python -m tools.standalone.smoke [--no-window]

On Linux the window opens under Xvfb. --no-window is for a machine without OpenGL 3.3.
"""

import json
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from tests.desktop import Desktop, wait_for
from tools.standalone.build import ARCHIVE

PROGRAMS = (
    "Quadfall/quadfall",
    "Quadfall/quadfall-cli.exe",
    "Quadfall.app/Contents/MacOS/quadfall",
)

# At each hard drop, which only the bot can have made, it notes the rule that the test changes.
MOD = """
import statistics  # which the game itself does not need
from pathlib import Path

import esper
import game.features.online.client.wire, game.features.online.discovery  # loaded only online
import game.features.online.server.listener
from game.api import Dropped, Phase
from game.rules.ruleset import Rules

class Report(esper.Processor):
    def process(self, tick):
        if any(drop.cause == "hard" for drop in tick.events(Dropped)):
            with Path(__file__).with_name("report.txt").open("a") as report:
                print("previews", tick.one(Rules).previews, file=report)

def setup(mod):
    mod.system(Report, Phase.SCORE)
"""


def unzip(archive: Path, folder: Path) -> Path:
    """Returns the program that has a console."""
    if sys.platform == "darwin":
        subprocess.run(["ditto", "-x", "-k", archive, folder], check=True)
    else:
        with zipfile.ZipFile(archive) as files:
            for entry in files.infolist():
                Path(files.extract(entry, folder)).chmod(entry.external_attr >> 16 | 0o600)
    return next(folder / name for name in PROGRAMS if (folder / name).is_file())


def check(command: Sequence[str | Path], home: Path, *, window: bool) -> None:
    (home / "mods").mkdir(parents=True)
    (home / "mods/report.py").write_text(MOD)
    config, report = home / "config.toml", home / "mods/report.txt"
    options = {"cwd": home, "env": os.environ | {"QUADFALL_HOME": "."}}

    def output(*words: str) -> str:
        done = subprocess.run(
            [*command, *words], input="", capture_output=True, text=True, timeout=120, **options
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    game = json.loads(output("sim", "--bot=normal", "--mod=report", "--blocks=40", "--json"))
    assert game["games"][0]["players"][0]["lines"] >= 10, game
    assert report.read_text() == "previews 5\n" * 40
    config.write_text("[rules]\npreviews = 3")
    assert "rules.previews = 3" in output("config", "show")
    print("The bot plays, a mod loads and config.toml is read.")

    if window:
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen(
            [*command, "play", "--bot=hard", "--mod=report"], **pipes, **options
        )

        def reported(text: str) -> bool:
            assert process.poll() is None, process.communicate()
            return text in report.read_text()

        try:
            wait_for(lambda: reported("previews 3"), "the bot's first block", 120)
            config.write_text("[rules]\npreviews = 2")
            wait_for(lambda: reported("previews 2"), "the change")
        finally:
            process.kill()
            process.wait()
        print("In the window, the bot plays and a saved config.toml changes the game.")


def main(*, window: bool) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        if window and sys.platform == "linux":
            stack.callback((desktop := Desktop()).close)
            os.environ["DISPLAY"] = desktop.name
        program = unzip(ARCHIVE, folder)
        for notice in ("NOTICES.txt", "PYTHON-LICENSE.txt"):
            assert any(folder.rglob(notice)), f"the app lacks {notice}"
        check([program], folder / "home", window=window)


if __name__ == "__main__":
    main(window="--no-window" not in sys.argv)

"""Quadfall on Windows Python, under Wine. set_up.sh has to have been run.

    python -m tools.wine.run test [PYTEST'S ARGUMENTS]    the tests, and then the window
    python -m tools.wine.run dist                         the standalone app, built and played

Screenshots are left in build/wine.
"""

import math
import shutil
import sqlite3
import sys
import time
from contextlib import closing

from tests.desktop import wait_for
from tools.standalone import smoke
from tools.wine.machine import DRIVE, FOLDER, PYTHON, ROOT, Screen, python, running, windows

WIDTH, HEIGHT = 1574, 886  # 82% of the screen, since 150% of 1280×720 would fill it
ACCENT, CYAN, FIELD = (0xFF, 0xC3, 0x5C), (0x52, 0xD6, 0xC8), (0x09, 0x0B, 0x14)
PLAY = 1150, 664  # on the home screen's large button
ONLY_I = "rules.blocks = { O = false, T = false, S = false, Z = false, J = false, L = false }"


def expect(screen: Screen, what: str, colours: dict[tuple[int, int], tuple[int, ...]]) -> None:
    """Wait for these colours, at places that are given as if the window were 1280×720."""

    def shown() -> bool:
        picture = screen.screenshot()
        picture.save(FOLDER / f"{what.replace(' ', '-')}.png")
        scale = picture.height / 720
        # Buttons are shaded, and the backdrop shows through the board a little.
        return all(
            math.dist(picture.getpixel((x * scale, y * scale)), colour) < 30
            for (x, y), colour in colours.items()
        )

    wait_for(shown, what)
    print(f"Seen: {what}")


def play(screen: Screen, command: list[str]) -> None:
    with running(screen, command, ONLY_I):
        expect(screen, "the title", {PLAY: ACCENT})
        assert screen.size_of_window() == (WIDTH, HEIGHT)
        screen.click(*(units * HEIGHT / 720 for units in PLAY))
        expect(screen, "an empty board", {(505, 656): FIELD})
        screen.tap("X", *["Left"] * 5, "Space")
        upright = {(505, 656): CYAN, (505, 567): CYAN, (535, 656): FIELD}
        expect(screen, "an upright block in the corner", upright)
        screen.tap("F11")
        wait_for(lambda: screen.size_of_window() == (1920, 1080), "fullscreen")
        time.sleep(2)  # The game pauses, once it has noticed.
        screen.tap("Esc")
        expect(screen, "that block in fullscreen", upright)


def play_a_match(screen: Screen, command: list[str]) -> None:
    def results() -> list[tuple[str, int]]:
        screen.tap("Space")
        time.sleep(0.1)
        if not list(DRIVE.glob("home/replays/*.qfr")):
            return []
        time.sleep(2)
        with closing(sqlite3.connect(DRIVE / "home/scores.db")) as scores:
            return scores.execute("SELECT mode, won FROM games").fetchall()

    with running(screen, command, 'start.mode = "versus"'):
        expect(screen, "the title", {PLAY: ACCENT})
        screen.tap("Enter")
        time.sleep(8)
        screen.screenshot().save(FOLDER / "a-match.png")
        assert wait_for(results, "the match to be lost", 120) == [("versus", 0)]
        screen.screenshot().save(FOLDER / "its-results.png")
        print("Seen: a whole match")


def fail_to_start(screen: Screen, command: list[str]) -> None:
    with running(screen, command, "", MESA_GL_VERSION_OVERRIDE="2.1") as process:
        time.sleep(3)
        box = screen.screenshot()
        box.save(FOLDER / "no-opengl.png")
        assert box.height < 400, "this is no message box"
        assert not (DRIVE / "home/quadfall.log").exists(), "the error was not recognised"
        screen.tap("Enter")
        process.wait(30)
        print("Seen: a message box, without OpenGL 3.3")


def main(task: str, *arguments: str) -> None:
    with windows() as screen:
        if task == "test":
            python("-m", "pytest", "-q", "-n", "2", "-p", "no:cacheprovider", *arguments)
            play(screen, [PYTHON[1].replace("python.exe", "pythonw.exe"), "-m", "game"])
            return
        python("tools/standalone/build.py")
        shutil.rmtree(DRIVE / "download", ignore_errors=True)
        console = smoke.unzip(ROOT / "dist/Quadfall-windows.zip", DRIVE / "download")
        smoke.check(["wine", console], DRIVE / "download/home", window=True)
        for check in (play, play_a_match, fail_to_start):
            check(screen, [str(console.with_name("Quadfall.exe"))])


if __name__ == "__main__":
    main(*sys.argv[1:])

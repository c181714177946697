"""The installed command, in a process of its own, seen only through its window and its files."""

import os
import signal
import sqlite3
import subprocess
import sys
import time
import wave
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from game.api import Game
from game.base.paths import ASSETS
from tests.desktop import wait_for
from tests.helpers import QUADFALL, ROOT, place, playing, run, save

CYAN, RED = (0x52, 0xD6, 0xC8), (255, 0, 0)
FIELD, SCORE = (491, 62, 791, 662), (826, 492, 1000, 540)  # at 1280 by 720
ONLY_I = "blocks = { O = false, T = false, S = false, Z = false, J = false, L = false }"


def top_of(desktop, colour):
    """The highest row of pixels in the field that is mostly this colour's block, or None."""
    field = np.array(desktop.screenshot().crop(FIELD))
    rows = np.flatnonzero((field == colour).all(axis=2).sum(axis=1) > 60)
    return int(rows[0]) + 1 if len(rows) else None


def test_clearing_a_row_with_real_keys_changes_the_score(desktop, tmp_path, home):
    save(
        home / "modes/almost.toml",
        f'field = ["X.........", "XX....XXXX"]\n[rules]\n{ONLY_I}\nscoring.hard_drop = 0',
    )
    save(tmp_path / "alsoft.conf", f"[wave]\nfile = {tmp_path / 'heard.wav'}")
    sound = {"ALSOFT_DRIVERS": "wave", "ALSOFT_CONF": str(tmp_path / "alsoft.conf")}
    with playing(
        desktop, tmp_path, "play", "--mode", "almost", "--size", "1280x720", **sound
    ) as game:
        before = desktop.screenshot().crop(SCORE)
        desktop.tap("Left", "Space")
        wait_for(lambda: desktop.screenshot().crop(SCORE) != before, "the score to change")
        desktop.tap("Esc", "Up", "Up", "Enter", "Esc", "Esc", "Enter")
        assert game.wait(30) == 0
    with closing(sqlite3.connect(home / "scores.db")) as scores:
        assert scores.execute("SELECT score, lines FROM games").fetchall() == [(100, 1)]
    assert (tmp_path / "stderr").read_text() == ""
    heard = np.frombuffer((tmp_path / "heard.wav").read_bytes()[68:], "<f4")
    assert 0.02 < np.abs(heard).max() < 1


def test_editing_the_config_under_a_running_window(desktop, tmp_path, home):
    config = save(home / "config.toml", f'[rules]\nfall_ms = "never"\n{ONLY_I}')
    with playing(desktop, tmp_path, "play", "--mode", "zen", "--size", "1280x720") as game:
        start = wait_for(lambda: top_of(desktop, CYAN), "the block")
        time.sleep(0.3)
        assert top_of(desktop, CYAN) == start

        save(config, f'[rules]\nfall_ms = 100\n{ONLY_I}\n[colours]\ncyan = "#f00"')
        wait_for(lambda: (top_of(desktop, RED) or 0) > start, "a red block to fall")

        save(config, "[rules\nfall_ms = ")
        wait_for(
            lambda: (0xF5, 0x6F, 0x85) in desktop.screenshot().crop((970, 24, 990, 300)).getdata(),
            "a red notice",
        )
        now = top_of(desktop, RED)
        wait_for(lambda: top_of(desktop, RED) not in (now, None), "play to go on")

        save(config, f"[rules]\nfall_ms = 100\n{ONLY_I}")
        wait_for(lambda: top_of(desktop, CYAN), "the usual colour")
        assert game.poll() is None
    assert (tmp_path / "stderr").read_text() == ""


def descendants(pid):
    return [
        int(child)
        for path in Path(f"/proc/{pid}/task").glob("*/children")
        for child in path.read_text().split()
    ]


def is_running(pid):
    status = Path(f"/proc/{pid}/stat")
    return status.exists() and status.read_text().rpartition(")")[2].split()[0] != "Z"


def test_a_killed_game_leaves_no_process_and_can_be_continued(desktop, tmp_path, home):
    with playing(desktop, tmp_path, "play") as game:
        desktop.tap("H", "H", "Space")
        (unfinished,) = wait_for(lambda: list(home.glob("replays/unfinished/[!.]*.qfr")), "a save")
        children = descendants(game.pid)
    assert children
    wait_for(lambda: not any(map(is_running, children)), "the worker to end")
    assert run("replay", "verify", unfinished).exit_code == 0


def test_a_built_wheel_plays_from_another_folder(desktop, tmp_path):
    target = tmp_path / "site"
    install = [
        "install",
        "-q",
        "--no-deps",
        "--no-index",
        "--no-build-isolation",
        "--target",
        target,
        ROOT,
    ]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, capture_output=True)
    environment = {"PYTHONPATH": str(target)}
    theme = target / "game/_assets/themes/lab.toml"
    theme.write_text(theme.read_text().replace('"#fff"', '"#f00"'))
    with playing(
        desktop,
        tmp_path,
        "play",
        "--ruleset",
        "lab",
        command=target / "bin/quadfall",
        **environment,
    ):
        picture = desktop.screenshot()
        assert picture.getpixel((picture.width // 3, picture.height // 2)) == RED
    assert (target / "game/py.typed").exists()


def test_export(desktop, tmp_path):
    game = Game(queue="I")
    game.step(20)
    place(game)
    game.step(9)
    game.save_replay(tmp_path / "game.qfr")
    for name in ("out.gif", "out.png"):
        subprocess.run(
            [QUADFALL, "replay", "export", "game.qfr", name],
            cwd=tmp_path,
            check=True,
            capture_output=True,
        )
    assert Image.open(tmp_path / "out.png").getpixel((626, 657)) == CYAN
    assert Image.open(tmp_path / "out.gif").n_frames > 10


@pytest.mark.parametrize(
    ("environment", "advice"),
    [
        ({"DISPLAY": ""}, "There is no display"),
        ({"MESA_GL_VERSION_OVERRIDE": "2.1"}, "needs OpenGL 3.3"),
        ({"PYTHONPATH": "."}, "sudo apt install"),
    ],
)
def test_a_machine_that_cannot_show_the_window_gets_one_plain_message(
    desktop, tmp_path, environment, advice
):
    without_gl = """
        import ctypes
        load = ctypes.cdll.LoadLibrary
        ctypes.cdll.LoadLibrary = lambda name: load("missing" if "libGL." in name else name)
        """
    save(tmp_path / "sitecustomize.py", without_gl)
    done = subprocess.run(
        [QUADFALL],
        cwd=tmp_path,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, advice in done.stderr, done.stderr.count("\n")) == (1, True, 1), (
        done.stderr
    )


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("play --ruleset nope", 1),
        ("play --mode master", 1),
        ("play --level 99", 1),
        ("play --mod nope", 1),
        ("play --bot nope", 1),
        ("play --fumen nope", 1),
        ("sim --mode versus --bot easy", 1),
        ("play --size big", 2),
        ("sim", 2),
        ("replay export a b.jpg", 2),
        ("nope", 2),
    ],
)
def test_exit_statuses(words, status):
    result = run(*words.split())
    assert (result.exit_code, bool(result.stderr)) == (status, True)


def test_commands_that_do_not_draw_do_not_import_arcade():
    command = [sys.executable, "-X", "importtime", "-m", "game", "list"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert ("pentomino" in done.stdout, "arcade" in done.stderr) == (True, False)


def test_the_sounds_are_small_and_leave_headroom():
    files = list(ASSETS.rglob("*.wav"))
    assert sum(path.stat().st_size for path in files) < 7_000_000
    for path in files:
        with wave.open(str(path)) as file:
            samples = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768
        assert 0.05 < np.abs(samples).max() < 0.31, path.name
        assert abs(samples[0] - samples[-1]) < 0.02, f"{path.name} would click"


def test_ctrl_c_at_the_title_ends_the_game_and_its_bot_quietly(desktop, tmp_path):
    with playing(desktop, tmp_path, "--lang", "zh") as game:
        for process in [*descendants(game.pid), game.pid]:
            os.kill(process, signal.SIGINT)
        assert game.wait(30) == 0
    assert (tmp_path / "stderr").read_text() == ""


@pytest.mark.parametrize(
    ("shader", "has_display", "said"),
    [
        ("garbage", False, "needs a function void main()"),
        ("void main() { garbage }", False, "Not checked: the shader"),
        ("\nvoid main() { garbage }", True, "mist.frag:2: syntax error"),
    ],
)
def test_the_check_compiles_a_shader_or_says_that_it_has_not(
    desktop, home, shader, has_display, said
):
    save(home / "themes/mist.toml", 'backdrop = "mist.frag"')
    save(home / "themes/mist.frag", shader)
    environment = os.environ | {"DISPLAY": desktop.name if has_display else ""}
    command = [QUADFALL, "config", "check", home / "themes/mist.toml"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert said in done.stdout + done.stderr
    assert "No mistakes." not in done.stdout

"""The real window under Xvfb, beside arcade's own falling-block example."""

import os
import random
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import psutil
from Xlib import X

from benchmarks.report import Figure
from game.storage.replays import read_replay
from tests.desktop import Desktop, wait_for

HOME = Path(os.environ["QUADFALL_HOME"])
FRAMES = HOME / "frames"
MEGABYTE = 1024 * 1024
COUNTDOWN_SECONDS = 1.5


def frames():
    return FRAMES.stat().st_size


@contextmanager
def running(desktop, *words, config=""):
    """The process, once it has shown its first frame, and the seconds that took."""
    FRAMES.write_bytes(b"")
    (HOME / "config.toml").write_text(config)
    command = [sys.executable, Path(__file__).with_name("subject.py"), FRAMES, *words]
    environment = os.environ | {"DISPLAY": desktop.name, "ALSOFT_DRIVERS": "null"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed game has its bytecode.
    start = time.perf_counter()
    process = psutil.Popen(command, env=environment, stderr=subprocess.DEVNULL)
    try:
        while not frames():
            assert process.poll() is None, f"{words} did not start"
            time.sleep(0.002)
        launch = time.perf_counter() - start
        desktop.focus(desktop.window())
        yield process, launch
    finally:
        process.kill()
        process.wait()
        wait_for(lambda: not desktop.window(), "the window to go")


def load(process, seconds, each_step=lambda: None):
    """CPU milliseconds a frame, frames a second, and the part of a core used."""
    before, shown, start = sum(process.cpu_times()[:2]), frames(), time.perf_counter()
    while time.perf_counter() - start < seconds:
        each_step()
        time.sleep(0.1)
    cpu, count, wall = (
        sum(process.cpu_times()[:2]) - before,
        frames() - shown,
        time.perf_counter() - start,
    )
    return 1000 * cpu / max(count, 1), count / wall, cpu / wall


def memory(process):
    return sum(p.memory_info().rss for p in [process, *process.children(recursive=True)]) / MEGABYTE


def latency(desktop, presses=80):
    """The median milliseconds from a press of Left or Right to a pixel of the block changing."""
    time.sleep(0.5)
    before = np.array(desktop.screenshot())[:450]
    desktop.tap("Left")
    time.sleep(0.3)
    changed = np.argwhere((np.array(desktop.screenshot())[:450] != before).any(axis=2))
    # The middle of the leftmost cell that has changed.
    x = int(changed[:, 1].min()) + 12
    y = int(np.median(changed[changed[:, 1] == x][:5, 0])) + 6
    window, times, dice = desktop.window(), [], random.Random(1)

    def pixel():
        return window.get_image(x, y, 1, 1, X.ZPixmap, 0xFFFFFF).data

    for press in range(presses):
        key, old, start = ("Right", "Left")[press % 2], pixel(), time.perf_counter()
        desktop.key(key, True)
        while pixel() == old:
            assert time.perf_counter() - start < 2, "the pixel never changed"
            time.sleep(0.0005)
        times.append(time.perf_counter() - start)
        desktop.key(key, False)
        time.sleep(dice.uniform(0.08, 0.14))
    return 1000 * statistics.median(times)


def measure():
    desktop, dice = Desktop("1280x720"), random.Random(1)
    try:
        launches = {"baseline": [], "play": []}
        for subject in list(launches) * 6:
            with running(desktop, subject) as (_, seconds):
                launches[subject].append(seconds)
        theirs, ours = (statistics.median(times[1:]) for times in launches.values())
        yield Figure("Launch to first frame", ours, "s", theirs, at_most=1.5)

        def press_something():
            desktop.tap(dice.choice(["Left", "Right", "Left", "Right", "Up", "Space"]))

        with running(desktop, "baseline") as (process, _):
            load(process, 1)
            their_ms, their_rate, _ = load(process, 10, press_something)
        with running(desktop, "play", "--mode", "zen") as (process, _):
            load(process, 1)
            our_ms, our_rate, _ = load(process, 10, press_something)
            yield Figure("CPU a frame, in play", our_ms, "ms", their_ms, at_most=0.5)
            yield Figure("Frames a second, the baseline", their_rate, "")
            yield Figure("Frames a second, in play", our_rate, "", at_least=59)
            yield Figure("Memory, solo", memory(process), "MB", at_most=256)
            desktop.tap("Esc")
            load(process, 3)
            yield Figure("CPU, paused", 100 * load(process, 4)[2], "% core")

        with running(desktop, "baseline", "still"):
            theirs = latency(desktop)
        with running(desktop, "play", config='[rules]\nfall_ms = "never"\nspawn_row = "top"'):
            yield Figure("Key to changed pixel", latency(desktop), "ms", theirs, at_most=0.45)

        yield from royale(desktop)
    finally:
        desktop.close()


def royale(desktop):
    """Its ticks are counted in the replay that ending the game stores."""
    config = '[rules]\nlock_delay_ms = "never"\n[opponents]\nbot = "normal"'
    with running(desktop, "play", "--mode", "royale", config=config) as (process, _):
        start = time.perf_counter()
        yield Figure("Royale: frames a second", load(process, 30)[1], "")
        yield Figure("Royale: memory, with the bots' process", memory(process), "MB", at_most=512)
        desktop.tap("Esc")
        seconds = time.perf_counter() - start - COUNTDOWN_SECONDS
        desktop.tap("Up", "Up", "Enter")
        (path,) = wait_for(lambda: list(HOME.glob("replays/[!.]*royale.qfr")), "the replay")
    boards = read_replay(path).rounds[0]
    yield Figure("Royale: ticks a second", boards[0].ticks / seconds, "", at_least=59)
    blocks = statistics.mean(len(board.digests) for board in boards[1:])
    yield Figure("Royale: blocks a second of each bot", blocks / seconds, "")

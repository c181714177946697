"""Runs Quadfall or the baseline at 1280×720, adding a byte to a file for each frame shown.

The byte is the milliseconds since the frame before. A REPLAY's keys are pressed for the player.

python benchmarks/subject.py FILE baseline [still] | FILE [REPLAY] play ...
"""

import gc
import os
import sys
import time
from pathlib import Path


def count_frames(window_class):
    frames, flip = os.open(sys.argv[1], os.O_WRONLY | os.O_APPEND), window_class.flip

    last = time.perf_counter()

    def counted(window):
        nonlocal last
        flip(window)
        before, last = last, time.perf_counter()
        os.write(frames, bytes([min(round(1000 * (last - before)), 255)]))

    window_class.flip = counted


def baseline():
    """With Quadfall's settings: no multisampling, and no check after each OpenGL call."""
    import pyglet

    pyglet.options.debug_gl = False
    import arcade
    from arcade.examples import tetris

    count_frames(arcade.Window)
    if "still" in sys.argv:
        tetris.GameView.drop = lambda view: None
    arcade.Window(1280, 720, antialiasing=False).show_view(view := tetris.GameView())
    view.setup()
    view.stone_y = 8  # Its top rows lie above a window of this height.
    arcade.run()


def press_keys_of(path):
    from game.engine.match.players import KeyPlayer
    from game.engine.storage.replays import read_replay

    journal, step = read_replay(path).rounds[0][0].journal, KeyPlayer.step

    def pressing(player):
        player.timeline.pending += journal.get(player.timeline.sim.now + 1, ())
        return step(player)

    KeyPlayer.step = pressing


def quadfall():
    gc.disable()  # as game.__main__ does
    from game.cli import main
    from game.features import install_features
    from game.ui import launch

    install_features()
    run = launch.run

    def counting_run(library, settings, size, begin=None):
        def count_then_begin(app):
            count_frames(type(app.window))
            if begin:
                begin(app)

        run(library, settings, size, count_then_begin)

    if sys.argv[2].endswith(".qfr"):
        press_keys_of(Path(sys.argv.pop(2)))
    launch.run = counting_run
    main([*sys.argv[2:], "--size", "1280x720"])


if __name__ == "__main__":
    (baseline if sys.argv[2] == "baseline" else quadfall)()

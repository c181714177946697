"""Runs Quadfall or the baseline at 1280×720, adding a byte to a file for each frame shown.

python benchmarks/subject.py FILE baseline [still] | FILE play ...
"""

import os
import sys


def count_frames(window_class):
    frames, flip = os.open(sys.argv[1], os.O_WRONLY | os.O_APPEND), window_class.flip

    def counted(window):
        flip(window)
        os.write(frames, b".")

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


def quadfall():
    from game.cli import main, online, play
    from game.ui import launch

    def counting_run(library, settings, size, begin):
        def count_then_begin(app):
            count_frames(type(app.host))
            begin(app)

        launch.run(library, settings, size, count_then_begin)

    sys.modules[play.callback.__module__].run = counting_run
    online.run = counting_run
    main([*sys.argv[2:], "--size", "1280x720"])


if __name__ == "__main__":
    (baseline if sys.argv[2] == "baseline" else quadfall)()

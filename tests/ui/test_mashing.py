"""Someone who mashes keys and clicks everywhere while the window is resized and files change."""

import random

import pytest

from game.ui.devices.press import Press
from tests.helpers import save

KEYS = [
    *("Left", "Right", "Up", "Down", "Space", "Space", "Enter", "Enter", "Esc", "Tab", "End"),
    *("F3", "F4", "F10", *"ZCRUYHTPAW5"),
]
BUTTONS = [*"abx", "start", "dpup", "dpdown", "dpleft", "dpright", "leftshoulder", "lefttrigger"]
CONFIGS = [
    "",
    "[broken",
    '[rules]\nwidth = 5\nheight = 8\nfall_ms = 0\npanel = ["next", "start", "speed"]',
    '[mods]\nenabled = ["bombs", "tide", "invisible"]\n[display]\nlanguage = "zh"',
    '[start]\nruleset = "swing"\n[display]\ntheme = "contrast"\ncell_px = 1',
    '[start]\nmode = "practice"\n[practice]\nretry_faults = true\n[rules]\npreviews = 0',
    '[start]\nmode = "versus"\n[opponents]\nbot = "none"\n[rules]\nmenu_bar = true',
    '[start]\nmode = "royale"\n[opponents]\nroyale_boards = 3',
]


def mash(player, home, seed, steps):
    """Returns the kinds of screen that were reached."""
    dice, window, seen = random.Random(seed), player.window, set()
    window.quit = lambda: None
    for _ in range(steps):
        roll, widgets = dice.random(), player.widgets
        if roll < 0.7:
            pad = 0 if roll < 0.1 else None
            name = dice.choice(KEYS if pad is None else BUTTONS)
            press = Press(name, (name,), pad, ctrl=dice.random() < 0.05)
            window.edge(press, True)
            window.on_text(name[0])
            window.edge(press, dice.random() < 0.1)
        elif roll < 0.92 and widgets:
            rect = dice.choice(widgets).rect if roll < 0.87 else player.app.canvas.area
            x, y = rect.x + dice.random() * rect.w, rect.y + dice.random() * rect.h
            player.click_and_drag(x, y, 90)
        elif roll < 0.93 and not window.fullscreen:
            player.resize(dice.randint(320, 700), dice.randint(180, 600))
        elif roll < 0.95:
            save(home / "config.toml", dice.choice(CONFIGS))
        elif roll < 0.96:
            window.interrupt()
        else:
            player.wait(1.5)
        window.on_update(1 / 30)
        seen.add(player.showing)
    return seen


@pytest.mark.parametrize("seed", range(2))
def test_mashing_breaks_nothing(player, home, seed):
    player.resize(640, 360)
    assert len(mash(player, home, seed, steps=250)) >= 3

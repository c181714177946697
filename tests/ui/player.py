"""Someone at the real window. Keys and clicks go through the X server; time is ours to give."""

import contextlib

from pyglet.event import EventDispatcher

from game.components.board import Controls, Stats
from game.config.settings import Request
from game.ui.navigation import start_game
from game.ui.paint.glyphs import AtlasFull


class Player:
    def __init__(self, desktop, window):
        self.desktop, self.window, self.app = desktop, window, window.app
        window.set_update_rate = lambda seconds: None  # pyglet's clock is not running.
        desktop.focus(desktop.window())
        self.sync()
        window.dispatch_events()

    @property
    def screen(self):
        return self.app.screens[-1]

    @property
    def showing(self):
        return type(self.screen).__name__

    @property
    def game(self):
        return next(screen for screen in self.app.screens if hasattr(screen, "match"))

    @property
    def match(self):
        return self.game.match

    @property
    def sim(self):
        return self.match.board.sim

    @property
    def stats(self):
        return self.sim.one(Stats)

    @property
    def held(self):
        return self.sim.one(Controls).held

    @property
    def notices(self):
        return " ".join(" ".join([n.title, *n.lines]) for n in self.app.notices.shown.values())

    def start(self, ruleset="guideline", mode=None, *, seed=1, bot=None, wait=False, **request):
        start_game(self.app, Request(ruleset, mode, seed=seed, bot=bot, **request), wait=wait)
        self.wait()

    def wait(self, seconds=1 / 60, frame=1 / 60):
        self._update(seconds, frame)
        self.window.draw(0)

    def _update(self, seconds, frame=1 / 60):
        self.window.dispatch_events()
        for _ in range(round(seconds / frame)):
            self.window.on_update(frame)

    def key(self, name, down):
        self.desktop.key(name, down)
        self._settle()

    def tap(self, *names):
        for name in names:
            self.desktop.tap(name)
            self._settle()

    def widget(self, name):
        return next(widget for widget in self.screen.widgets() if widget.id == name)

    def point(self, x, y):
        """In layout units."""
        self.desktop.move(x * self.app.canvas.scale, y * self.app.canvas.scale)
        self._settle()

    def click_at(self, x, y, button=1):
        self.point(x, y)
        self.desktop.button(True, button)
        self.desktop.button(False, button)
        self._settle()

    def click(self, *names, across=0.5):
        for name in names:
            rect = self.widget(name).rect
            self.click_at(rect.x + rect.w * across, rect.cy)

    def drop(self, path):
        self.desktop.drop(path, self._settle)
        self.sync()
        self.window.display.select()  # Only pyglet's own loop sees the answer.
        self._settle()

    def reach(self, name):
        """Move the focus to a widget with the Tab key."""
        for _ in range(100):
            if self.screen.form.focus == name:
                return
            self.tap("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    def choose(self, *names):
        for name in names:
            self.reach(name)
            self.tap("Enter")

    def resize(self, width, height):
        self.window.set_size(width, height)
        self._settle()
        self.wait()

    def screenshot(self):
        self.window.draw(0)
        self.sync()
        return self.desktop.screenshot()

    def colour_at(self, x, y):
        scale = self.app.canvas.scale
        return self.screenshot().getpixel((round(x * scale), round(y * scale)))

    def colour_of_cell(self, x, y):
        rect = self.game.view.boards[0].place.cell_at(x, y)
        return self.colour_at(rect.cx, rect.cy)

    def sync(self):
        from pyglet.libs.x11 import xlib

        xlib.XSync(self.window._x_display, False)

    def _settle(self):
        """The frame is described, but not rendered, which is slow without a GPU."""
        self.sync()
        self._update(2 / 60)
        with contextlib.suppress(AtlasFull):
            self.window._paint()


class FakePad(EventDispatcher):
    event_types = [
        "on_button_press",
        "on_button_release",
        "on_dpad_motion",
        "on_stick_motion",
        "on_trigger_motion",
    ]

    def __init__(self, player):
        self.player = player
        player.window.gamepads.on_connect(self)

    def open(self):
        pass

    def send(self, event, *args):
        self.dispatch_event(event, self, *args)
        self.player.wait(2 / 60)

    def tap(self, *buttons):
        for button in buttons:
            self.send("on_button_press", button)
            self.send("on_button_release", button)

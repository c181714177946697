"""The arcade window: passes time and input to the top screen, and shows what it paints."""

from typing import Any, Literal

import arcade
import pyglet

from game.config.library import Library
from game.session.in_force import InForce
from game.ui.app import App
from game.ui.devices.gamepads import Gamepads
from game.ui.devices.keyboard import press_of, x11_symbol
from game.ui.devices.press import Press
from game.ui.paint.canvas import Canvas
from game.ui.paint.glyphs import AtlasFull

IDLE_RATE = 15
"""Updates a second when nothing moves: enough to notice saved files."""
REPEAT_AFTER, REPEAT_EVERY = 0.35, 0.07  # seconds, for a direction held in a menu


def fitting_size() -> tuple[int, int]:
    """1280 by 720, larger on a large screen and smaller on a small one."""
    screen = pyglet.display.get_display().get_default_screen()
    fit = min(screen.width * 0.94 / 1280, screen.height * 0.9 / 720)
    scale = min(fit, max(1, fit * 0.7))
    return round(1280 * scale), round(720 * scale)


class Window(arcade.Window):
    def __init__(
        self,
        library: Library,
        in_force: InForce,
        size: tuple[int, int] | None,
        *,
        visible: bool = True,
    ) -> None:
        # With so small a draw rate, arcade draws after every update, at whatever rate we set.
        super().__init__(
            *(size or fitting_size()),
            "Quadfall",
            resizable=True,
            antialiasing=False,
            update_rate=1e-6,
            draw_rate=1e-6,
            fixed_rate=3600,
            enable_polling=False,
            visible=visible,
        )
        self.set_minimum_size(320, 180)
        self._surface = Canvas(self.ctx)  # `canvas` is pyglet's own attribute.
        self._surface.resize(self.get_framebuffer_size())
        self.app = App(self, self._surface, library, in_force)
        self.gamepads = Gamepads(self.edge, self.interrupt)
        self.gamepads.start()
        self._full_rate = _refresh_rate(self.screen)
        self._rate = 0.0
        self._drew = self._unfocused = self._remade = False
        self._active_at = 0.0
        self._repeating: tuple[Press, float] | None = None
        self._set_rate(self._full_rate)

    # Time

    def on_update(self, delta_time: float) -> None:
        app = self.app
        if self._unfocused or self._remade:
            self._unfocused = self._remade = False
            # No release will come for the keys that are down, and pyglet would swallow their
            # next press.
            getattr(self, "pressed_keys", set()).clear()
            self.interrupt()
        app.pads = self.gamepads.count
        app.update(delta_time)
        if app.screens[-1].playing:
            self._repeating = None
        if self._repeating and app.seconds >= self._repeating[1]:
            self._repeating = self._repeating[0], app.seconds + REPEAT_EVERY
            app.screens[-1].press(self._repeating[0])
        if self._drew or self._repeating or app.screens[-1].busy:
            self._active_at = app.seconds
        self._set_rate(self._full_rate if app.seconds - self._active_at < 0.5 else IDLE_RATE)

    def draw(self, dt: float) -> None:
        """As pyglet's, but a frame that is already on screen is not shown again."""
        self.switch_to()
        self.on_draw()
        if self._drew:
            self.flip()

    def on_draw(self) -> None:
        self._surface.resize(self.get_framebuffer_size())
        self.viewport = (0, 0, *self._surface.pixels)
        self._drew = self.show_frame()

    def show_frame(self) -> bool:
        """Draw the screens into the active framebuffer, unless nothing has changed."""
        try:
            self._paint()
        except AtlasFull:
            self._surface.forget(glyphs=True)
            self._paint()
        return self._surface.present(self.app.screens[-1].look["background"], self.app.seconds)

    def _paint(self) -> None:
        app, canvas = self.app, self._surface
        canvas.begin()
        lowest = max(index for index, screen in enumerate(app.screens) if not screen.see_through)
        for screen in app.screens[lowest:]:
            screen.paint(canvas)
        app.notices.paint(canvas, app.screens[-1].look, app.screens[lowest].notices_top)

    def _set_rate(self, rate: float) -> None:
        if rate != self._rate:
            self._rate = rate
            self.set_update_rate(1 / rate)

    # Keys and buttons

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int]:
        """pyglet calls this on X11 only, for each key event."""
        text, symbol = super()._event_text_symbol(event)
        return text, symbol and x11_symbol(self, event)

    def on_key_press(self, symbol: int, modifiers: int) -> Literal[True]:
        self.edge(press_of(symbol, modifiers), True)
        return True  # Or pyglet would close the window on Esc.

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.edge(press_of(symbol, modifiers), False)

    def edge(self, press: Press, down: bool) -> None:
        app = self.app
        if not down:
            if self._repeating and self._repeating[0].identity == press.identity:
                self._repeating = None
            for screen in app.screens:
                screen.release(press)
            return
        app.using_pad, screen = press.pad is not None, app.screens[-1]
        action = "" if screen.wants_every_key else app.in_force.keys.actions.get(press.name)
        if action == "fullscreen":
            app.save({("display", "fullscreen"): not app.config.display.fullscreen})
        elif action == "mute":
            app.save({("sound", "mute"): not app.config.sound.mute})
        elif press.name == "Backspace" and screen.form.typed is not None:
            screen.form.erase()
        else:
            repeats = (
                press.command in ("up", "down", "left", "right") and not screen.wants_every_key
            )
            self._repeating = (
                (press, app.seconds + REPEAT_AFTER) if repeats and not screen.playing else None
            )
            screen.press(press)
        if not self.closed:
            self.draw(0)  # Answer now rather than at the next frame.

    def on_text(self, text: str) -> None:
        self.app.screens[-1].form.type(text)

    def on_deactivate(self) -> None:
        self._unfocused = True  # Acted on at the next update: X11 often gives it straight back.

    def on_activate(self) -> None:
        self._unfocused = False

    def interrupt(self) -> None:
        self._repeating = None
        if self.app.screens:
            self.app.screens[-1].interrupt()

    # The mouse

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.app.screens[-1].point(*self._in_units(x, y))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.app.screens[-1].click(
            *self._in_units(x, y), primary=button == arcade.MOUSE_BUTTON_LEFT
        )

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.app.screens[-1].drag(*self._in_units(x, y))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if scroll_y:
            self.app.screens[-1].scroll(1 if scroll_y > 0 else -1)

    def _in_units(self, x: float, y: float) -> tuple[float, float]:
        per_point = self._surface.pixels[0] / self.width / self._surface.scale
        return x * per_point, (self.height - y) * per_point

    # The window itself

    def on_expose(self) -> None:
        self._surface.forget()

    def apply_display(self, *, fullscreen: bool, vsync: bool) -> None:
        if fullscreen != self.fullscreen and self.visible:
            self.set_fullscreen(fullscreen)
            self._remade = True  # pyglet has made a new window, which knows of no held key.
            self._surface.forget()
        if vsync != self.vsync:
            self.set_vsync(vsync)

    def quit(self) -> None:
        """End the loop. Whoever opened the window shuts it."""
        pyglet.app.exit()

    def on_close(self) -> None:
        self.quit()


def _refresh_rate(screen: Any) -> float:
    try:
        rate = screen.get_mode().rate
    except (AttributeError, NotImplementedError, IndexError):
        rate = None
    return float(rate) if rate and 59 <= rate <= 500 else 60.0

"""Gamepads, plugged in at any time. Sticks and triggers become buttons."""

import traceback
from collections.abc import Callable
from typing import Any

import pyglet
from pyglet.math import Vec2

from game.base.paths import write_log
from game.ui.devices.press import Press
from game.ui.platforms import PLATFORM

# Between these two values a stick stays pressed or released as it was. So a stick that rests near
# one of them does not send a stream of presses and releases.
PRESS_AT = 0.6
RELEASE_AT = 0.35


class Gamepads:
    """Turns gamepad input into presses and releases. pyglet calls the `on_` methods."""

    def __init__(self, edge: Callable[[Press, bool], None], unplugged: Callable[[], None]) -> None:
        self._edge = edge
        self._unplugged = unplugged
        # A slot becomes None when its pad is unplugged, so that the other pads keep their players.
        self._slots: list[Any] = []
        self._down: dict[tuple[int, str, str], Press] = {}

    def start(self) -> None:
        """Start listening for gamepads. If that fails, the game runs without them."""
        try:
            PLATFORM.prepare_gamepads()
            self._manager = pyglet.input.ControllerManager()
            controllers = self._manager.get_controllers()
        except OSError:  # The machine has no input devices.
            return
        except Exception:  # pyglet may raise any error on an unusual device.
            write_log(traceback.format_exc())
            return
        self._manager.push_handlers(on_connect=self.on_connect, on_disconnect=self.on_disconnect)
        for controller in controllers:
            self.on_connect(controller)

    @property
    def count(self) -> int:
        return sum(pad is not None for pad in self._slots)

    def on_connect(self, controller: Any) -> None:
        try:
            controller.open()
        except Exception:  # The device is in use, or is not really a gamepad.
            return
        controller.push_handlers(self)
        if None not in self._slots:
            self._slots.append(None)
        self._slots[self._slots.index(None)] = controller

    def on_disconnect(self, controller: Any) -> None:
        if controller in self._slots:
            slot = self._slots.index(controller)
            for _, source, name in [button for button in self._down if button[0] == slot]:
                self._set(controller, source, name, 0)
            self._slots[slot] = None
            controller.remove_handlers(self)
            self._unplugged()

    def on_button_press(self, controller: Any, button: str) -> None:
        self._set(controller, "button", button, 1)

    def on_button_release(self, controller: Any, button: str) -> None:
        self._set(controller, "button", button, 0)

    def on_trigger_motion(self, controller: Any, trigger: str, value: float) -> None:
        self._set(controller, "trigger", trigger, value)

    def on_dpad_motion(self, controller: Any, vector: Vec2) -> None:
        self._directions(controller, "dpad", Vec2(*PLATFORM.direction_pad(controller, *vector)))

    def on_stick_motion(self, controller: Any, stick: str, vector: Vec2) -> None:
        if stick == "leftstick":
            # Up is hard drop, so a push that is mostly sideways must not count as up.
            sideways = vector.y > 0 and abs(vector.x) > 0.6 * vector.y
            self._directions(
                controller,
                stick,
                Vec2(vector.x, min(vector.y, RELEASE_AT) if sideways else vector.y),
            )

    def _directions(self, controller: Any, source: str, vector: Vec2) -> None:
        pushes = {"dpleft": -vector.x, "dpright": vector.x, "dpdown": -vector.y, "dpup": vector.y}
        for name, value in sorted(pushes.items(), key=lambda push: push[1]):
            self._set(controller, source, name, value)

    def _set(self, controller: Any, source: str, name: str, value: float) -> None:
        button = self._slots.index(controller), source, name
        if value >= PRESS_AT and button not in self._down:
            self._down[button] = Press(button, (name,), pad=button[0])
            self._edge(self._down[button], True)
        elif value < RELEASE_AT and button in self._down:
            self._edge(self._down.pop(button), False)

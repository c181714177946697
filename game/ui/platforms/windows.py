"""Windows."""

import ctypes
import re
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

from game.ui.platforms.platform import Platform

_IACE_DEFAULT = 0x10
_MB_ICONERROR = 0x10
_MB_SETFOREGROUND = 0x10000


class Windows(Platform):
    icon_sizes = (16, 24, 32, 48, 64)

    def load_libraries(self) -> None:
        import pyglet

        # Prefer DirectSound. pyglet's XAudio2 driver resets the pitch of mono sounds, and a combo's
        # sound has to rise in pitch.
        pyglet.options.audio = ("directsound", "xaudio2", "silent")
        super().load_libraries()

    def adopt(self, window: Any, shut_down: Callable[[], None]) -> None:
        """Centre the window. Windows offsets each new one, which could put it under the taskbar."""
        screen = window.screen
        x = (screen.width - window.width) // 2
        y = (screen.height - window.height) // 2
        if min(x, y) > 0:
            window.set_location(screen.x + x, screen.y + y)

    def set_vsync(self, window: Any, vsync: bool) -> None:
        """Set vsync on the context too, because pyglet tells the driver only in fullscreen."""
        window.set_vsync(vsync)
        window.context.set_vsync(vsync)

    def prepare_gamepads(self) -> None:
        from pyglet.input.win32 import xinput

        read_any_device_id(xinput)

    def allow_input_method(self, window: Any, allowed: bool) -> None:
        """Switch the input method on or off.

        During play, a Chinese input method would take the letter keys for Pinyin, and Shift for
        switching language.
        """
        for handle in (window._hwnd, window._view_hwnd):
            _library("imm32").ImmAssociateContextEx(
                ctypes.c_void_p(handle), None, _IACE_DEFAULT if allowed else 0
            )

    def direction_pad(self, controller: Any, x: float, y: float) -> tuple[float, float]:
        """Return the direction pad's direction, read directly from its four buttons.

        For XInput, pyglet reports only the button that changed last. That loses a press when the
        thumb rolls quickly from one direction to another.
        """
        buttons = getattr(controller.device, "controls", None)
        if not (isinstance(buttons, dict) and "dpleft" in buttons):
            return x, y
        left, right, down, up = (
            bool(buttons[name].value) for name in ("dpleft", "dpright", "dpdown", "dpup")
        )
        return right - left, up - down

    def open_in_editor(self, path: Path) -> None:
        """Use Notepad, because Windows has no program for ".toml" until one is installed."""
        subprocess.Popen(["notepad", path])

    def show_error(self, text: str) -> None:
        _library("user32").MessageBoxW(None, text, "Quadfall", _MB_ICONERROR | _MB_SETFOREGROUND)


def read_any_device_id(xinput: Any) -> None:
    """Make pyglet see every gamepad's id in the USB form. It raises for a Bluetooth pad's id."""
    usual = xinput.VARIANT

    def device_id(variant: Any) -> str:
        return as_usb_id(usual.bstrVal.__get__(variant) or "")

    if not isinstance(vars(usual).get("bstrVal"), property):
        xinput.VARIANT = type("VARIANT", (usual,), {})
        xinput.VARIANT.bstrVal = property(device_id)


def as_usb_id(device_id: str) -> str:
    """Return an XInput pad's id in the USB form.

    Return "" unless the id is that of an XInput pad, with a maker's and a product's number.
    """
    found = re.search(r"VID[_&][0-9A-F]*([0-9A-F]{4}).PID[_&]([0-9A-F]{4})", device_id.upper())
    return f"VID_{found[1]}&PID_{found[2]}&IG_" if found and "IG_" in device_id else ""


def _library(name: str) -> Any:
    return getattr(ctypes.windll, name)  # type: ignore[attr-defined]

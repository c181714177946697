"""A real X server for tests and benchmarks, with real key presses, clicks and screenshots."""

import contextlib
import os
import shutil
import subprocess
import time

from PIL import Image
from Xlib import XK, X, Xatom, display
from Xlib.error import XError
from Xlib.ext import xtest
from Xlib.protocol.event import ClientMessage, SelectionNotify

KEYSYMS = {
    "Enter": "Return",
    "Esc": "Escape",
    "Space": "space",
    "Shift": "Shift_L",
    "Ctrl": "Control_L",
}


def wait_for(condition, what, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return found


class Desktop:
    def __init__(self, size="1920x1400"):
        assert shutil.which("Xvfb"), "the window tests need Xvfb; `make test` sets it up"
        reading, writing = os.pipe()
        command = [
            "Xvfb",
            "-displayfd",
            str(writing),
            "-screen",
            "0",
            f"{size}x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]
        self._server = subprocess.Popen(command, pass_fds=[writing], stderr=subprocess.DEVNULL)
        os.close(writing)
        with os.fdopen(reading) as pipe:
            self.name = f":{pipe.readline().strip()}"
        self.x = display.Display(self.name)
        self.root = self.x.screen().root

    def close(self):
        self.x.close()
        self._server.terminate()
        self._server.wait()

    def set_dpi(self, dpi):
        """For programs that start from now on. 96 is 100%."""
        setting = f"Xft.antialias:\t1\nXft.dpi:\t{dpi}\n".encode()
        self.root.change_property(Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, setting)
        self.x.sync()

    def window(self):
        """The newest window on show, if there is one."""
        for window in reversed(self.root.query_tree().children):
            with contextlib.suppress(XError):  # It may have gone meanwhile.
                if window.get_attributes().map_state == X.IsViewable:
                    return window
        return None

    def size_of_window(self):
        with contextlib.suppress(XError):
            if window := self.window():
                return window.get_geometry().width, window.get_geometry().height
        return None

    def focus(self, window):
        self.x.set_input_focus(window or X.NONE, X.RevertToNone, X.CurrentTime)
        self.x.sync()

    def key(self, name, down):
        """`name` is a key's name, or the number of its place on the keyboard."""
        if not isinstance(name, int):
            symbol = (
                ord(name.lower())
                if len(name) == 1
                else XK.string_to_keysym(KEYSYMS.get(name, name))
            )
            name = self.x.keysym_to_keycode(symbol)
        xtest.fake_input(self.x, X.KeyPress if down else X.KeyRelease, name)
        self.x.sync()

    def tap(self, *names):
        for name in names:
            self.key(name, True)
            self.key(name, False)

    def move(self, x, y):
        origin = self.root.translate_coords(self.window(), 0, 0)
        xtest.fake_input(self.x, X.MotionNotify, x=origin.x + round(x), y=origin.y + round(y))
        self.x.sync()

    def button(self, down, number=1):
        xtest.fake_input(self.x, X.ButtonPress if down else X.ButtonRelease, number)
        self.x.sync()

    def click(self, x, y):
        self.move(x, y)
        self.button(True)
        self.button(False)

    def drop(self, path, let_it_answer):
        """As a file manager does. With no path, it drags something that is not a file."""
        atom, target = self.x.get_atom, self.window()
        source = self.root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        offered = atom("text/uri-list" if path else "text/plain")
        for kind, words in [("Enter", [5 << 24, offered]), ("Position", [0, 0]), ("Drop", [0, 0])]:
            data = 32, [source.id, *words, 0, 0]
            target.send_event(
                ClientMessage(window=target, client_type=atom(f"Xdnd{kind}"), data=data)
            )
        self.x.sync()
        let_it_answer()
        while (request := self.x.next_event()).type != X.SelectionRequest:
            pass
        if path:
            target.change_property(request.property, offered, 8, f"{path.as_uri()}\r\n".encode())
        fields = {
            key: getattr(request, key) for key in ("time", "requestor", "selection", "target")
        }
        target.send_event(SelectionNotify(**fields, property=request.property if path else X.NONE))
        self.x.sync()

    def screenshot(self):
        window = self.window()
        size = window.get_geometry()
        raw = window.get_image(0, 0, size.width, size.height, X.ZPixmap, 0xFFFFFFFF)
        return Image.frombytes("RGB", (size.width, size.height), raw.data, "raw", "BGRX")

"""A Windows machine with a 1920×1080 screen at 150%, made of Wine and an X server."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from Xlib import X

from tests.desktop import Desktop, wait_for

ROOT = Path(__file__).resolve().parent.parent.parent
FOLDER = ROOT / "build/wine"
DRIVE = FOLDER / "prefix/drive_c"
PYTHON = ["wine", str(FOLDER / "python/python.exe")]


class Screen(Desktop):
    """Under a window manager, the program's own window lies inside a frame."""

    def window(self):
        clients = self.root.get_full_property(
            self.x.intern_atom("_NET_CLIENT_LIST"), X.AnyPropertyType
        )
        numbers = list(clients.value) if clients else []
        return self.x.create_resource_object("window", numbers[-1]) if numbers else None


@contextmanager
def windows() -> Iterator[Screen]:
    screen = Screen("1920x1080")
    (FOLDER / "asound.conf").write_text("pcm.!default { type null }")
    os.environ |= {
        "DISPLAY": screen.name,
        "ALSA_CONFIG_PATH": str(FOLDER / "asound.conf"),
        "WINEPREFIX": str(DRIVE.parent),
        "WINEDEBUG": "-all",
        "WINEPATH": f"Z:{FOLDER}/python/Library/bin",
        # No installers, no debugger that waits for a click, and no XInput, which lacks a function.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe,xinput1_4=",
    }
    manager = subprocess.Popen(["openbox"], stderr=subprocess.DEVNULL)
    try:
        if not (DRIVE / "windows/system32/bcryptprimitives.dll").exists():
            _install()
        yield screen
    finally:
        subprocess.run(["wineserver", "-k"], check=False)
        manager.terminate()
        screen.close()


def _install() -> None:
    subprocess.run(["wine", "winecfg", "-v", "win10"], check=True, capture_output=True)
    scale = ["/v", "LogPixels", "/t", "REG_DWORD", "/d", "144", "/f"]
    command = ["wine", "reg", "add", r"HKCU\Control Panel\Desktop", *scale]
    subprocess.run(command, check=True, capture_output=True)
    subprocess.run(["wineserver", "-w"], check=True)  # It reads the scale as it starts.
    shutil.copy(FOLDER / "bcryptprimitives.dll", DRIVE / "windows/system32")


def python(*words: str) -> None:
    """Through pipes, because Wine gives Python no usable handle to a terminal or a file."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*PYTHON, *words], cwd=ROOT, **pipes) as process:
        while text := process.stdout.read1():
            print(text.decode(errors="replace"), end="", flush=True)
    if process.returncode:
        raise SystemExit(process.returncode)


@contextmanager
def running(screen: Screen, command: list[str], config: str, **environment: str):
    """A program's window, with a fresh user folder that has this config.toml."""
    home = DRIVE / "home"
    shutil.rmtree(home, ignore_errors=True)
    (home / "mods").mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("opengl_fix.py"), home / "mods")
    (home / "config.toml").write_text(f'mods.enabled = "opengl_fix"\n{config}')
    environment = os.environ | environment | {"QUADFALL_HOME": r"C:\home"}
    # A program that is double-clicked has no stdin, stdout or stderr.
    process = subprocess.Popen(["wine", "start", "/wait", "/unix", *command], env=environment)
    try:
        wait_for(screen.window, "the window", 120)
        yield process
    finally:
        subprocess.run(["wineserver", "-k"], check=False)  # Only those of our own prefix.
        process.wait()
        wait_for(lambda: not screen.window(), "the window to go")

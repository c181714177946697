"""The command line in odd places: no console, no room for output, no Chinese, an old Python."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game import cli
from game.base import atomic
from game.engine.bot.processes import Program
from game.ui.launch import open_window
from game.ui.platforms import PLATFORM
from game.ui.platforms.windows import Windows
from tests.helpers import ROOT, run, save

posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs a shell and signals")
QUADFALL = [sys.executable, "-m", "game"]


def test_chinese_goes_to_a_console_that_has_none():
    environment = os.environ | {"LANGUAGE": "zh_CN", "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*QUADFALL, "list"], env=environment, capture_output=True, cwd=ROOT)
    assert (done.returncode, done.stderr, b"pentomino" in done.stdout) == (0, b"", True)


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
@pytest.mark.parametrize("words", ["list", "--help"])
def test_output_that_cannot_be_written_is_one_line(words):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*QUADFALL, words], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "No space left on device\n")


@posix_only
def test_ctrl_c_while_it_loads_gives_no_traceback(tmp_path):
    save(tmp_path / "pydantic.py", "import time; print(flush=True); time.sleep(60)")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    with subprocess.Popen(QUADFALL, env=environment, **pipes) as game:
        game.stdout.readline()
        game.send_signal(signal.SIGINT)
        assert game.stderr.read() == b""


@pytest.mark.parametrize("words", ["--lang zh list", "--lang ZH config check"])
def test_the_language_can_stand_before_any_command(words):
    assert not run(*words.split()).stdout.isascii()


@pytest.fixture
def boxes(monkeypatch):
    """What is shown in message boxes."""
    shown = []
    monkeypatch.setattr(PLATFORM, "show_error", shown.append)
    return shown


def without_a_console(*words):
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit, match="1"):
        patch.setattr(sys, "stderr", None)
        cli.main(words)


def test_without_a_console_a_mistake_is_shown_in_a_box(boxes):
    without_a_console("play", "--ruleset", "nope")
    assert '"nope" is not known' in boxes[0]


def test_without_a_console_a_crash_is_shown_in_a_box_and_logged(boxes, monkeypatch, home):
    monkeypatch.setattr(cli, "show_title", lambda: 1 / 0)
    without_a_console()
    assert str(home / "quadfall.log") in boxes[0]
    assert "ZeroDivisionError" in (home / "quadfall.log").read_text()


def test_with_a_console_there_is_no_box(boxes):
    assert (run("play", "--ruleset", "nope").exit_code, boxes) == (1, [])


@pytest.mark.parametrize(
    ("name", "base"), [("MissingFunctionException", Exception), ("ShaderException", BaseException)]
)
def test_old_opengl_on_windows_is_named(monkeypatch, name, base):
    def fail():
        raise type(name, (base,), {})

    monkeypatch.setattr(PLATFORM, "load_libraries", fail)
    with pytest.raises(ValueError, match=r"needs OpenGL 3\.3"), open_window(None, None, None):
        pass


def test_a_save_outwaits_a_virus_scanner(tmp_path, monkeypatch):
    replace, waits = Path.replace, []

    def held_at_first(draft, path):
        if sum(waits) < 0.1:
            raise PermissionError
        return replace(draft, path)

    monkeypatch.setattr(time, "sleep", waits.append)
    monkeypatch.setattr(Path, "replace", held_at_first)
    atomic.write_atomically(tmp_path / "config.toml", b"new")
    assert (tmp_path / "config.toml").read_bytes() == b"new"


@posix_only
@pytest.mark.parametrize(("newer", "printed"), [("python3.12", "python3.12\n"), ("other", "")])
def test_make_passes_over_a_python_that_is_too_old(tmp_path, newer, printed):
    save(tmp_path / "python3", "#!/bin/sh\nexit 1").chmod(0o755)
    (tmp_path / newer).symlink_to(Path(sys.executable).resolve())
    command = [shutil.which("sh"), ROOT / "tools/find_python.sh"]
    done = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert (done.stdout, "python.org" in done.stderr) == (printed, not printed)


@pytest.mark.skipif(sys.platform != "win32", reason="it asks Windows itself")
def test_windows_takes_the_input_method_from_both_of_pyglets_windows():
    import ctypes
    from types import SimpleNamespace

    user32, imm32 = ctypes.WinDLL("user32"), ctypes.WinDLL("imm32")
    handles = [user32.CreateWindowExW(0, "EDIT", "", *[0] * 9) for _ in range(2)]
    window = SimpleNamespace(_hwnd=handles[0], _view_hwnd=handles[1])
    for allowed in (False, True):
        PLATFORM.allow_input_method(window, allowed)
        assert [bool(imm32.ImmGetContext(handle)) for handle in handles] == [allowed] * 2


@pytest.mark.skipif(sys.platform != "linux", reason="only there does PyInstaller set it")
@pytest.mark.parametrize("users_own", ["", "/opt/mine"])
def test_an_outside_program_does_not_get_the_apps_libraries(monkeypatch, users_own):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setenv("LD_LIBRARY_PATH", f"/app/_internal:{users_own}")
    monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", users_own)
    program = Program("sh -c 'echo $LD_LIBRARY_PATH'")
    assert program.process.stdout.read().decode().strip() == users_own
    program.end()


@pytest.mark.skipif(sys.platform != "win32", reason="it needs pyglet's own XInput module")
def test_pyglets_variant_gives_a_bluetooth_pads_id_in_the_usual_form():
    from pyglet.input.win32 import xinput

    usual = xinput.VARIANT
    Windows().prepare_gamepads()
    usual.bstrVal.__set__(variant := xinput.VARIANT(), "HID_VID&0002045E_PID&02E0&IG_00")
    assert variant.bstrVal == "VID_045E&PID_02E0&IG_"
    assert isinstance(xinput.get_xinput_guids(), list)

"""Other people's computers. What cannot run here is given what pyglet's source would give it."""

import ctypes
import plistlib
import re
import threading
from pathlib import Path
from types import ModuleType, SimpleNamespace

import pyglet
import pytest
from pyglet.math import Vec2
from pyglet.window import key

from game.base.paths import ASSETS
from game.ui import audio, stray_errors
from game.ui.devices import gamepads
from game.ui.devices.keyboard import press_of
from game.ui.platforms import PLATFORM, macos, windows
from tests.helpers import save
from tests.ui.player import FakePad


def das_ms(player):
    return player.app.config.handling.das_ms


@pytest.mark.parametrize(("direction", "expected"), [(1, 183), (macos.MacOS.scroll_direction, 150)])
def test_a_trackpads_small_scrolls_add_up_to_one_step(player, monkeypatch, direction, expected):
    monkeypatch.setattr(PLATFORM, "scroll_direction", direction)
    player.choose("settings")
    player.reach("handling.das_ms")
    for _ in range(20):
        player.window.on_mouse_scroll(0, 0, 0, 0.05)
    assert das_ms(player) == expected


def test_a_key_without_a_symbol_does_nothing(player):
    player.window.on_key_press(None, 0)
    player.window.on_key_release(None, 0)
    assert player.showing == "Home"


def mac_press(code, symbol, modifiers=0):
    read = macos.with_place(lambda _: symbol, lambda _: modifiers)
    event = SimpleNamespace(keyCode=lambda: code)
    return press_of(read(event), modifiers, macos.MacOS.places)


def test_a_macs_places_are_those_in_pyglets_table():
    source = Path(pyglet.__file__).parent / "libs/darwin/quartzkey.py"
    exec(source.read_text(), table := {})
    names = {"MINUS": "-", "EQUALS": "=", "LEFTBRACKET": "[", "RIGHTBRACKET": "]", "QUOTE": "'"}
    names |= {"SEMICOLON": ";", "BACKSLASH": "\\", "COMMA": ",", "PERIOD": ".", "SLASH": "/"}
    names |= {"BACKQUOTE": "`"} | {c: c.upper() for c in "abcdefghijklmnopqrstuvwxyz0123456789"}
    assert macos.MacOS.places == {table[f"QZ_{name}"] + 1: cap for name, cap in names.items()}


def test_on_a_mac_shift_does_not_change_a_key():
    plain, shifted = mac_press(44, key.SLASH), mac_press(44, key.QUESTION, key.MOD_SHIFT)
    assert (shifted.identity, shifted.name) == (plain.identity, "/")


@pytest.mark.parametrize(
    ("code", "symbol", "modifiers", "name"),
    [
        (19, None, 0, "2"),  # é, on a French keyboard
        (6, key.W, 0, "W"),
        (3, key.F, key.MOD_CTRL | key.MOD_COMMAND, "F11"),
        (3, key.F, key.MOD_CTRL, "F"),
    ],
)
def test_a_macs_keys_are_named(code, symbol, modifiers, name):
    assert mac_press(code, symbol, modifiers).name == name


def test_option_is_alt():
    assert press_of(key.LOPTION, 0, {}).name == "LAlt"


def test_a_macs_timer_is_given_time_to_sleep():
    intervals = []
    macos.slow_down_timer(loop := SimpleNamespace(nsapp_start=intervals.append))
    loop.nsapp_start(0)
    assert 0.001 <= intervals[0] <= 0.004


def test_a_mac_app_reads_the_users_language(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert macos.MacOS().language() is None
    preferences = save(tmp_path / "Library/Preferences/.GlobalPreferences.plist", "")
    preferences.write_bytes(plistlib.dumps({"AppleLanguages": ["zh-Hans-CN", "en"]}))
    assert macos.MacOS().language() == "zh-Hans-CN"


def test_a_game_is_saved_when_the_system_ends_the_process(monkeypatch, request, home):
    adopt, handed = PLATFORM.adopt, []
    monkeypatch.setattr(PLATFORM, "adopt", lambda *given: handed.append(given) or adopt(*given))
    player = request.getfixturevalue("player")
    player.start()
    player.tap("Space")
    handed[0][1]()
    assert len(list(home.glob("replays/unfinished/*.qfr"))) == 1


def test_the_input_method_is_allowed_only_in_a_text_box(player, monkeypatch):
    allowed = []
    monkeypatch.setattr(PLATFORM, "allow_input_method", lambda _, now: allowed.append(now))
    player.start("lab")
    player.click("speed")
    assert allowed == [True]
    player.tap("Esc")
    assert allowed == [True, False]


@pytest.mark.parametrize("order", [("dpleft", "dpright"), ("dpright", "dpleft")])
def test_a_roll_from_right_to_left_within_one_xinput_poll_counts(player, monkeypatch, order):
    monkeypatch.setattr(gamepads, "PLATFORM", windows.Windows())
    player.start(queue=("O",), handling={"das_ms": 9999})
    pad = FakePad(player)
    buttons = {name: SimpleNamespace(value=0) for name in ("dpleft", "dpright", "dpup", "dpdown")}
    pad.device = SimpleNamespace(controls=buttons)
    for name, value in [("dpright", 1), *((name, name == "dpleft") for name in order)]:
        buttons[name].value = value
        pad.send("on_dpad_motion", Vec2(value * (1 if name == "dpright" else -1), 0))
    assert list(player.held) == ["left"]


def test_a_gamepad_does_nothing_while_another_window_has_the_focus(player):
    pad = FakePad(player)
    player.desktop.focus(None)
    player.sync()
    player.wait()
    pad.tap("a")
    assert player.showing == "Home"


def test_with_vsync_a_key_does_not_wait_for_the_monitor(player, home, monkeypatch):
    save(home / "config.toml", "display.vsync = true")
    player.start()
    monkeypatch.setattr(player.window, "flip", lambda: pytest.fail("this may block"))
    player.window.on_key_press(key.LEFT, 0)
    assert list(player.held) == ["left"]


def test_a_classic_has_its_name_in_the_title_bar(player):
    player.start("swing")
    player.click("menu.game")
    assert player.desktop.window().get_wm_name() == "Java Swing - Quadfall"
    player.click("leave")
    player.sync()
    assert player.desktop.window().get_wm_name() == "Quadfall"


def test_the_window_has_our_icon_even_after_fullscreen(player):
    player.tap("F11")
    player.sync()
    icon = player.desktop.window().get_full_property(
        player.desktop.x.intern_atom("_NET_WM_ICON"), 0
    )
    assert 0xFF52D6C8 in [pixel & 0xFFFFFFFF for pixel in icon.value]


def test_losing_the_sound_device_loses_only_the_sound(monkeypatch):
    playing, device = set(), SimpleNamespace(present=True)

    class Player:
        loop = playing = False

        def __getattr__(self, name):
            if not device.present:
                raise AttributeError("'NoneType' object has no attribute 'CreateSourceVoice'")
            actions = {"play": playing.add, "delete": playing.discard}
            return lambda *_: actions.get(name, id)(self)

    monkeypatch.setattr(audio.media, "get_audio_driver", object)
    monkeypatch.setattr(audio.media, "Player", Player)
    monkeypatch.setattr(audio.media, "load", lambda path, streaming: path)
    sound = audio.Audio()
    sound.play_music("music")
    device.present = False
    playing.clear()
    sound.play("move")
    sound.set_volume(audio.Volume(music_percent=10))
    sound.close()
    device.present = True
    sound.play("move")
    assert sorted(player.loop for player in playing) == [False, True]


BLUETOOTH_PAD = r"HID\{00001124-0000-1000-8000-00805F9B34FB}_VID&0002045E_PID&02E0&IG_00\9&1&0"


@pytest.mark.parametrize(
    ("device_id", "guids"),
    [
        (BLUETOOTH_PAD, ["02e0045e"]),
        (r"USB\VID_045E&PID_028E&IG_00\2&DEE0F28&0&00", ["028e045e"]),
        (r"HID\{00001812}&DEV&VID_045E&PID_0B13&REV_0509&C83F&IG_00\A", ["0b13045e"]),
        (r"ROOT\CONFIG_SPACE\0000", []),
        (r"USB\VID_046D&PID_C216\5", []),
    ],
)
def test_windows_finds_an_xbox_pad_however_it_is_connected(device_id, guids):
    """pyglet's own function is run, with a WMI that knows one device."""

    class Variant(ctypes.Structure):
        _fields_ = [("vt", ctypes.c_ushort), ("bstrVal", ctypes.c_wchar_p)]

    class Wmi:
        calls_to_next = 0

        def __getattr__(self, name):
            return lambda *_: 0

        def __mul__(self, count):
            return lambda: [self] * count

        def Next(self, timeout, count, devices, returned):
            self.calls_to_next += 1
            returned.value = int(self.calls_to_next == 1)

        def Get(self, name, flags, variant, *_):
            Variant.bstrVal.__set__(variant, device_id)
            return 0

    source = (Path(pyglet.__file__).parent / "input/win32/xinput.py").read_text("utf-8")
    function = re.search(r"def get_xinput_guids.*?\n    return guids_found", source, re.S)[0]
    xinput = ModuleType("xinput")
    vars(xinput).update(dict.fromkeys(re.findall(r"\b[A-Z]{2,}_\w+", function), 0))
    vars(xinput).update(dict.fromkeys(["ole32", "oleaut32", "IWbemClassObject"], Wmi()))
    vars(xinput).update(
        dict.fromkeys(["IWbemLocator", "IWbemServices", "IEnumWbemClassObject"], Wmi)
    )
    vars(xinput).update(VARIANT=Variant, ULONG=ctypes.c_ulong, BSTR=str, byref=lambda item: item)
    exec(function, vars(xinput))
    windows.read_any_device_id(xinput)
    assert xinput.get_xinput_guids() == guids


def test_the_game_starts_whatever_looking_for_gamepads_raises(home, monkeypatch):
    monkeypatch.setattr(pyglet.input, "ControllerManager", lambda: "".index("PID_"))
    (pads := gamepads.Gamepads(print, print)).start()
    assert (pads.count, "ValueError" in (home / "quadfall.log").read_text()) == (0, True)


def test_pulseaudios_streams_are_opened_outside_the_frame(monkeypatch):
    threads = []

    class Player:
        def __getattr__(self, name):
            return lambda *_, **__: threads.append(threading.current_thread())

    driver = type("Driver", (), {"__module__": "pyglet.media.drivers.pulse.adaptation"})
    monkeypatch.setattr(audio.media, "get_audio_driver", driver)
    monkeypatch.setattr(audio.media, "Player", Player)
    monkeypatch.setattr(audio.media, "load", lambda path, streaming: path)
    sound = audio.Audio()
    sound.play_music("music")
    sound.play("move")
    sound._waiting[-1].result()
    assert threads and threading.current_thread() not in threads
    sound.close()


def test_fullscreen_and_the_frame_rate_are_those_of_the_windows_own_monitor():
    def monitor(x, rate):
        mode = SimpleNamespace(rate=rate)
        return SimpleNamespace(x=x, y=0, width=1920, height=1080, get_mode=lambda: mode)

    first, second, asked = monitor(0, 60), monitor(1920, 144), []
    window = SimpleNamespace(fullscreen=False, screen=first, width=800, height=600)
    window.display = SimpleNamespace(get_screens=lambda: [first, second])
    window.set_fullscreen = lambda *arguments: asked.append(arguments)
    platform, rates = windows.Windows(), []
    for x in (100, 1700):
        window.get_location = lambda x=x: (x, 100)
        rates.append(platform.refresh_rate(window))
    platform.set_fullscreen(window, True)
    assert (rates, asked) == ([60, 144], [(True, second)])


def test_windows_passes_vsync_on_to_the_driver_in_a_window():
    told = []
    window = SimpleNamespace(context=SimpleNamespace(set_vsync=told.append))
    window.set_vsync = lambda vsync: told.append(False)  # as pyglet does
    windows.Windows().set_vsync(window, True)
    assert told[-1] is True


@pytest.mark.parametrize(("style", "toggles"), [(0, ["toggleFullScreen:"]), (1 << 14, [])])
def test_a_mac_goes_into_the_systems_own_fullscreen(monkeypatch, style, toggles):
    monkeypatch.setattr(macos, "_cocoa", lambda: SimpleNamespace(get_selector=str))
    sent = []
    native = SimpleNamespace(
        styleMask=lambda: style,
        collectionBehavior=lambda: 0,
        setCollectionBehavior_=id,
        performSelector_withObject_afterDelay_=lambda selector, *_: sent.append(selector),
    )
    macos.MacOS().set_fullscreen(SimpleNamespace(_nswindow=native), True)
    assert sent == toggles


def test_an_error_in_a_handler_that_the_system_calls_is_logged_and_ends_the_game(home):
    stops = []
    handler = ctypes.CFUNCTYPE(None)(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError), stray_errors.caught(lambda: stops.append(1)):
        handler()
        handler()
    assert (stops, (home / "quadfall.log").read_text().count("ZeroDivisionError")) == ([1], 1)


def test_every_program_numbers_its_vertex_attributes_alike():
    inputs = re.findall(r"(?m)^(.*)\bin vec\d (\w+)", (ASSETS / "shaders/quad.vert").read_text())
    assert [start for start, _ in inputs] == [f"layout(location = {n}) " for n in range(5)]


def frames_in(player, seconds):
    """How many are shown, in pyglet's own order of updating and drawing."""
    window, shown = player.window, []
    window.flip = lambda: shown.append(1)
    window.dispatch_events()
    for _ in range(round(seconds * 4)):
        window.on_update(0.25)
        window.draw(0)
    return len(shown)


def test_a_window_that_is_hidden_unfocused_or_left_alone_shows_no_frames(player):
    player.resize(320, 180)
    player.app.save({("display", "quality"): "high"})
    native = player.desktop.window()
    assert frames_in(player, 1) == 4
    player.desktop.focus(None)
    player.sync()
    frames_in(player, 2)
    assert frames_in(player, 2) == 0
    player.desktop.focus(native)
    player.start()
    player.tap("Esc")
    assert frames_in(player, 1) == 4
    frames_in(player, 11)
    assert frames_in(player, 2) == 0
    player.tap("Esc")
    native.unmap()
    player.desktop.x.sync()
    player.sync()
    assert (frames_in(player, 2), player.showing) == (0, "Pause")
    native.map()
    player.desktop.x.sync()
    player.sync()
    assert frames_in(player, 0.25) == 1


def test_a_window_at_rest_still_shows_a_saved_file_at_once(player, home):
    player.resize(320, 180)
    player.desktop.focus(None)
    player.sync()
    frames_in(player, 2)
    save(home / "config.toml", "[handling]\ndas_ms = 100")
    assert frames_in(player, 0.5) == 1


def test_music_stops_in_a_window_that_has_rested_long_and_comes_back_with_the_player(player):
    paused = []
    player.app.audio.set_paused = paused.append
    player.resize(320, 180)
    player.desktop.focus(None)
    player.sync()
    frames_in(player, 25)
    assert not any(paused)
    frames_in(player, 10)
    assert paused[-1]
    player.point(100, 100)
    assert not paused[-1]

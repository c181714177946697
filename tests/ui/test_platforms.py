"""Other people's computers. What cannot run here is given what pyglet's source would give it."""

import plistlib
from pathlib import Path
from types import SimpleNamespace

import pyglet
import pytest
from pyglet.math import Vec2
from pyglet.window import key

from game.ui import audio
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

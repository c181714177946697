"""The Tweak panel, in the real window."""

import shutil
import tomllib

import pytest

from game.base.paths import ASSETS
from game.cli.options import users_library
from game.config.toml_reader import flatten
from game.rules.ruleset import Rules
from game.ui.paint.text_metrics import width_of
from game.ui.screens.offers import Catalogue
from tests.helpers import save
from tests.ui.player import FakePad
from tests.ui.test_screens import check_layout

WARNING = "Change one of these, and this game sets no record."


def written(home):
    return flatten(tomllib.loads((home / "config.toml").read_text("utf-8")))


def find(player, words):
    player.tap("/")
    player.type(words)
    player.tap("Enter")


def test_a_slow_wide_sprint_with_half_turns_becomes_a_mode_with_a_card(player, home):
    player.choose("mode.sprint")
    player.tap("F2", "2", "0", "0", "0", "Enter", "Down", "Down", "Down", "Enter")
    find(player, "width")
    player.tap("Right", "Right")
    player.click("mode")
    player.type("lazy")
    player.tap("Enter")
    player.wait(1.6)
    player.tap("A")
    rules = player.sim.one(Rules)
    assert (rules.fall_ms, rules.width, "rotate_180" in rules.actions) == (2000, 12, True)
    assert (written(home), player.marks, player.match.category.mode) == ({}, set(), "lazy")

    restarted = Catalogue(users_library()).offers(player.app.config, {})
    assert [offer.title for offer in restarted if offer.group == "own"] == ["lazy"]
    player.go_home()
    player.choose("mode.lazy")
    assert (player.sim.one(Rules).width, player.app.settings.mode.goal_rows) == (12, 40)


def test_the_game_waits_while_the_panel_has_the_keys_and_tab_plays_on(player):
    player.start()
    player.key("Left", True)
    player.tap("F2")
    player.key("Left", False)
    stopped_at = player.sim.now
    player.wait(0.5)
    assert player.sim.now == stopped_at
    player.tap("Tab", "Space")
    assert (player.stats.blocks, player.held, bool(player.app.panel)) == (1, {}, True)
    player.tap("Tab", "Esc")
    assert (player.showing, player.app.panel) == ("GameScreen", None)


def test_it_warns_before_a_record_is_lost_and_shows_the_line_that_it_wrote(player, home):
    save(home / "config.toml", "# mine\n[ruleset.guideline]\nghost = true # keep\n")
    player.start()
    player.tap("F2")
    player.click("tab.handling", "handling.das_ms")
    player.tap("Left")
    assert (WARNING in player.texts(), player.marks) == (False, set())
    player.click("tab.rules")
    assert WARNING in player.texts()
    player.tap("Down", "Down", "Down", "Down", "Left")
    assert (player.sim.one(Rules).previews, player.marks) == (4, {"tweak"})
    assert {"[ruleset.guideline]", "previews =", " 4"} <= set(player.texts())
    text = (home / "config.toml").read_text()
    assert text.startswith("# mine\n[ruleset.guideline]\nghost = true # keep\npreviews = 4\n")
    player.tap("Delete")
    assert "previews" not in (home / "config.toml").read_text()


def test_an_edit_in_a_text_editor_moves_the_slider(player, home):
    player.start()
    player.tap("F2")
    save(home / "config.toml", "rules.lock_delay_ms = 100")
    player.wait(0.4)
    assert player.widget("rules.lock_delay_ms").value == "100"


def test_the_mouse_drags_a_slider_and_resets_it(player, home):
    player.start()
    player.tap("F2")
    row = player.widget("rules.previews").rect
    player.point(row.x + row.w * 0.6, row.cy)
    player.desktop.button(True, 1)
    player.point(row.x, row.cy)
    player.desktop.button(False, 1)
    assert written(home) == {"ruleset.guideline.previews": 0}
    player.click("rules.previews", across=0.97)
    assert written(home) == {}


def test_a_gamepad_opens_it_from_the_pause_menu_and_saves_a_mode(player):
    player.start()
    pad = FakePad(player)
    pad.tap("start")
    pad.choose("tweak")
    pad.tap("dpdown", "dpright", "dpright", "x", "dpleft", "y", "a")
    assert (player.app.settings.mode_id, player.sim.one(Rules).lock_delay_ms) == (
        "my_marathon",
        400,
    )


def test_a_typed_mistake_is_explained_and_writes_nothing(player, home):
    player.start()
    player.tap("F2")
    find(player, "width")
    player.tap("9", "9", "Enter")
    assert ("from 4 to 64" in player.notices, (home / "config.toml").exists()) == (True, False)


def test_a_width_waits_for_the_restart_that_the_panel_offers(player):
    player.start()
    player.tap("Space", "F2")
    find(player, "width")
    player.tap("Right")
    assert (player.sim.one(Rules).width, player.marks) == (10, set())
    player.click("restart")
    assert player.sim.one(Rules).width == 11


def test_a_mod_is_turned_on_and_set_from_the_panel(player, home):
    player.start()
    player.tap("F2")
    find(player, "bombs")
    player.tap("Enter", "Down", "Left")
    assert written(home) == {"mods.enabled": ["bombs"], "mod.bombs.one_in": 5}
    assert [mod.name for mod in player.sim.mods] == ["bombs"]


def test_a_level_from_the_card_gives_way_to_the_panel(player):
    player.start("nes", rules={"start_level": 18})
    player.tap("F2")
    find(player, "starting level")
    player.tap("Left")
    assert player.app.settings.board.rules.start_level == 17


def test_a_replay_offers_only_the_handling_and_the_look(player):
    player.start()
    player.end_game()
    player.click("replay")
    player.tap("F2")
    assert [name for name in player.widget_ids if name.startswith("tab.")] == [
        "tab.handling",
        "tab.look",
    ]
    find(player, "lock delay")
    assert [name for name in player.tweaks if name.startswith("rules.")] == []


@pytest.mark.parametrize(("size", "language"), [((640, 360), "zh"), ((720, 1280), "en")])
def test_it_fits_beside_every_kind_of_screen(player, monkeypatch, size, language):
    player.app.save({("display", "language"): language})
    player.resize(*size)
    player.tap("F2")
    check_layout(player, monkeypatch)
    for game, tab in [(("swing",), "look"), (("modern", "teams"), "mods"), (("nes",), "handling")]:
        player.start(*game)
        player.widget(f"tab.{tab}").accept()
        check_layout(player, monkeypatch)


def test_a_language_and_its_font_are_reloaded_live(player, home):
    player.app.save({("display", "language"): "de"})
    thin = width_of("Spielen", 40, False)
    (home / "locales").mkdir()
    shutil.copy(ASSETS / "fonts/NotoSansSC-Bold.otf", home / "locales/fat.otf")
    save(home / "locales/de.toml", 'language.font = "fat.otf"\n"Play" = "Spielen"')
    player.wait(0.4)
    assert ({"Spielen", "Help"} <= set(player.texts()), "not known" in player.notices) == (
        True,
        False,
    )
    assert width_of("Spielen", 40, False) > thin
    (home / "locales/fat.otf").unlink()
    player.resize(900, 700)
    save(home / "locales/de.toml", '"Play" = "Los"')
    player.wait(0.4)
    assert ("Los" in player.texts(), width_of("Spielen", 40, False)) == (True, thin)


def test_no_notice_covers_a_control(player, monkeypatch):
    for names in (["settings", "tab.keys"], ["workshop"], ["group.play"]):
        player.go_home()
        player.click(*names)
        player.app.notices.post("test", "A notice", ["with a long line " * 9] * 3)
        cards = []
        with monkeypatch.context() as patch:
            patch.setattr(player.app.notices, "_paint_card", lambda *parts: cards.append(parts[3]))  # noqa: B023
            player.wait()
        assert cards
        assert [w.id for w in player.widgets for card in cards if card.overlaps(w.rect)] == []


def test_a_minus_is_not_dropped_and_no_quick_press_is_lost(player):
    player.start()
    player.tap("F2")
    for text in "-5":
        player.window.on_text(text)
    player.tap("Enter")
    assert "Fall time has not changed" in player.notices
    player.tap("Down", "Down")
    for _ in range(3):  # All of these come within one frame.
        player.desktop.tap("Left")
    player.sync()
    player.wait()
    assert player.app.settings.board.rules.previews == 2


def test_closing_the_panel_goes_back_to_the_pause_menu_that_it_replaced(player):
    player.start()
    player.tap("Esc", "F2", "Esc")
    assert player.showing == "Pause"

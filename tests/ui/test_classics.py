"""Every control of the three classics, with real clicks and keys."""

import tomllib

import pytest

from game.rules.ruleset import Rules
from tests.helpers import mod_source, save, top_out

TRANSPORT = ["start", "pause", "resume", "restart", "stop"]


def saved(home, ruleset):
    return tomllib.loads((home / "config.toml").read_text())["ruleset"][ruleset]


def runs(player):
    now = player.sim.now
    player.wait(0.1)
    return player.sim.now > now


def enabled(player):
    return [widget.id for widget in player.widgets if widget.id in TRANSPORT and widget.enabled]


def test_lab_waits_for_start_from_the_workshop_and_start_resumes(player):
    player.click("workshop", "ruleset.lab", "start")
    assert not runs(player)
    player.click("start")
    assert runs(player)
    assert (player.colour_of_cell(10, 19), player.colour_of_cell(0, 0)) == (
        (64, 64, 64),
        (255, 255, 255),
    )
    player.click("pause")
    assert not runs(player)
    player.click("start")
    assert runs(player)


def test_labs_box_sets_the_speed_and_typing_in_it_moves_no_block(player, home):
    player.start("lab", queue=("T",))
    columns = sorted(x for x, _ in player.sim.falling())
    for keys in (["A", "D", "D", "Left"], ["0"], ["BackSpace"]):
        player.app.notices.shown.clear()
        player.click("speed")
        player.tap(*keys, "Enter")
        assert "The speed stays at 500 ms" in player.notices
    assert sorted(x for x, _ in player.sim.falling()) == columns
    player.click("speed")
    player.tap("2", "0", "0", "Enter")
    assert player.sim.one(Rules).fall_ms == saved(home, "lab")["fall_ms"] == 200
    player.click("speed.more", "speed.more", "speed.less")
    assert player.widget("speed").value == "250"
    save(home / "config.toml", "[ruleset.lab]\nfall_ms = 700")
    player.wait(0.4)
    assert player.widget("speed").value == "700"


def test_lab_by_keyboard_alone(player):
    player.start("lab", wait=True)
    player.choose("speed")
    player.tap("9", "0", "Enter")
    player.choose("start")
    assert (runs(player), player.sim.one(Rules).fall_ms, player.marks) == (
        True,
        90,
        set(),
    )


def test_win32_is_red_on_white_changes_colour_and_starts_again(player):
    player.start("win32", queue=("O",) * 20)
    corner = player.place.cell_at(3, 3)
    assert (player.colour_at(corner.x, corner.cy), player.colour_of_cell(3, 3)) == (
        (255, 0, 0),
        (255, 255, 255),
    )
    assert player.colour_of_cell(5, 22) == (0, 0, 0)
    colours = []
    for _ in range(2):
        player.tap("Down")
        player.wait(0.25)
        colours.append(player.colour_of_cell(5, 0))
    assert colours[0] != colours[1]
    player.tap(*["Down"] * 9)
    player.wait(1)
    assert player.ending
    player.wait(2.5)
    assert (runs(player), player.sim.rows()) == (True, [])


@pytest.mark.parametrize("menu", [[], ["menu.control"]])
def test_swings_controls_work_and_grey_out(player, menu):
    def use(name):
        player.click(*menu * (name != "start"), name)

    def offered():
        player.click(*menu)
        found = [name for name in enabled(player) if name != "start"]
        player.tap(*["Esc"] * len(menu))
        return found

    player.start("swing", wait=True)
    assert (enabled(player), offered()) == (["start"], [])
    use("start")
    assert (runs(player), offered()) == (True, ["pause", "restart", "stop"])
    use("pause")
    assert (runs(player), offered()) == (False, ["resume", "restart", "stop"])
    use("resume")
    player.wait(1)
    use("restart")
    assert (runs(player), player.sim.now < 30) == (True, True)
    use("stop")
    assert (runs(player), player.sim.now, offered()) == (False, 0, [])


def test_swings_game_menu(player, home, monkeypatch):
    player.start("swing", queue=("O",))
    player.click("menu.game")
    assert not runs(player)
    player.click("harder")
    assert (runs(player), player.stats.level) == (True, 6)
    player.click("menu.game", "easier", "menu.game", "easier")
    player.click("difficulty", across=0.5)
    assert player.stats.level == saved(home, "swing")["start_level"] == 3

    player.click(
        "menu.game", "colour.block", "#000000", "done", "menu.game", "colour.field", "typed"
    )
    player.tap("R", "E", "D", "Enter")
    player.click("done", "menu.game", "new")
    assert player.sim.now < 5
    assert (player.colour_of_cell(5, 18), player.colour_of_cell(0, 0)) == ((0, 0, 0), (255, 0, 0))
    assert saved(home, "swing")["colours"] == {"block": "#000000", "field": "red"}
    player.click("menu.game", "colour.block", "usual", "done")
    assert saved(home, "swing")["colours"] == {"field": "red"}

    quits = []
    monkeypatch.setattr(player.window, "quit", lambda: quits.append(True))
    player.click("menu.game", "quit", "menu.game", "leave")
    assert (quits, player.showing) == ([True], "Home")


def test_swings_styles_and_about(player, home):
    player.start("swing")
    bars = set()
    for style in ("paper", "night", "metal"):
        player.click("menu.style", style)
        bars.add((player.colour_at(900, 10), player.colour_at(5, 500)))
        assert saved(home, "swing")["window_style"] == style
    assert len(bars) == 3
    for item, words in [("help", "Each row scores 100."), ("introduction", "course designs")]:
        player.click("menu.about", item)
        assert words in " ".join(player.paragraphs)
        player.click("done")
    assert runs(player)


def test_swings_menus_by_keyboard(player):
    player.start("swing")
    player.tap("F10", "Right", "Enter")
    assert not runs(player)
    player.tap("F10", "Down", "Down", "Down", "Enter", "Enter")
    assert (runs(player), player.stats.level) == (True, 6)


def test_a_users_ruleset_can_have_the_controls(player, home):
    save(
        home / "rulesets/mine.toml",
        'extend = "guideline"\npanel = ["hold", "speed", "pause"]\nmenu_bar = true',
    )
    player.start("mine", mods=("wind",))
    assert {"speed", "pause", "menu.game"} <= set(player.widget_ids)


def test_a_mods_callout_is_seen_on_a_classic(player, home):
    mod = save(home / "shout.py", mod_source("tick.emit(Callout('■■■■', '#f00'))", "SCORE"))
    player.start("lab", mods=(mod,))
    assert (255, 0, 0) in {colour for _, colour in player.screenshot().getcolors(1 << 20)}


def test_labs_colours_have_controls_and_cancel_takes_a_choice_back(player):
    player.click("ruleset.lab", "start", "colour.field", "#000000")
    assert player.colour_of_cell(0, 0) == (0, 0, 0)
    player.click("cancel")
    assert player.colour_of_cell(0, 0) == (255, 255, 255)


def test_labs_first_block_is_whole_though_it_starts_above_the_field(player):
    player.start("lab", queue=("T",))
    assert (10, 20) in player.sim.falling()
    assert player.colour_of_cell(10, 20) == player.colour_of_cell(10, 19)


def test_swing_never_enables_start_and_resume_together(player):
    player.click("ruleset.swing")
    for button, enabled in [("start", []), ("pause", ["resume"]), ("stop", ["start"])]:
        player.click(button)
        assert [name for name in ("start", "resume") if player.widget(name).enabled] == enabled


def test_esc_leaves_a_classic_that_is_ready_and_does_not_start_it(player):
    player.start("swing", wait=True)
    player.tap("P")
    assert player.sim.now == 0
    player.tap("Esc")
    assert player.showing == "Home"


def test_enter_goes_on_after_keys_were_mashed_at_a_game_over(player):
    player.start("win32")
    top_out(player.runner, 0)
    player.wait(0.2)
    player.reach("leave")
    player.wait(3.2)
    player.tap("Esc", "Enter")
    before = player.sim.now
    player.wait(0.2)
    assert (player.showing, player.sim.now > before) == ("ClassicScreen", True)

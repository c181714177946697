"""The mouse, the camera, filters and campaigns, in the real window."""

import pytest
from PIL import ImageChops
from pyglet.math import Vec2

from game.api import Pointer
from tests.helpers import mod_source, run, save
from tests.ui.player import FakePad
from tests.ui.test_packs import extent_of

POINTER = "mod.pointer(); mod.system(System, {phase})"
MAGENTA = (255, 0, 255)


def middle_of(player, x, y):
    rect = player.place.cell_at(x, y)
    return rect.cx, rect.cy


def clicks(player):
    journal = player.match.timeline.recording.journal
    return [item for items in journal.values() for item in items if type(item) is Pointer]


def click(x, y, button="left"):
    return [Pointer(x, y, button, True), Pointer(x, y, button, False)]


def test_a_shape_is_dragged_from_mosaics_tray_and_is_seen_under_the_mouse_meanwhile(player):
    player.start(mode="mosaic")
    empty = player.screenshot()
    player.point(*middle_of(player, 7, 1))
    player.desktop.button(True)
    player.point(*middle_of(player, 4, 8))
    changed = ImageChops.difference(empty, player.screenshot())
    field = player.place.field
    assert changed.crop((field.x, field.y, field.right, field.cy)).getbbox()
    assert player.sim.figures()["placed"].value == 0
    player.desktop.button(False)
    player.wait(2 / 60)
    player.sync()
    player.wait(2 / 60)
    assert clicks(player) == [Pointer(7, 1, "left", True), Pointer(4, 8, "left", False)]
    assert player.sim.figures()["placed"].value == 1


def test_keys_and_a_pad_steer_the_cursor_of_a_game_without_blocks(player):
    player.start(mode="mosaic")
    player.tap("Left", "Up", "Enter")
    pad = FakePad(player)
    pad.send("on_dpad_motion", Vec2(0, 1))
    player.wait(1)  # It repeats, up to the top.
    pad.send("on_dpad_motion", Vec2(0, 0))
    pad.tap("b")
    assert clicks(player) == click(3, 7) + click(3, 11, "right")


def test_with_blocks_the_keys_steer_the_cursor_only_while_its_key_is_down(player, home):
    save(home / "mods/zap.py", mod_source("pass", setup=POINTER))
    player.start("modern", "practice", mods=("zap",))
    before = player.sim.falling()
    player.key("q", True)
    player.tap("Left", "Space")
    player.key("q", False)
    assert (clicks(player), player.sim.falling()) == (click(4, 10), before)
    player.tap("Space")
    assert player.stats.blocks == 1


LOOSE = 'if tick.now == 0: esper.create_entity(Position(1, 2), Colour("#f0f"))'
CAMERA = """
class Move(esper.Processor):
    def process(self, tick):
        esper.add_component(each(Seat)[0][0], Camera({}))
"""


@pytest.mark.parametrize(
    ("camera", "config", "seen_at"),
    [
        ("", "", (1, 2)),
        ("x=2, y=1", "", (3, 3)),
        ("angle=180", "", (8, 17)),
        ("angle=90, zoom=0.2", "", (3, 10.2)),
        ("angle=180", "calm = true", (1, 2)),
    ],
)
def test_the_camera_moves_what_is_drawn_and_the_mouse_follows(
    player, home, camera, config, seen_at
):
    save(home / "config.toml", f'[display]\nskin = "flat"\n{config}')
    setup = f"{POINTER}; mod.system(Move, ScenePhase.SHOW)"
    save(home / "mods/view.py", mod_source(LOOSE, top=CAMERA.format(camera), setup=setup))
    player.start("modern", "zen", mods=("view",))
    left, top, right, bottom = extent_of(MAGENTA, player.screenshot())
    middle = (left + right) / 2, (top + bottom) / 2
    assert middle == pytest.approx(middle_of(player, *seen_at), abs=2)
    player.click_at(*middle)
    assert clicks(player) == click(1, 2)


def test_a_mods_own_drawing_moves_with_the_camera(player, home):
    body = "import arcade; arcade.draw_lbwh_rectangle_filled(1, 2, 1, 1, (255, 0, 255))"
    setup = "mod.system(System, {phase}); mod.system(Move, ScenePhase.SHOW)"
    save(
        home / "mods/view.py",
        mod_source(body, "RENDER", CAMERA.format("x=1, angle=90, zoom=0.2"), setup),
    )
    player.start("modern", "zen", mods=("view",))
    left, top, right, bottom = extent_of(MAGENTA, player.screenshot())
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx(
        middle_of(player, 4, 10.2), abs=2
    )


def test_a_copy_of_the_render_system_draws_the_same(player):
    run("mod", "new", "copy", "--from", "render")
    pictures = []
    for mods in [(), ("copy",)]:
        player.start("modern", "practice", mods=mods, board=("XX..XXXXXX",))
        player.wait(0.1)
        field = player.place.field
        pictures.append(player.screenshot().crop((field.x, field.cy, field.right, field.bottom)))
        player.go_home()
    difference = ImageChops.difference(*pictures).convert("L").getextrema()[1]
    assert difference < 16  # The backdrop shows through a little.


def test_a_failing_effect_is_named_until_it_is_mended(player, home):
    path = save(home / "mods/fx.py", mod_source("1 / 0", "ScenePhase.SHOW"))
    player.start("modern", "zen", mods=("fx",))
    assert ("fx.py:7" in player.notices, player.marks) == (True, set())
    save(
        path, mod_source("esper.create_entity(Anchor('board'), Colour('#f0f'))", "ScenePhase.SHOW")
    )
    player.wait(1)
    assert ("fx.py:7" in player.notices, player.marks) == (False, set())


INVERT = """
#version 330
uniform sampler2D frame;
uniform vec2 size;
out vec4 pixel;
void main() { pixel = vec4(1.0 - texture(frame, gl_FragCoord.xy / size).rgb, 1.0); }
"""


def test_a_themes_filter_changes_the_finished_frame_and_survives_a_mistake(player, home):
    shader = save(home / "themes/invert.frag", INVERT)
    save(
        home / "themes/odd.toml",
        'cells = "flat"\npost = "invert.frag"\ncolours.garbage = "#00ff00"',
    )
    save(home / "config.toml", 'display.theme = "odd"')
    player.start("modern", "practice", board=("X.........",))
    assert player.colour_of_cell(0, 0) == MAGENTA
    save(shader, INVERT.replace("1.0 -", "oops -"))
    player.wait(1)
    player.wait()
    assert ("invert.frag:6" in player.notices, player.colour_of_cell(0, 0)) == (True, MAGENTA)


def test_the_crt_theme_has_scan_lines(player, home):
    save(home / "config.toml", 'display.theme = "crt"')
    player.start("modern", "practice", board=("X.........",))
    x, y = middle_of(player, 0, 0)
    greens = [player.screenshot().getpixel((x, y + dy))[1] for dy in range(3)]
    assert (max(greens) > 1.3 * min(greens), player.notices) == (True, "")


def test_a_campaign_is_played_stage_by_stage(player):
    player.choose("mode.journey")
    assert (player.showing, player.focus) == ("Campaign", "mode.journey")
    player.click("mode.journey_02")
    assert (player.showing, player.widget("play").enabled) == ("Campaign", False)
    player.click("mode.journey")
    player.wait(1.6)
    player.paint_board([(x, y, "X") for x in range(10) for y in range(6)])
    player.wait(2.5)
    assert player.focus == "next"
    player.tap("Enter")
    assert player.match.settings.mode_id == "journey_02"
    player.tap("Esc")
    player.choose("leave")
    assert (player.showing, player.focus) == ("Campaign", "mode.journey_02")


def test_a_locked_stage_cannot_be_started_by_its_name(player):
    player.start(mode="journey_03")
    assert (player.showing, "First win Narrow pass" in player.notices) == ("Home", True)


def test_the_inspector_shows_a_mods_match_and_scene_systems_and_state(player):
    player.start("modern", "hill_duel")
    player.wait(1.6)
    player.tap("F3", "Tab")
    assert {"JUDGE  hill.Crown", "Hill"} <= {text.partition("(")[0] for text in player.texts()}
    player.tap("Tab")
    assert {"SHOW  hill.ShowCrown", "Climber"} <= {
        text.partition("(")[0] for text in player.texts()
    }

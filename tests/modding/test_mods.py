"""What a mod can do, and the bundled ones."""

import re
import subprocess
import sys

import pytest

from game.api import (
    Badge,
    Callout,
    Ended,
    Game,
    Hud,
    LinesCleared,
    ModError,
    Opacity,
    Position,
    Shifted,
    each,
)
from game.modding.packs import packaged_mods
from tests.helpers import (
    ACTIONS,
    BUNDLED,
    ROOT,
    bottom,
    events_in_sync,
    left,
    mod_source,
    of,
    place,
    play,
    random_script,
    run,
    run_pytest,
    save,
)

ROW = "XXX....XXX"


@pytest.fixture
def mod(tmp_path):
    return lambda *args, **kwargs: save(tmp_path / "mine.py", mod_source(*args, **kwargs))


def practice(mods, **options):
    return Game("guideline", "practice", mods=mods, **options)


def test_vetoing_a_move_a_clear_and_an_award(mod):
    game = practice(
        [mod("tick.one(Intents)[:] = [i for i in tick.one(Intents) if i != Shift(-1)]", "INPUT")],
        queue="O",
    )
    game.tap("left", "right")
    assert left(game) == 5
    game = practice([mod("tick.one(Clear).rows = ()", "MARK")], queue="I", board=[ROW])
    place(game)
    assert game.rows() == ["XXXIIIIXXX"]
    game = practice([mod("tick.one(Award).points *= 1.5", "SCORE")], queue="I")
    place(game)
    assert game.stats.score == 2 * 19 * 3 // 2


def test_removing_and_replacing_a_built_in_system(mod):
    game = Game(queue="O", mods=[mod("pass", setup="mod.remove('gravity')")])
    game.step(200)
    assert bottom(game) == 19
    game = Game(
        queue="O",
        mods=[mod("tick.one(Intents).append(Fall(2))", setup="mod.replace('gravity', System)")],
    )
    game.step(3)
    assert bottom(game) == 13


def test_own_events_and_ending_the_game(mod):
    game = Game(
        mods=[
            mod("tick.emit(Mine()); tick.one(Outcome).result = 'won'", "LOCK", "class Mine: pass")
        ]
    )
    assert [type(event).__name__ for event in game.step()][-2:] == ["Mine", "Ended"]


def test_a_rescue(mod):
    rescue = mod(
        """
        if tick.one(Outcome).result:
            tick.one(Outcome).result = None
            for cell, _ in each(Settled):
                esper.delete_entity(cell)
        """,
        "JUDGE",
    )
    game = Game(queue="OO", board=["....X....."] * 19, mods=[rescue])
    assert not of(Ended, place(game))
    assert game.rows() == []


@pytest.mark.parametrize(
    ("change", "rows"),
    [
        (
            "esper.create_entity(Settled(), Position(4, 1))",
            ["....OO....", "....OO....", "....X.....", "X........."],
        ),
        ("esper.delete_entity(cell); esper.delete_entity(9999)", ["....OO...."] * 2),
        ("esper.add_component(cell, Position(5, 0))", ["....OO....", "....OO....", ".....X...."]),
        ("esper.add_component(cell, Position(-1, 0))", ["....OO...."] * 2),
        ("esper.add_component(block, Position(50, 9))", ["........OO", "X.......OO"]),
        ("esper.delete_entity(parts.cells[0])", [".....O....", "X...OO...."]),
        ("esper.add_component(parts.cells[0], Position(6, 19))", [".....O....", "X...OOO..."]),
        ("esper.add_component(block, draw_shape('V', 'XXXXX'))", ["X...VVVVV."]),
    ],
)
def test_plain_esper_calls_are_seen_by_the_very_next_system(mod, change, rows):
    body = f"""
        (cell, _), (block, parts, _) = each(Settled)[0], each(Block, Falling)[0]
        {change}
    """
    game = practice([mod(body, "GRAVITY")], queue="O", board=["X........."])
    game.tap("hard_drop")
    assert game.rows() == rows


def test_a_failure_is_raised_with_its_file_and_line(mod):
    with pytest.raises(ModError, match=r"mine.py:7: ZeroDivisionError"):
        Game(mods=[mod("1 / 0", "LOCK")]).step()
    with pytest.raises(ModError, match=r"mine.py:7: SyntaxError"):
        Game(mods=[mod("1 /")])


def test_only_enabled_mods_run_and_a_mode_can_name_one(home):
    save(home / "mods/loud.py", "raise SystemExit")
    save(home / "mods/paid.py", mod_source("tick.one(Award).points += 1"))
    save(home / "modes/rich.toml", 'mods = "Paid"')
    assert "loud" in run("list").stdout
    game = Game("lab", "rich")
    game.step(9)
    assert game.stats.score == 10


def test_a_package_can_offer_a_mod(tmp_path, monkeypatch):
    save(tmp_path / "pack/__init__.py", "PRICE = 7")
    save(
        tmp_path / "pack/extra.py",
        mod_source("tick.one(Award).points = PRICE", "SCORE", "from . import PRICE"),
    )
    save(tmp_path / "pack-1.dist-info/METADATA", "Name: pack\nVersion: 1")
    save(tmp_path / "pack-1.dist-info/entry_points.txt", "[quadfall.mods]\nextra = pack.extra")
    monkeypatch.syspath_prepend(tmp_path)
    packaged_mods.cache_clear()
    try:
        game = Game(mods=["extra"])
    finally:
        packaged_mods.cache_clear()
    game.step()
    assert game.stats.score == 7


def test_bombs_take_their_neighbours():
    game = Game(
        "guideline",
        "practice",
        mods=["bombs"],
        mod_settings={"bombs": {"one_in": 1}},
        queue="I",
        board=["XXX.......", ROW, "XXXXXXXXX."],
    )
    place(game)
    assert game.rows() == ["XX........", "XX...XXXX."]
    assert each(Badge)


def test_cascade_chains():
    game = practice(["cascade"], queue="I", board=["X.........", ROW, ".XXXXXXXXX"])
    events = place(game)
    assert [clear.rows for clear in of(LinesCleared, events)] == [(1,), (0,)]
    assert (game.rows(), of(Callout, events)) == ([], [Callout("×2", "green")])


def test_invisible_fades_and_a_clear_shows_the_stack_again():
    game = practice(["invisible"], queue="I", board=["X.........", ROW])
    game.step(126)
    assert {opacity.percent for _, opacity in each(Opacity)} == {50}
    game.step(120)
    assert {opacity.percent for _, opacity in each(Opacity)} == {0}
    game.tap("hard_drop")
    assert {opacity.percent for _, opacity in each(Opacity)} == {100}


def test_the_tide_rises_until_it_wins():
    game = Game(
        "guideline", "tide", rules={"fall_ms": "never", "lock_delay_ms": "never", "height": 4}
    )
    game.step(599)
    assert game.rows() == []
    game.step()
    assert [row.count(".") for row in game.rows()] == [1]
    # Each wait is 12 ticks shorter than the last, and the fifth rise is one too many.
    assert not of(Ended, game.step(588 + 576 + 564 + 551))
    assert of(Ended, game.step()) == [Ended("lost", "buried")]


def test_mirror_flips_the_stack():
    game = practice(["mirror"], board=["XX.X......"])
    game.tap("mirror")
    assert game.rows() == ["......X.XX"]


def test_wind_pushes_the_way_that_it_shows():
    game = practice(["wind"])
    assert not of(Shifted, game.step(299))
    pushes = {shift.dx for shift in of(Shifted, game.step(200))}
    assert (pushes, each(Hud)[0][1].readouts) in [({-1}, {"Wind": "←←"}), ({1}, {"Wind": "→→"})]


@pytest.mark.parametrize("ruleset", ["guideline", "lab", "win32", "swing"])
def test_all_together_on_the_classics_too(ruleset):
    def make():
        return Game(ruleset, "zen", mods=BUNDLED, rules={"width": 5, "fall_ms": 17})

    assert events_in_sync(make, random_script(ruleset, 700, [*ACTIONS, "mirror"]), rewind=50)


def test_a_mod_does_not_change_the_order_of_blocks():
    plain, modded = Game(mode="zen"), Game(mode="zen", mods=["bombs"], rules={"width": 10})
    for game in (plain, modded):
        play(game, [[("press", "hard_drop"), ("release", "hard_drop")]] * 9)
    assert plain.rows() == modded.rows()
    assert each(Badge, Position)


@pytest.mark.parametrize("name", BUNDLED)
def test_the_bundled_mods_pass_the_check_and_use_only_the_api(name):
    assert run("mod", "check", name).exit_code == 0
    assert set(
        re.findall(
            r"(?:from|import) (game\S*)", (ROOT / f"assets/mods/{name}.py").read_text("utf-8")
        )
    ) == {"game.api"}


@pytest.mark.parametrize(
    ("body", "top", "advice"),
    [
        ("self.count = getattr(self, 'count', 0) + 1", "", "System keeps state on itself"),
        ("SEEN.append(tick.now)", "SEEN = []", "the global SEEN"),
        ("global N; N += 1", "N = 0", "the global N"),
        ("random.random()", "import random", "tick.random"),
        ("tick.one(Award).points += os.urandom(1)[0]", "import os", "plays differently"),
        (
            "tick.one(Award).points += time.time_ns() % 997",
            "import time",
            "mine.py:7: it uses time",
        ),
        (
            "tick.one(Award).points += mouse_x()",
            "import pyglet\ndef mouse_x(): return sum(w._mouse_x for w in pyglet.app.windows)",
            "mine.py:5: it uses pyglet",
        ),
        ("from pyglet.window import mouse", "", "mine.py:7: it uses pyglet"),
        (
            "for cell, _ in esper.get_component(Settled)[:1]: esper.add_component(cell, "
            "Badge('!'))",
            "",
            "each(...)",
        ),
        ("if tick.events(LinesCleared): [][0]", "", "mine.py:7: IndexError"),
    ],
)
def test_the_check_says_how_to_fix_what_would_break_undo(mod, body, top, advice):
    result = run("mod", "check", mod(body, "SCORE", top))
    assert (result.exit_code, advice in result.stderr) == (1, True), result.stderr


def test_the_check_of_a_slow_mod_shows_progress_and_says_how_little_it_has_played(mod, monkeypatch):
    monkeypatch.setattr("game.checks.mod.MAX_SECONDS", 1.2)
    monkeypatch.setattr(sys.modules["game.cli.mod"], "PROGRESS_SECONDS", 0.01)
    result = run("mod", "check", mod("time.sleep(0.03)", top="import time"))
    assert "Checking…" in result.stdout
    assert re.search(r"Not checked: more than 0\.\d seconds of play", result.stdout)
    assert (result.exit_code, "Make it quicker" in result.stderr) == (1, True)


def test_the_check_ends_even_if_a_call_of_the_mods_never_returns(mod):
    code = (
        "from game.checks import stalls; stalls.STALL_SECONDS = 2; import game.cli as c; c.main()"
    )
    path = mod("time.sleep(1e6)", top="import time")
    command = [sys.executable, "-c", code, "mod", "check", path]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "mine.py:7: this line does not return" in done.stderr) == (1, True)


def test_a_new_mod_works_passes_its_own_test_and_is_never_overwritten(home):
    assert run("mod", "new", "Shiny").exit_code == 0
    assert run("mod", "check", "shiny").exit_code == 0
    assert "2 passed" in run_pytest(home / "mods")
    assert run("mod", "new", "shiny").exit_code == run("mod", "new", "../up").exit_code == 1
    assert "test_shiny" not in run("list").stdout
    (home / "mods/shiny").rename(home / "mods/anything")
    assert Game(mods=["shiny"]).over is False  # Its pack.toml names it.


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("tick.one(Speed).percent = '5'", "Speed.percent must be a number"),
        ("tick.one(Outcome).result = 'win'", "Outcome.result must be"),
        ("Opacity('50')", "mine.py:7: TypeError: Opacity.percent must be a number"),
        ("Colour((255, 0, 0))", "mine.py:7: TypeError: Colour.name must be text"),
    ],
)
def test_a_wrong_type_is_named(mod, mistake, message):
    with pytest.raises(ModError, match=message):
        Game(mods=[mod(mistake)])


def test_fractions_are_rounded_down(mod):
    game = Game(queue="O", mods=[mod("tick.one(Speed).percent = 100 * 1.5")])
    game.step(80)
    assert (bottom(game), type(bottom(game))) == (17, int)


def test_the_check_names_a_key_that_is_taken(mod):
    assert (
        "C is bound to both"
        in run("mod", "check", mod("pass", setup="mod.action('cash', 'C')")).stderr
    )

"""Retuning the rules, the pointer, and figures of a mod's own."""

import esper
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.api import Callout, Falling, Game, Locked, Match, ModError, each
from game.components.revision import Revision
from game.config.library import Library
from game.config.resolver import resolve
from game.config.settings import Request
from game.ecs.world import ROOT
from game.engine.match.autosave import Autosave
from game.engine.match.host import MatchHost, Showing
from game.engine.match.scene import Scene
from game.engine.storage.archive import Archive
from game.engine.storage.medals import medal_of
from game.engine.storage.replays import write_replay
from game.rules.ruleset import Rules
from game.wording.figures import readings
from tests.helpers import Sitting, mod_source, of, run, save, ticks_until


@pytest.fixture
def mod(home):
    return lambda *args, **parts: save(home / "mods/mine.py", mod_source(*args, **parts))


def test_a_system_with_when_runs_only_after_those_events(mod):
    mod('tick.emit(Callout("Ran"))', "SCORE", setup="mod.system(System, {phase}, when=Locked)")
    game = Game(mods=["mine"])
    assert of(Callout, game.step(5)) == []
    game.press("hard_drop")
    assert of(Callout, game.step(5)) == [Callout("Ran")]


@pytest.mark.parametrize(("phase", "when"), [("SCORE", "'Locked'"), ("RENDER", "Locked")])
def test_a_when_that_could_never_hold_is_refused(mod, phase, when):
    mod("pass", phase, setup=f"mod.system(System, {{phase}}, when={when})")
    assert "when" in run("mod", "check", "mine").output


# Rules


def test_a_retuned_rule_holds_from_the_next_tick(mod):
    mod(
        """
        tick.retune(previews=2, scoring={"hard_drop": 100})
        tick.emit(Callout(f"{tick.rules.previews} {tick.rules.scoring.soft_drop}"))
    """,
        "INPUT",
    )
    game = Game(mods=["mine"], queue="O")
    assert [callout.text for callout in of(Callout, game.step(2))] == ["5 1", "2 1"]
    height = min(y for _, y in game.falling())
    game.tap("hard_drop")
    assert (len(game.queue), game.stats.score) == (2, 100 * height)


def test_the_lock_delay_follows(mod):
    mod("tick.retune(lock_delay_ms=200)")
    game = Game(mods=["mine"])
    game.tap("sonic_drop")
    assert ticks_until(game, Locked) == 12


def test_none_gives_a_rule_back(mod):
    mod("tick.retune(previews=1 if tick.now < 3 else None)")
    game = Game(mods=["mine"])
    assert [game.step() is None or len(game.queue) for _ in range(4)] == [1, 1, 1, 5]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("lock_delay=5", 'did you mean "lock_delay_ms"'),
        ("scoring={'comb': 1}", 'did you mean "combo"'),
        ("previews=99", "previews cannot be 99"),
        ("previews=True", "previews cannot be"),
        ("fall_ms=float('nan')", "fall_ms cannot be"),
        ("width=8", "width cannot change during a game"),
        ("start_level=500", "the starting level must be"),
        ("ghost=object()", "ghost cannot be"),
    ],
)
def test_a_wrong_rule_is_named_at_its_line(mod, change, message):
    mod(f"tick.retune({change})")
    with pytest.raises(ModError, match=f"mine.py:7: ValueError: .*{message}"):
        Game(mods=["mine"])


def test_retuning_costs_no_record_and_follows_undo_and_replays(home, mod):
    mod("if tick.events(Locked): tick.retune(previews=tick.rules.previews - 1)", "LOCK")
    game = Sitting(home, "modern", "zen", mods=("mine",))
    for _ in range(3):
        game.tap("hard_drop")
    game.save(game.config, "display.calm = true")
    game.tap()
    assert (game.sim.one(Rules).previews, game.match.marks) == (2, set())
    game.match.undo()
    game.tap()
    assert (game.sim.one(Rules).previews, game.match.marks) == (3, {"undo"})
    write_replay(home / "a.qfr", game.match.replay())
    assert run("replay", "verify", home / "a.qfr").exit_code == 0


def test_it_stays_over_a_live_tweak_and_goes_with_its_mod(home, mod):
    mod("if tick.now == 0: tick.retune(previews=1)\nassert tick.now < 6")
    game = Sitting(home, "modern", "zen", mods=("mine",))
    game.tap()
    game.save(game.config, "rules = { previews = 3, ghost = false }")
    game.tap()
    assert (game.sim.one(Rules).previews, game.sim.one(Rules).ghost) == (1, False)
    game.tap(ticks=3)
    assert (game.sim.one(Rules).previews, game.sim.one(Rules).ghost) == (3, False)


def test_a_move_that_a_mod_may_allow_has_its_key(mod):
    mod("pass")
    with_mod, without = (resolve(Library(), Request(mods=mods)).keys for mods in (("mine",), ()))
    assert (with_mod.actions["A"], without.actions.get("A")) == ("rotate_180", None)
    assert with_mod.keys == without.keys


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(-1, 4), st.integers(-1, 6)), max_size=3))
def test_fits_means_inside_and_free(home, cells):
    body = "tick.emit(Callout(str(tick.fits(tick.one(Settings).cells))))"
    top = "@dataclass\nclass Settings:\n    cells: tuple[tuple[int, int], ...] = ()"
    path = save(
        home / "fits.py",
        mod_source(body, "INPUT", top, "mod.settings(Settings); mod.system(System, {phase})"),
    )
    rules = {"width": 4, "height": 6}
    game = Game(mods=[path], rules=rules, board=["X..X"], mod_settings={"fits": {"cells": cells}})
    free = {(x, y) for x in range(4) for y in range(6)} - {(0, 0), (3, 0)}
    assert of(Callout, game.step())[0].text == str(set(cells) <= free)


SECOND_BLOCK = """
    if tick.now == 2:
        block = tick.one(Queue).blocks.pop(0)
        esper.add_component(block, Position(0, 10))
        esper.add_component(block, Falling())
"""


def test_a_second_falling_block_is_refused_by_name(mod):
    mod(SECOND_BLOCK)
    with pytest.raises(ModError, match=r"mine.py:11: ValueError: only one block can be Falling"):
        Game(mods=["mine"]).step(2)


def test_a_game_recorded_with_two_falling_blocks_still_plays(mod):
    mod(SECOND_BLOCK)
    game = Game(mods=["mine"])
    esper.add_component(ROOT, Revision(1))
    game.step(2)
    assert len(each(Falling)) == 2


# The pointer


POINTER = "mod.pointer(); mod.system(System, {phase})"
ECHO = "for p in tick.events(Pointer): tick.emit(Callout(f'{p.x} {p.y} {p.button} {p.down}'))"


def test_a_click_is_a_press_and_a_release(mod):
    mod(ECHO, "INPUT", setup=POINTER)
    game = Game(mods=["mine"])
    game.click(3, 4, button="right")
    assert [c.text for c in of(Callout, game.step(2))] == ["3 4 right True", "3 4 right False"]


def test_clicks_are_in_the_replay(home, mod):
    body = "for p in tick.events(Pointer): esper.create_entity(Settled(), Position(p.x, p.y))"
    mod(body, "INPUT", setup=POINTER)
    match = Match(mods=["mine"])
    match.boards[1].click(9, 0)
    match.step()
    match.save_replay(home / "a.qfr")
    assert [board.rows() for board in match.boards] == [[], [".........X"]]
    assert run("replay", "verify", home / "a.qfr").exit_code == 0


@pytest.mark.parametrize(
    ("mods", "click", "message"),
    [
        ([], (0, 0), "mod.pointer"),
        (["mine"], (10, 0), "not a cell"),
        (["mine"], (0.5, 0), "not a cell"),
        (["mine"], (0, 0, "middle"), "button must be"),
    ],
)
def test_a_wrong_click_is_refused(mod, mods, click, message):
    mod(ECHO, setup=POINTER)
    with pytest.raises(ValueError, match=message):
        Game(mods=mods).click(*click)


def test_the_check_clicks(mod):
    checked = run("mod", "check", mod("assert not tick.events(Pointer)", setup=POINTER))
    assert "mine.py:7: AssertionError" in checked.stderr


# Figures


def figure(expression, name="gold"):
    call = f"mod.figure({name!r}, lambda tick: {expression}, 'Gold')"
    return f"from game.api import *\ndef setup(mod):\n    {call}"


def mode(home, text):
    return save(home / "modes/rich.toml", f'mods = ["mine"]\n{text}')


@pytest.mark.parametrize(
    ("expression", "texts"),
    [
        ("1200 + tick.now", ["1,202"]),
        ("tick.now / 8", ["0.25"]),
        ("'lots'", ["lots"]),
        ("None", []),
    ],
)
def test_a_mode_shows_a_mods_figure(home, expression, texts):
    save(home / "mods/mine.py", figure(expression))
    mode(home, 'figures.play = ["gold"]')
    game = Sitting(home, mode="rich")
    game.tap()
    found = readings(game.match.settings.figures("play"), game.match.runner.facts(0))
    assert ([r.text for r in found], game.match.settings.problems) == (texts, [])


@pytest.mark.parametrize(
    ("steps", "goal", "medal"),
    [
        ("[1, 2, 3]", "", 2),
        ("[3, 4, 5]", "", 0),
        ("[5, 2, 1]", "time_limit_ms = 30", 2),
        ("[5, 2, 1]", "", 0),  # Where lower is better, stopping early wins nothing.
    ],
)
def test_a_stored_game_earns_medals_by_a_figure(home, steps, goal, medal):
    save(home / "mods/mine.py", figure("tick.now"))
    mode(home, f"{goal}\nmedals.gold = {steps}")
    game = Sitting(home, mode="rich")
    game.tap()
    Autosave(Archive(home), game.match).finish()
    ((category, (result,)),) = Archive(home).results().items()
    assert medal_of(game.match.settings.mode.medals, category, result) == medal


@pytest.mark.parametrize("line", ['figures.results = ["gould"]', "medals.gould = [1]"])
def test_a_misspelt_figure_is_named(home, line):
    save(home / "mods/mine.py", figure("1"))
    mode(home, line)
    assert 'did you mean "gold"' in run("config", "check").stderr


@pytest.mark.parametrize("expression", ["1 / 0", "[1]", "float('nan')"])
def test_a_failing_figure_switches_its_mod_off(home, expression):
    path = save(home / "mods/mine.py", figure(expression))
    game = Sitting(home, "modern", "zen", mods=("mine",))
    host = MatchHost(game.match)
    host.showing = Showing(Scene(game.match.runner, standings=True), lambda: 0, print)
    for _ in range(2):
        host.update_scene()
        host.advance(0)
    assert [(error.path, error.line) for error in game.match.failures] == [(path, 3)]


def test_the_check_finds_a_figure_that_changes_the_game(home):
    path = save(home / "mods/mine.py", figure("tick.random('quadfall.blocks').randrange(9)"))
    assert "a figure changes the game" in run("mod", "check", path).stderr

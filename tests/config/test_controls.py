"""The settings that the Tweak panel offers, without a window."""

import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.config.controls.rule_settings import rule_settings
from game.config.library import Library
from game.config.live_settings import LiveSettings
from game.config.own_modes import lines_to_move, save_as_mode
from game.config.resolver import resolve
from game.config.settings import Request
from game.config.toml_reader import flatten
from game.rules.ruleset import Rules
from tests.helpers import run, save


class Tweaker:
    def __init__(self, home, request, text=""):
        self.file = save(home / "config.toml", text)
        library = Library(self.file)
        self.request = request
        self.files = LiveSettings(library, resolve(library, request))

    @property
    def rules(self):
        return {each.id.removeprefix("rules."): each for each in rule_settings(self.files.current)}

    def set(self, setting, value):
        changes = setting.changes_for(value)
        if is_allowed := not self.files.problems_with(changes):
            self.write(changes)
        return is_allowed

    def write(self, changes):
        assert self.files.write(changes) == []
        self.files.use(self.files.resolve(self.request))

    @property
    def written(self):
        return flatten(tomllib.loads(self.file.read_text("utf-8")))


def test_every_rule_is_offered(home):
    offered = {name.partition(".")[0] for name in Tweaker(home, Request("modern")).rules}
    assert offered == set(Rules.model_fields)


@settings(max_examples=25)
@given(data=st.data(), ruleset=st.sampled_from(["guideline", "league", "nes", "tgm", "lab"]))
def test_any_steps_give_a_valid_file_that_a_saved_mode_can_replace(home, data, ruleset):
    tweaker = Tweaker(home, Request(ruleset), "# mine\n")
    usual = tweaker.files.current.board.rules
    for _ in range(3):
        stepping = [name for name, each in tweaker.rules.items() if each.scale.steps]
        name = data.draw(st.sampled_from(stepping))
        value = data.draw(st.sampled_from(tweaker.rules[name].scale.steps))
        if tweaker.set(tweaker.rules[name], value):
            assert tweaker.rules[name].value == value
        assert tweaker.files.current.problems == []

    tweaked = tweaker.files.current
    mode = save_as_mode(tweaker.files.library, tweaked, "Mine", "")
    tweaker.write(lines_to_move(tweaked))
    assert (tweaker.written, tweaker.file.read_text()[:7]) == ({}, "# mine\n")
    assert tweaker.files.current.board.rules.model_dump() == usual.model_dump()
    saved = resolve(tweaker.files.library, Request(mode=mode))
    assert saved.board.rules.model_dump() == tweaked.board.rules.model_dump()


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("fall_ms", " 250 ms", 250),
        ("fall_ms", "２５０", 250),
        ("fall_ms", "1,500", 1500),
        ("fall_ms", "0.5", 0.5),
        ("fall_ms", "Never", "never"),
        ("fall_ms", "by level", "curve"),
        ("width", "12.0", 12),
        ("scoring.rows", "0，1, 2", [0, 1, 2]),
        ("curve", "[[1, 500]]", [[1, 500]]),
        ("curve", "[1, 500]", [[1, 500]]),
    ],
)
def test_a_value_is_read_as_people_type_it(home, name, typed, value):
    setting = Tweaker(home, Request()).rules[name]
    assert setting.scale.read(typed, setting.id) == value


@pytest.mark.parametrize("typed", ["", "wide", "3", "65", "10.5", "1,2", "nan", "inf", "1e999"])
def test_a_wrong_value_is_refused_with_the_limits(home, typed):
    with pytest.raises(ValueError, match="a whole number from 4 to 64"):
        Tweaker(home, Request()).rules["width"].scale.read(typed, "rules.width")


def test_a_change_stays_with_its_ruleset_unless_the_user_made_it_general(home):
    tweaker = Tweaker(home, Request(), "[rules]\npreviews = 2\n")
    tweaker.set(tweaker.rules["previews"], 3)
    tweaker.set(tweaker.rules["width"], 12)
    assert tweaker.written == {"rules.previews": 3, "ruleset.guideline.width": 12}
    tweaker.set(tweaker.rules["previews"], 5)
    assert tweaker.written == {"ruleset.guideline.width": 12}


def test_a_change_that_clashes_with_another_rule_is_not_written(home):
    tweaker = Tweaker(home, Request())
    assert (tweaker.set(tweaker.rules["scale"], 3), tweaker.written) == (False, {})


def test_a_rule_that_does_nothing_says_so(home):
    rules = Tweaker(home, Request("nes")).rules
    idle = {name for name, setting in rules.items() if setting.idle_note}
    assert {"history", "lock_resets", "scoring.spin", "attack.rows"} <= idle
    assert idle.isdisjoint({"fall_ms", "curve", "width", "scoring.rows", "level_every"})


@pytest.mark.parametrize("title", ["Sprint", "con", "../up", '宽 "快" \\ 跑', "!!!"])
def test_any_title_gives_a_new_mode_with_that_title(home, title):
    tweaker = Tweaker(home, Request(mode="ascent"), "mod.ascent.rows = 5\nmods.enabled = ['wind']")
    library = tweaker.files.library
    mode = save_as_mode(library, tweaker.files.current, title, "")
    tweaker.write(lines_to_move(tweaker.files.current))
    saved = resolve(library, Request(mode=mode))
    assert (saved.mode.title, saved.values()["mod.ascent.rows"]) == (title, 5)
    assert ([mod.name for mod in saved.board.mods], tweaker.written) == (["ascent", "wind"], {})
    assert (mode not in ("sprint", "con"), (home / f"modes/{mode}.toml").exists()) == (True, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("goal_row = 20", 'did you mean "goal_rows"'),
        ("goal_rows = 'many'", "a whole number"),
        ("ruleset = 'modren'", 'did you mean "modern"'),
    ],
)
def test_a_mistake_in_a_cards_options_is_named(home, text, message):
    save(home / "config.toml", f"[options.sprint]\n{text}")
    assert message in run("config", "check").stderr

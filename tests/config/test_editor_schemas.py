"""Every kind of file completes in an editor."""

import json
import tomllib

import pytest
from jsonschema import Draft7Validator

from game.base.paths import ASSETS
from tests.helpers import run, save

FILES = {
    "ruleset": "rulesets/*.toml",
    "mode": "modes/*.toml",
    "theme": "themes/*.toml",
    "puzzles": "puzzles/*.toml",
}


def schema(kind):
    return json.loads(run("config", "schema", kind).stdout)


def mistakes(whole, text):
    return [error.message for error in Draft7Validator(whole).iter_errors(tomllib.loads(text))]


@pytest.mark.parametrize("kind", FILES)
def test_a_schema_accepts_every_bundled_file_of_its_kind(kind):
    whole = schema(kind)
    Draft7Validator.check_schema(whole)
    paths = [*ASSETS.glob(FILES[kind]), *ASSETS.glob(f"mods/*/{FILES[kind]}")]
    assert paths
    for path in paths:
        assert mistakes(whole, path.read_text("utf-8")) == [], path


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("config", "[ruleset.nes]\nwidht = 12"),
        ("config", "[mod.bombs]\none_in = 'often'"),
        ("config", "[options.sprint]\ngoal_rows = -1"),
        ("mode", "rules.previews = 99"),
        ("ruleset", "curve = [[1, 'fast']]"),
        ("theme", "cells = 'round'"),
        ("puzzles", "[[puzzle]]\nqueu = 'T'"),
        ("pack", "auther = 'Me'"),
    ],
)
def test_a_schema_finds_a_mistake(kind, text):
    assert mistakes(schema(kind), text) != []


def test_the_schema_offers_colours_and_an_installed_mods_settings_without_running_it(home):
    source = """
        from dataclasses import dataclass
        open(__file__ + ".ran", "w").close()
        @dataclass
        class Settings:
            sparkle: int = 3
        def setup(mod): mod.settings(Settings)
    """
    save(home / "mods/glitter.py", source)
    whole = schema("config")
    keys = whole["properties"]
    assert list(keys["mod"]["properties"]["glitter"]["properties"]) == ["sparkle"]
    assert "background" in keys["colours"]["properties"]
    assert "seagreen" in whole["definitions"]["colour"]["anyOf"][0]["enum"]
    assert not (home / "mods/glitter.py.ran").exists()


def test_the_files_that_we_write_name_a_schema_that_is_there_and_accepts_them(home):
    run("config", "path")
    run("mod", "new", "mine")
    for path in (home / "config.toml", home / "mods/mine/pack.toml"):
        text = path.read_text("utf-8")
        named = path.parent / text.splitlines()[0].removeprefix("#:schema ")
        assert mistakes(json.loads(named.read_text("utf-8")), text) == []

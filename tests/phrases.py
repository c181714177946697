"""Every piece of English that can reach the user, gathered from the source and the assets."""

import ast
import tomllib
from dataclasses import fields

from game.base.paths import ASSETS
from game.config.descriptions import schema_of
from game.config.schema import Config
from game.modding.source_reader import description_of, settings_of
from game.rules.goal import Goal
from game.rules.ruleset import Rules
from tests.helpers import ROOT


def _literals(path, callers):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        called = isinstance(node, ast.Call) and getattr(node.func, "id", "") in callers
        if called and isinstance(node.args[0], ast.Constant):
            yield node.args[0].value


def _descriptions(schema):
    yield schema["description"]
    for setting in schema.get("properties", {}).values():
        yield from _descriptions(setting)


def english():
    found = [
        text
        for path in sorted(ROOT.glob("game/**/*.py"))
        for text in _literals(path, ("tr", "later"))
    ]
    found += _descriptions(schema_of(Config))
    rules = schema_of(Rules)
    tables = [rules, *(rules["properties"][key] for key in ("scoring", "attack", "grades"))]
    tables += [rules["properties"]["blocks"]["additionalProperties"], schema_of(Goal)]
    found += [
        " ".join(setting["description"].split())
        for table in tables
        for key, setting in table["properties"].items()
        if key not in ("scoring", "attack", "grades", "blocks", "field")
    ]
    for kind in ("rulesets", "modes", "themes"):
        for path in sorted((ASSETS / kind).glob("*.toml")):
            document = tomllib.loads(path.read_text("utf-8"))
            found += [document["title"], document["description"]]
            found += filter(None, [document.get("card", {}).get("title")])
    for path in sorted((ASSETS / "puzzles").glob("*.toml")):
        found += map(tomllib.loads(path.read_text("utf-8")).get, ("title", "description"))
    for path in sorted((ASSETS / "mods").glob("*.py")):
        found += [path.stem.capitalize(), description_of(path), *_literals(path, ("Callout",))]
        if settings := settings_of(path):
            found += [field.name.replace("_", " ").capitalize() for field in fields(settings)]
    return list(dict.fromkeys(found))

"""The JSON Schemas with which a text editor completes and checks each kind of file."""

import copy
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from PIL import ImageColor
from pydantic import BaseModel

from game.config.controls.mod_settings import list_mods
from game.config.descriptions import Schema, schema_of
from game.config.documents import Mode, Ruleset, Theme
from game.config.keys import KEY_NAMES
from game.config.library import Library
from game.config.locales import languages
from game.config.schema import Config
from game.modding.manifest import Manifest
from game.modding.settings import settings_model
from game.rules.goal import Goal

FileKind = Literal["config", "ruleset", "mode", "theme", "puzzles", "pack"]
MODELS: dict[FileKind, type[BaseModel]] = {
    "config": Config,
    "ruleset": Ruleset,
    "mode": Mode,
    "theme": Theme,
    "pack": Manifest,
}
_FOLDERS_DOWN = {"config": 0, "pack": 2}  # from the user's folder; any other kind is one down


def schema_name(kind: FileKind) -> str:
    return f"{kind}.schema.json"


def schema_line(kind: FileKind) -> str:
    """Return the first line of a file, which tells an editor where its schema is."""
    return f"#:schema {'../' * _FOLDERS_DOWN.get(kind, 1)}{schema_name(kind)}"


class EditorSchemas:
    """Adds what is installed to the plain schemas: files' ids, colours, and mods' settings."""

    def __init__(self, library: Library) -> None:
        self._library = library.as_it_is_now()
        self._palette = list(self._library.load(Theme, "themes", "midnight", [])[0].value.colours)

    def of(self, kind: FileKind) -> Schema:
        schema = copy.deepcopy(schema_of(MODELS[kind]))
        fill_in = {
            "config": self._config,
            "ruleset": self._ruleset,
            "mode": self._mode,
            "theme": self._theme,
        }
        if kind in fill_in:
            fill_in[kind](schema["properties"])
        if kind in ("config", "mode"):
            rules = copy.deepcopy(schema_of(Ruleset))
            self._ruleset(rules["properties"])
            schema["definitions"] = {"ruleset": rules}
        return finished(schema)

    def _config(self, keys: Schema) -> None:
        files = self._library.files
        keys["rules"]["allOf"] = [_RULESET]
        keys["ruleset"]["additionalProperties"] = _RULESET
        keys["ruleset"]["properties"] = dict.fromkeys(files("rulesets"), _RULESET)
        options = schema_of(Goal)["properties"] | {"mode": {}, "ruleset": {}}
        keys["options"]["additionalProperties"] = {"type": "object", "properties": options}
        suggest(keys["start"]["properties"]["ruleset"], files("rulesets"))
        suggest(keys["start"]["properties"]["mode"], ["auto", *files("modes")])
        suggest(keys["display"]["properties"]["theme"], ["auto", *files("themes")])
        suggest(keys["display"]["properties"]["language"], ["auto", *languages(self._library)])
        suggest(keys["mods"]["properties"]["enabled"]["items"], self._library.mods())
        for action in keys["keys"]["properties"].values():
            suggest(action["items"], KEY_NAMES)
        self._colours(keys["colours"])
        self._mods(keys["mod"])

    def _ruleset(self, keys: Schema) -> None:
        files = self._library.files
        suggest(keys["extend"], files("rulesets"))
        suggest(keys["mode"], files("modes"))
        suggest(keys["theme"], files("themes"))
        suggest(keys["card"]["properties"]["colour"], self._palette)
        self._colours(keys["colours"])
        # A file that extends another may give part of a block, and `false` removes something.
        block = keys["blocks"]["additionalProperties"]
        del block["required"]
        suggest(block["properties"]["colour"], self._palette)
        turns = keys["kicks"]["additionalProperties"]["propertyNames"]
        turns["enum"] = sorted({*turns["enum"], *map(str.upper, turns["enum"])})
        for table in (keys["blocks"], keys["kicks"]["additionalProperties"], keys["kicks"]):
            table["additionalProperties"] = {
                "anyOf": [table["additionalProperties"], {"const": False}]
            }

    def _mode(self, keys: Schema) -> None:
        files = self._library.files
        keys["rules"]["allOf"] = [_RULESET]
        card = keys["card"]["properties"]
        for name in (keys["extend"], keys["next"], keys["after"]["items"], card["under"]):
            suggest(name, files("modes"))
        suggest(keys["ruleset"], files("rulesets"))
        suggest(keys["theme"], files("themes"))
        suggest(keys["mods"]["items"], self._library.mods())
        suggest(card["colour"], self._palette)
        self._mods(keys["mod"])

    def _theme(self, keys: Schema) -> None:
        suggest(keys["extend"], self._library.files("themes"))
        self._colours(keys["colours"])

    def _colours(self, table: Schema) -> None:
        suggest(table["additionalProperties"], ImageColor.colormap)
        table["properties"] = dict.fromkeys(self._palette, _COLOUR)

    def _mods(self, table: Schema) -> None:
        table["properties"] = {
            mod.name: schema_of(settings_model(mod.settings)) | {"description": mod.description}
            for mod in list_mods(self._library)
            if mod.settings
        }


_RULESET = {"$ref": "#/definitions/ruleset"}
_COLOUR = {"$ref": "#/definitions/colour"}


def suggest(text: Schema, words: Iterable[str]) -> None:
    """Have an editor offer these words for a text, and still accept any other."""
    text["anyOf"] = [{"enum": sorted(words)}, {"type": "string"}]


def finished(schema: Schema) -> Schema:
    """Return a schema in the dialect that editors know best, with the colours that it refers to."""
    colour: Schema = {"type": "string"}
    suggest(colour, ImageColor.colormap)
    definitions: Mapping[str, Schema] = schema.get("definitions", {})
    whole: Schema = _lenient(schema | {"definitions": {**definitions, "colour": colour}})
    return {"$schema": "http://json-schema.org/draft-07/schema#"} | whole


def _lenient(node: Any) -> Any:
    """Let one string stand for a list of one, as the game does. Write tuples as draft 7 does."""
    if isinstance(node, list):
        return [_lenient(item) for item in node]
    if not isinstance(node, dict):
        return node
    node = {key: _lenient(value) for key, value in node.items()}
    if node.get("type") == "array" and "maxLength" in node:  # pydantic's word, after a validator
        node["maxItems"] = node.pop("maxLength")
    if node.get("type") == "array" and node.get("items", {}).get("type") == "string":
        node["type"] = ["array", "string"]
    if "prefixItems" in node:
        node["items"] = node.pop("prefixItems")
    return node

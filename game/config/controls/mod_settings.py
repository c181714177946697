"""The installed mods, with their switches and their own settings."""

import contextlib
import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game.base.language import tr, tr_content
from game.config.controls.scale import SWITCH, scale_for
from game.config.controls.setting import Changes, Setting, kept_at
from game.config.descriptions import Schema, schema_of
from game.config.library import Library
from game.config.mods import keys_for_mod
from game.config.settings import Settings
from game.config.validation import Layer, validate
from game.modding.finder import name_meant
from game.modding.manifest import manifest_of
from game.modding.packs import has_code
from game.modding.settings import settings_model
from game.modding.source_reader import description_of, settings_of
from game.wording.words import name_of

STEPS_EACH_WAY = 20  # from the default, for a number whose limits are far apart or missing


@dataclass(frozen=True)
class InstalledMod:
    name: str
    path: Path
    title: str
    description: str
    settings: type | None  # a dataclass


def list_mods(library: Library, settings: Settings | None = None) -> list[InstalledMod]:
    """Return the mods that have code, with those that run under `settings` first.

    The settings of any other mod are read from its source text, without running it.
    """
    running = {mod.name: mod.settings for mod in settings.mods} if settings else {}
    found = []
    for name, path in sorted(library.mods().items(), key=lambda m: (m[0] not in running, m[0])):
        if not has_code(path):
            continue
        usable = None
        with contextlib.suppress(Exception):  # A mod's source text may cause any error.
            if kind := (running[name] if name in running else settings_of(path)):
                schema_of(settings_model(kind))
                usable = kind
        title = name_of(name, manifest_of(path).get("title", ""))
        found.append(InstalledMod(name, path, title, tr_content(description_of(path)), usable))
    return found


def switch_of(mod: InstalledMod, settings: Settings) -> Setting:
    """Return the switch that turns a mod on for every game."""
    enabled = settings.config.mods.enabled
    others = [other for other in enabled if not name_meant(other, {mod.name: mod.path})]

    def changes_for(is_on: bool) -> Changes:
        return {("mods", "enabled"): ([*others, mod.name] if is_on else others) or None}

    return Setting(
        id=f"mods.{mod.name}",
        title=mod.title,
        about=mod.description,
        scale=SWITCH,
        value=len(others) < len(enabled),
        usual=False,
        changes_for=changes_for,
        idle_note=tr("This mode always has it.") if mod.name in settings.mode_mods else "",
        changes_the_game=not _is_in_the_scene(mod, settings),
    )


def _is_in_the_scene(mod: InstalledMod, settings: Settings) -> bool:
    return any(other.name == mod.name for other in settings.scene_mods)


def own_settings_of(mod: InstalledMod, settings: Settings) -> list[Setting]:
    if not mod.settings:
        return []
    schemas = schema_of(settings_model(mod.settings))["properties"]
    usual = _values(mod, mod.settings, [settings.mode.mod])
    values = _values(mod, mod.settings, [settings.mode.mod, settings.config.mod])
    tables = keys_for_mod(settings.config.mod, mod.name, mod.path)
    is_running = any(other.name == mod.name for other in settings.mods)
    found = []
    for field in dataclasses.fields(mod.settings):
        key = field.name.lower()
        schema = schemas.get(key, {})
        if schema.get("type") == "object" or values[key] is None:
            continue
        places = [("mod", table, key) for table in reversed(tables)]
        setting = Setting(
            id=f"mod.{mod.name}.{key}",
            title=name_of(key, str(field.metadata.get("title", ""))),
            about=tr_content(str(field.metadata.get("about", ""))),
            scale=scale_for(key, _typed(schema, values[key]), _steps(schema, field.metadata)),
            value=values[key],
            usual=usual[key],
            changes_for=kept_at(places[0], usual[key], *places[1:]),
            idle_note="" if is_running else tr("This mod is off."),
            changes_the_game=is_running and not _is_in_the_scene(mod, settings),
        )
        found.append(setting)
    return found


def _typed(schema: Schema, value: Any) -> Schema:
    """A list's type is not known while its mod is off, so take that from the value."""
    return {"type": "array"} | schema if isinstance(value, list | tuple) else schema


def _values(mod: InstalledMod, kind: type, sources: list[dict[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for tables in sources:
        for key in keys_for_mod(tables, mod.name, mod.path):
            table |= tables.get(key, {})
    try:
        return dict(validate(settings_model(kind), {}, Layer(table), {}).value)
    except ValueError:
        return dict(settings_model(kind).model_construct())


def _steps(schema: Schema, notes: Mapping[str, Any]) -> tuple[float, ...]:
    """Return even steps around a number's default.

    Without a "step" among the `notes`, they are a power of ten that suits it: 10 for 250.
    """
    default = schema.get("default")
    if schema.get("type") not in ("integer", "number") or not isinstance(default, int | float):
        return ()
    stride = notes.get("step")
    if not (isinstance(stride, int | float) and stride > 0):
        digits = len(str(int(abs(default))))
        stride = 10 ** (digits - 2) if digits > 1 else 0.1 if schema["type"] == "number" else 1
    least = schema.get("minimum", -float("inf"))
    most = schema.get("maximum", float("inf"))
    around = (default + stride * count for count in range(-STEPS_EACH_WAY, STEPS_EACH_WAY + 1))
    return tuple(sorted({max(least, min(round(step, 6), most)) for step in around}))

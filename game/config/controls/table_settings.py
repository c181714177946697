"""The settings in config.toml's own tables, such as [handling] and [display]."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial, reduce

from pydantic import BaseModel

from game.base.language import tr, tr_content
from game.config.controls.idle import why_idle
from game.config.controls.scale import TICK_TIMES_MS, Scale, scale_for
from game.config.controls.setting import Setting, kept_at
from game.config.descriptions import schema_of
from game.config.schema import Config
from game.config.settings import Settings
from game.config.toml_reader import Data, KeyPath, merge
from game.rules.fields import Document
from game.rules.handling import Handling
from game.wording.setting_words import title_for, value_text

COLOURS = (
    *("tomato", "darkorange", "gold", "greenyellow", "limegreen", "turquoise", "deepskyblue"),
    *("royalblue", "mediumpurple", "violet", "hotpink", "white", "gray", "black"),
)
"""Left and Right go through these. Any other colour can be typed."""


def table_settings(settings: Settings, name: str) -> list[Setting]:
    """Return the settings of one table, leaving out any tables inside it."""
    table = getattr(settings.config, name)
    return _settings_of(settings, (name,), table, type(table)())


def right_handling_settings(settings: Settings) -> list[Setting]:
    """Return the handling of the second of two players, which follows the first's unless set."""
    first = settings.config.handling
    own = settings.config.opponents.right_handling.model_dump(exclude_unset=True)
    keys = ("opponents", "right_handling")
    return _settings_of(settings, keys, first.model_copy(update=own), first)


def _settings_of(
    settings: Settings, within: KeyPath, table: BaseModel, usual: BaseModel
) -> list[Setting]:
    found = []
    is_handling = isinstance(table, Handling)
    for key, schema in schema_of(type(table))["properties"].items():
        if schema.get("type") == "object":
            continue
        name = ".".join((*within, key))
        setting = Setting(
            id=name,
            title=title_for(name),
            about=tr(schema["description"]),
            scale=scale_for(key, schema, TICK_TIMES_MS if is_handling else ()),
            value=getattr(table, key),
            usual=getattr(usual, key),
            changes_for=kept_at((*within, key), getattr(usual, key)),
            idle_note=why_idle(f"handling.{key}" if is_handling else name, settings),
        )
        found.append(setting)
    return found


def display_settings(
    settings: Settings, themes: Mapping[str, Document], languages: Mapping[str, str]
) -> list[Setting]:
    """`languages` has the name of each language, by its code."""
    titles = {name: tr_content(theme.title) or name for name, theme in themes.items()}
    names = {"display.theme": titles, "display.language": languages}
    return [
        _choice_of(names[setting.id], setting) if setting.id in names else setting
        for setting in table_settings(settings, "display")
    ]


def _choice_of(names: Mapping[str, str], setting: Setting) -> Setting:
    scale = Scale("choice", ("auto", *names))
    return replace(setting, scale=scale, name_of=partial(_name_in, names, setting.id))


def _name_in(names: Mapping[str, str], key: str, value: str) -> str:
    return names.get(value) or value_text(key, value)


def colour_settings(settings: Settings) -> list[Setting]:
    """Return a setting for each colour of the theme that is in use."""
    layers = [layer.data.get("colours", {}) for layer in settings.theme_layers]
    palette: Data = reduce(merge, layers, {})
    about = tr(schema_of(Config)["properties"]["colours"]["description"])
    return [
        Setting(
            id=f"colours.{name}",
            title=title_for(f"colours.{name}"),
            about=about,
            scale=Scale("text", (usual, *COLOURS)),
            value=settings.config.colours.get(name, usual),
            usual=usual,
            changes_for=kept_at(("colours", name), usual),
            idle_note=why_idle(f"colours.{name}", settings),
            name_of=str,
        )
        for name, usual in palette.items()
    ]

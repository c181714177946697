"""Generates the commented config.toml and the reference page from the schemas."""

import contextlib
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path

from pydantic import BaseModel

from game.base.atomic import write_atomically
from game.base.language import tr
from game.config.descriptions import Schema, allowed, part_of, schema_of, written
from game.config.documents import Mode, Ruleset, Theme
from game.config.editor_schemas import schema_line
from game.config.locales import LanguageHeader
from game.config.schema import Config
from game.modding.manifest import Manifest

# These tables have no fixed keys and so no defaults. config.toml shows an example instead.
_EXAMPLES = {
    "rules": "fall_ms = 500\nlock_delay_ms = 500\nwidth = 10\nheight = 20",
    "ruleset": "[ruleset.lab]\nfall_ms = 300",
    "colours": 'cyan = "#3dd"\nbackground = "black"',
    "options": "[options.sprint]\ngoal_rows = 20",
    "mod": "[mod.bombs]\none_in = 4",
}


_TOLD_ELSEWHERE: dict[type, tuple[str, ...]] = {
    Config: ("opponents.right_handling.",),
    Ruleset: ("handling.", "figures.", "card.", "medals."),
}


def _comment(text: str) -> list[str]:
    return [f"## {line}" for line in textwrap.wrap(text, 96)]


def _settings(table: Schema, prefix: str = "") -> Iterator[tuple[str, Schema]]:
    for key, setting in table.get("properties", {}).items():
        if "properties" in setting:
            yield from _settings(setting, f"{prefix}{key}.")
        else:
            yield prefix + key, setting


def commented_config() -> str:
    schema = schema_of(Config)
    lines = [schema_line("config"), *_comment(tr(schema["description"]))]
    lines += _comment(tr('Remove the "# " before a setting to change it.'))
    lines += ["", f"format = {Config().format}"]
    for name, table in schema["properties"].items():
        if name == "format":
            continue
        example = _EXAMPLES.get(name, "")
        lines += ["", ""]
        if not example.startswith("["):
            lines.append(f"[{name}]")
        lines += _comment(tr(table["description"]))
        if example:
            lines += _comment(tr("For example:")) + [f"# {line}" for line in example.split("\n")]
        for key, setting in _settings(table):
            if key.startswith("right_handling.") and not key.endswith(("das_ms", "arr_ms")):
                continue
            default = setting["default"]
            ranged = setting.get("type") in ("integer", "number") or "enum" in setting
            limits = f" ({allowed(setting)})" if ranged else ""
            lines += ["", *_comment(tr(setting["description"]) + limits)]
            if isinstance(default, dict):
                lines += [f"# {key}.{inner} = {written(value)}" for inner, value in default.items()]
            else:
                lines.append(f"# {key} = {written(default)}")
    return "\n".join(lines) + "\n"


def reference_page(more: Mapping[str, type[BaseModel]]) -> str:
    models: dict[str, type[BaseModel]] = {
        "config.toml": Config,
        "Ruleset files": Ruleset,
        "Mode files": Mode,
        "Theme files": Theme,
        "pack.toml": Manifest,
        "A locale's [language]": LanguageHeader,
        **more,
    }
    lines = ["# Every TOML key", "", "`make reference` writes this page from the schemas."]
    for title, model in models.items():
        lines += [
            "",
            f"## {title}",
            "",
            "| Key | Default | Allowed | Meaning |",
            "|---|---|---|---|",
        ]
        for key, setting in _settings(schema_of(model)):
            if key.startswith(_TOLD_ELSEWHERE.get(model, ())):
                continue
            rows = [(key, setting)]
            if isinstance(inner := setting.get("additionalProperties"), dict):
                rows += _settings(inner, f"{key}.NAME.")
            for name, row in rows:
                default = row.get("default", {})
                shown = "" if isinstance(default, dict) else f"`{written(default)}`"
                meaning = " ".join(row["description"].split())
                lines.append(f"| `{name}` | {shown} | {allowed(row)} | {meaning} |")
        for table in _TOLD_ELSEWHERE.get(model, ()):
            about = " ".join(
                part_of(schema_of(model), table.split(".")[:-1])["description"].split()
            )
            like = "[handling]" if "handling" in table else "a mode file"
            lines.append(f"| `{table}KEY` | | as in {like} | {about} |")
    return "\n".join(lines) + "\n"


def write_first_config(path: Path) -> None:
    """On the first run, make the user's folders and a config.toml that explains itself."""
    # A folder that cannot be written to is reported when something has to be saved in it.
    with contextlib.suppress(OSError):
        if not path.exists():
            for folder in ("mods", "rulesets", "modes", "themes", "puzzles", "locales"):
                (path.parent / folder).mkdir(parents=True, exist_ok=True)
            write_atomically(path, commented_config().encode())

"""Every rule of a game, as a Setting."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import reduce
from typing import Any

from pydantic import ValidationError

from game.base.language import tr
from game.config.controls.idle import why_idle
from game.config.controls.scale import COUNTS, SWITCH, Scale, scale_for
from game.config.controls.setting import Changes, Setting, kept_at
from game.config.descriptions import Schema, choices, part_of, schema_of
from game.config.settings import Settings
from game.config.toml_reader import Data, KeyPath, flatten, fold, merge
from game.rules.levels import SECTION_LEVELS
from game.rules.ruleset import NEXT_GAME_KEYS, Rules
from game.rules.timing import ROW, TICKS_PER_SECOND
from game.wording.setting_words import title_for

FIRST = (
    *("fall_ms", "lock_delay_ms", "previews", "actions.rotate_180", "clear_delay_ms", "width"),
    *("height", "start_level", "actions.hold", "ghost", "randomiser", "spins"),
)
"""The rules that people change most. They come first, and the rest follow in the schema's order."""
LEVELS_ON_A_SLIDER = 30
CELLS_ON_A_SLIDER = 40


def rule_settings(settings: Settings) -> list[Setting]:
    rules = settings.board.rules
    now = fold(rules.model_dump())
    usual = fold(_usual_rules(settings).model_dump())
    found = []
    for keys, value in _leaves(now):
        found += _settings_at(settings, keys, value, _value_at(usual, keys, value))
    first = [f"rules.{key}" for key in FIRST]
    return sorted(found, key=lambda each: first.index(each.id) if each.id in first else len(first))


def _usual_rules(settings: Settings) -> Rules:
    """Return the rules as they would be if config.toml changed none of them."""
    layers = [layer.data for layer in settings.layers if layer not in settings.config_layers]
    data: Data = reduce(merge, layers, {})
    try:
        return Rules.model_validate({k: v for k, v in data.items() if k in Rules.model_fields})
    except ValidationError:  # The user's ruleset is valid only together with config.toml.
        return settings.board.rules


def _leaves(table: Data, within: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _leaves(value, (*within, key))
        else:
            yield (*within, key), value


def _value_at(table: Data, keys: KeyPath, otherwise: Any) -> Any:
    for key in keys[:-1]:
        table = table.get(key, {})
    return table.get(keys[-1], otherwise)


def _settings_at(settings: Settings, keys: KeyPath, value: Any, usual: Any) -> list[Setting]:
    """Return the setting of one key. A list of fixed words gets a switch for each word instead."""
    name = ".".join(keys)
    schema = part_of(schema_of(Rules), keys)
    rules = settings.board.rules
    about = schema.get("description") or part_of(schema_of(Rules), keys[:1])["description"]
    setting = Setting(
        id=f"rules.{name}",
        title=title_for(f"rules.{name}"),
        about=tr(" ".join(about.split())),
        scale=scale_of_rule(name, schema, rules),
        value=value,
        usual=usual,
        changes_for=_keeper(settings, keys, usual),
        idle_note=why_idle(f"rules.{name}", settings),
        waits=keys[0] in NEXT_GAME_KEYS,
        changes_the_game=keys[0] not in NEXT_GAME_KEYS,
        stands_for=_curve_ms(rules) if name == "fall_ms" else None,
    )
    words = choices(schema) if schema.get("type") == "array" else []
    return [_switch_for(word, setting, words) for word in words] or [setting]


def scale_of_rule(name: str, schema: Schema, rules: Rules) -> Scale:
    if name == "start_level":
        stride = SECTION_LEVELS if rules.level_up == "counter" else 1
        levels = range(rules.first_level, rules.last_level + 1, stride)[:LEVELS_ON_A_SLIDER]
        limits = {"minimum": rules.first_level, "maximum": rules.last_level}
        return scale_for(name, schema | limits, tuple(levels))
    if name in ("width", "height", "hidden_rows"):
        return scale_for(name, schema, tuple(range(CELLS_ON_A_SLIDER + 1)))
    return scale_for(name, schema, COUNTS if schema.get("maximum") == 128 else ())


def _curve_ms(rules: Rules) -> float:
    """Return the time for each row that the level curve gives at the start of a game."""
    speed = rules.speed(rules.start_level)
    return round(1000 * ROW / TICKS_PER_SECOND / speed) if speed else 0


def _keeper(settings: Settings, keys: KeyPath, usual: Any) -> Callable[[Any], Changes]:
    """Keep a rule under [ruleset.NAME], so that it cannot leak into the classics or a pack's game.

    One that the user has put under [rules] stays there.
    """
    own = ("ruleset", settings.ruleset_id, *keys)
    general = ("rules", *keys)
    name = ".".join(keys)
    is_general = name in flatten(settings.config.rules)
    if is_general and name not in flatten(settings.config.ruleset.get(settings.ruleset_id, {})):
        return kept_at(general, usual)
    return kept_at(own, usual, general)


def _switch_for(word: str, whole: Setting, words: list[str]) -> Setting:
    def changes_for(is_on: bool) -> Changes:
        wanted = {*whole.value, word} if is_on else {*whole.value} - {word}
        is_usual = wanted == {*whole.usual}
        return whole.changes_for(whole.usual if is_usual else [w for w in words if w in wanted])

    return replace(
        whole,
        id=f"{whole.id}.{word}",
        title=title_for(f"{whole.id}.{word}"),
        scale=SWITCH,
        value=word in whole.value,
        usual=word in whole.usual,
        changes_for=changes_for,
    )

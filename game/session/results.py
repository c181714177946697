"""What a finished game comes to, and which other games it can be compared with."""

import hashlib
from datetime import datetime

from pydantic import BaseModel

from game.components.board import Stats
from game.config.describing import written
from game.config.reading import Data, flatten, merge
from game.config.validating import Layer
from game.paths import ASSETS
from game.rules.goal import Goal
from game.rules.ruleset import Rules
from game.session.session import Session
from game.storage.encoding import settings_values
from game.storage.scores import Category, Result

_LARGEST = 2**63 - 1  # that SQLite can hold


def category_of(session: Session) -> Category:
    """Only what differs from the bundled files is in the key, so a new setting orphans nothing."""
    plan, setup = session.plan, session.board.recording.setup
    changed = _changes(setup.rules, Rules, plan.layers) | _changes(
        setup.goal, Goal, plan.mode_layers
    )
    owners = {mod.settings: mod.name for mod in setup.mods}
    for settings in setup.settings:
        usual = settings_values(type(settings)())
        for key, value in settings_values(settings).items():
            if value != usual[key] and type(settings) in owners:
                changed[f"{owners[type(settings)]}.{key}"] = value
    if len(session.players) > 1:
        changed["opponent"] = session.players[1].partition(":")[0]
    if len(session.players) > 2:
        changed["boards"] = len(session.players)
    variant = " ".join(f"{key}={written(value)}" for key, value in sorted(changed.items()))
    if len(variant) > 100:
        variant = "#" + hashlib.sha256(variant.encode()).hexdigest()[:8]
    mods = " ".join(mod.name for mod in setup.mods)
    return Category(plan.ruleset_id, plan.mode_id, mods, variant, plan.mode.rank_by)


def _changes(table: BaseModel, model: type[BaseModel], layers: list[Layer]) -> Data:
    bundled: Data = {}
    for layer in layers:
        if layer.file and layer.file.is_relative_to(ASSETS):
            bundled = merge(bundled, layer.data)
    try:
        usual = model.model_validate({k: v for k, v in bundled.items() if k in model.model_fields})
    except ValueError:  # Nothing bundled lies beneath it.
        return flatten(table.model_dump(exclude_defaults=True))
    now, before = (flatten(each.model_dump(exclude_defaults=True)) for each in (table, usual))
    values = flatten(table.model_dump())
    return {key: values.get(key) for key in now | before if now.get(key) != before.get(key)}


def result_of(session: Session) -> Result:
    stats = session.board.sim.one(Stats)
    return Result(
        played=datetime.now().isoformat(timespec="seconds"),
        score=max(-_LARGEST, min(int(stats.score), _LARGEST)),
        lines=stats.lines,
        level=stats.level,
        blocks=stats.blocks,
        ticks=stats.ticks,
        won=session.won,
        marks=" ".join(sorted(session.marks)),
        replay="",
    )

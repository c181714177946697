"""The ten bosses. Each changes the rules on its floor, and has its own way to strike."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import esper

from game.api import (
    Colour,
    Falling,
    Garbage,
    Hold,
    Intents,
    Opacity,
    Position,
    Settled,
    Shift,
    Tick,
    each,
)

from .run import Run

SECOND = 60  # ticks


@dataclass(frozen=True)
class Boss:
    name: str
    text: str
    health: int
    patience: int  # the blocks between its strikes
    rows: int  # of garbage in each strike
    trick: Callable[[Tick], None] | None = None  # what else a strike does
    rules: dict[str, Any] = field(default_factory=dict)
    speed: int = 100  # of gravity, in percent


@dataclass(frozen=True)
class Faded:
    """Marks a cell that the Watcher has hidden."""


def curse(tick: Tick) -> None:
    """Start a curse, which Haunt carries out."""
    tick.one(Run).cursed_until = tick.now + 4 * SECOND


def slip_bad_blocks(tick: Tick) -> None:
    for name in sorted({"S", "Z"} & tick.rules.blocks.keys()):
        tick.deal(name, at=1)


def heal(tick: Tick) -> None:
    run = tick.one(Run)
    run.damage -= run.damage // 4


def flip(tick: Tick) -> None:
    for cell, _, at in each(Settled, Position):
        esper.add_component(cell, Position(tick.rules.width - 1 - at.x, at.y))


def drop_bones(tick: Tick) -> None:
    places = [at for _, _, at in each(Settled, Position)]
    for x in tick.random("ascent.bones").sample(range(tick.rules.width), 3):
        top = max((at.y + 1 for at in places if at.x == x), default=0)
        esper.create_entity(Settled(), Position(x, top), Colour("silver"))


BOSSES = (
    Boss("Ooze", "It spits garbage.", health=10, patience=14, rows=1),
    Boss(
        "Wraith",
        "It hides what comes next.",
        health=16,
        patience=13,
        rows=1,
        rules={"previews": 0, "ghost": False},
    ),
    Boss("Harpy", "Her wings blow blocks aside.", health=22, patience=9, rows=1, trick=curse),
    Boss("Golem", "Singles and doubles only scratch it.", health=28, patience=14, rows=2),
    Boss(
        "Thief",
        "He has your hold, and slips you bad blocks.",
        health=45,
        patience=10,
        rows=1,
        trick=slip_bad_blocks,
    ),
    Boss(
        "Watcher", "Its stare makes your stack fade.", health=60, patience=11, rows=2, trick=curse
    ),
    Boss(
        "Hydra", "It heals each time that it strikes.", health=70, patience=10, rows=2, trick=heal
    ),
    Boss("Trickster", "It flips your stack.", health=100, patience=7, rows=1, trick=flip),
    Boss("Bone King", "Bones fall from above.", health=130, patience=7, rows=1, trick=drop_bones),
    Boss(
        "Dragon",
        "Blocks fall fast, and it strikes hard.",
        health=200,
        patience=10,
        rows=4,
        speed=250,
    ),
)


def boss_of(run: Run) -> Boss:
    return BOSSES[run.floor - 1]


def strike(tick: Tick) -> None:
    boss = boss_of(tick.one(Run))
    tick.one(Garbage).waiting.append(boss.rows)
    if boss.trick:
        boss.trick(tick)


class Haunt(esper.Processor):
    """What bosses do between their strikes."""

    def process(self, tick: Tick) -> None:
        run = tick.one(Run)
        name = boss_of(run).name
        is_cursed = tick.now < run.cursed_until
        if name == "Harpy" and is_cursed and tick.now % 20 == 0 and each(Falling):
            way = 1 if run.cursed_until % 2 else -1
            tick.one(Intents).append(Shift(way, auto=True))
        if name == "Thief":
            tick.one(Hold).used = True
        if name == "Watcher" and is_cursed and not each(Faded):
            for cell, _ in each(Settled):
                esper.add_component(cell, Faded())
                esper.add_component(cell, Opacity(8))
        for cell, _ in () if is_cursed else each(Faded):
            esper.remove_component(cell, Faded)
            esper.try_remove_component(cell, Opacity)

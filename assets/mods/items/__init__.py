"""Clear an item to hinder your opponent, or help your team."""

from dataclasses import dataclass, field

import esper

from game.api import (
    Callout,
    Clear,
    Clearing,
    Dealt,
    Mod,
    Phase,
    Picture,
    Position,
    ScenePhase,
    Settled,
    Sound,
    Tick,
    each,
)

from .effects import ITEMS, Suffer, Used
from .guide import Explain


@dataclass(frozen=True)
class Settings:
    one_in: int = field(default=6, metadata={"min": 1, "title": "Blocks for each item"})
    seconds: int = field(
        default=8, metadata={"min": 1, "max": 60, "title": "Seconds that it lasts"}
    )


@dataclass(frozen=True)
class Item:
    """On a cell."""

    name: str


class Hide(esper.Processor):
    def process(self, tick: Tick) -> None:
        for dealt in tick.events(Dealt):
            dice = tick.random("items")
            if dice.randrange(tick.one(Settings).one_in) == 0:
                cell, number = dice.choice(dealt.entities), dice.randrange(len(ITEMS))
                esper.add_component(cell, Item(ITEMS[number]))
                esper.add_component(cell, Picture("items.png", number))


class Use(esper.Processor):
    def process(self, tick: Tick) -> None:
        for cell, item, _, at in each(Item, Settled, Position):
            if at.y not in tick.one(Clear).rows and not esper.has_component(cell, Clearing):
                continue
            esper.remove_component(cell, Item)
            used = Used(item.name, 60 * tick.one(Settings).seconds)
            if item.name == "Rescue":
                tick.send(used, to="allies")
                tick.emit(used)  # It helps this board too.
            else:
                tick.send(used)
                tick.emit(Callout(item.name, "accent"))
                tick.emit(Sound("attack"))


def setup(mod: Mod) -> None:
    mod.settings(Settings)
    mod.system(Hide, Phase.SPAWN)
    mod.system(Use, Phase.MARK)
    mod.system(Suffer, Phase.SETTLE)
    mod.system(Explain, ScenePhase.SHOW)

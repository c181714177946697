"""Clear a bomb's row and it takes its neighbours."""

from dataclasses import dataclass, field

import esper

from game.api import (
    Badge,
    Callout,
    Clear,
    Clearing,
    Dealt,
    Mod,
    Phase,
    Position,
    Settled,
    Sound,
    Tick,
    each,
)


@dataclass(frozen=True)
class Settings:
    one_in: int = field(default=6, metadata={"min": 1})
    radius: int = field(default=1, metadata={"min": 0})


@dataclass(frozen=True)
class Bomb:
    """Marks a cell."""


class Arm(esper.Processor):
    def process(self, tick: Tick) -> None:
        for dealt in tick.events(Dealt):
            if tick.random("bombs").randrange(tick.one(Settings).one_in) == 0:
                esper.add_component(dealt.entities[0], Bomb())
                esper.add_component(dealt.entities[0], Badge("★"))


class Explode(esper.Processor):
    def process(self, tick: Tick) -> None:
        if not (rows := tick.one(Clear).rows):
            return
        radius = tick.one(Settings).radius
        bombs = [at for _, at, _, _ in each(Position, Bomb, Settled) if at.y in rows]
        for cell, _, at in each(Settled, Position):
            if any(max(abs(at.x - bomb.x), abs(at.y - bomb.y)) <= radius for bomb in bombs):
                esper.add_component(cell, Clearing())
        if bombs:
            tick.emit(Callout("Boom!", "red"))
            tick.emit(Sound("boom"))


def setup(mod: Mod) -> None:
    mod.settings(Settings)
    mod.system(Arm, Phase.SPAWN)
    mod.system(Explode, Phase.MARK)

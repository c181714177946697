"""Some blocks carry a bomb. Clear its row and it takes its neighbours along."""

from dataclasses import dataclass

import esper

from game.api import Badge, Clear, Clearing, Dealt, Mod, Phase, Position, Settled, Tick, each


@dataclass(frozen=True)
class Settings:  # [mod.bombs] in TOML; lives on the board entity
    one_in: int = 6
    radius: int = 1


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
        for _, bomb, _, _ in each(Position, Bomb, Settled):
            if bomb.y in rows:
                for cell, _, at in each(Settled, Position):
                    if max(abs(at.x - bomb.x), abs(at.y - bomb.y)) <= radius:
                        esper.add_component(cell, Clearing())


def setup(mod: Mod) -> None:
    mod.settings(Settings)
    mod.system(Arm, Phase.SPAWN)
    mod.system(Explode, Phase.MARK)

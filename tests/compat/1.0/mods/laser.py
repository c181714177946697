"""Press G to vaporise the row under the beam."""

from dataclasses import dataclass

import esper

from game.api import Board, Edge, Hud, Mod, Phase, Position, Settled, Sound, Tick, each


@dataclass(frozen=True)
class Settings:  # [mod.laser] in config.toml
    row: int = 0


@dataclass
class Laser:
    shots: int = 3


class Fire(esper.Processor):
    def process(self, tick: Tick) -> None:
        laser = tick.one(Laser)
        if laser.shots and Edge("fire", True) in tick.events(Edge):
            laser.shots -= 1
            tick.emit(Sound("boom"))
            for cell, _, at in each(Settled, Position):
                if at.y == tick.one(Settings).row:
                    esper.delete_entity(cell)
        tick.one(Hud).readouts["Shots"] = str(laser.shots)


class Beam(esper.Processor):
    def process(self, tick: Tick) -> None:
        import arcade

        y = tick.one(Settings).row + 0.5
        arcade.draw_line(0, y, tick.one(Board).width, y, arcade.color.RED, line_width=0.1)


def setup(mod: Mod) -> None:
    mod.settings(Settings)
    mod.state(Laser)
    mod.action("fire", keys="G")
    mod.system(Fire, Phase.INPUT)
    mod.system(Beam, Phase.RENDER)

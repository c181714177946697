"""Gusts push the falling block sideways."""

from dataclasses import dataclass, field

import esper

from game.api import Hud, Intents, Mod, Phase, Shift, Tick


@dataclass(frozen=True)
class Settings:
    change_ms: int = field(default=5000, metadata={"min": 17})
    push_ms: int = field(default=700, metadata={"min": 17})


@dataclass
class Wind:
    direction: int = 0


class Blow(esper.Processor):
    def process(self, tick: Tick) -> None:
        settings, wind = tick.one(Settings), tick.one(Wind)
        if tick.now % (settings.change_ms * 60 // 1000) == 0:
            others = [direction for direction in (-1, 0, 1) if direction != wind.direction]
            wind.direction = tick.random("wind").choice(others)
        if wind.direction and tick.now % (settings.push_ms * 60 // 1000) == 0:
            tick.one(Intents).append(Shift(wind.direction, auto=True))
        tick.one(Hud).readouts["Wind"] = ("←←", "–", "→→")[wind.direction + 1]


def setup(mod: Mod) -> None:
    mod.settings(Settings)
    mod.state(Wind)
    mod.system(Blow, Phase.GRAVITY)

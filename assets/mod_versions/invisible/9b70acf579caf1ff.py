"""The stack fades away. Clear a row to see it again."""

from dataclasses import dataclass, field

import esper

from game.api import LinesCleared, Mod, Opacity, Outcome, Phase, Settled, Tick, each


@dataclass(frozen=True)
class Settings:
    fade_ms: int = field(default=4000, metadata={"min": 1})


@dataclass(frozen=True)
class Seen:
    """When a cell was last shown in full."""

    tick: int


class Fade(esper.Processor):
    def process(self, tick: Tick) -> None:
        reveal = tick.events(LinesCleared) or tick.one(Outcome).result
        if tick.now % 6 and not reveal:  # Ten steps a second look smooth enough.
            return
        for cell, _ in each(Settled):
            seen = esper.try_component(cell, Seen)
            if reveal or seen is None:
                esper.add_component(cell, seen := Seen(tick.now))
            age_ms = (tick.now - seen.tick) * 1000 // 60
            opacity = Opacity(max(0, 100 - 100 * age_ms // tick.one(Settings).fade_ms))
            if opacity != esper.try_component(cell, Opacity):
                esper.add_component(cell, opacity)


def setup(mod: Mod) -> None:
    mod.settings(Settings)
    mod.system(Fade, Phase.JUDGE)

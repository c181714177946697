"""The floor rises, a row at a time and ever sooner."""

from dataclasses import dataclass, field

import esper

from game.api import (
    Board,
    Clearing,
    Colour,
    Hud,
    Mod,
    Phase,
    Position,
    Settled,
    Sound,
    Tick,
    ToppedOut,
    each,
)


@dataclass(frozen=True)
class Settings:
    first_ms: int = field(default=10_000, metadata={"min": 17})
    sooner_ms: int = field(default=200, metadata={"min": 0})
    least_ms: int = field(default=2500, metadata={"min": 17})


@dataclass
class Tide:
    waited_ticks: int = 0
    rises: int = 0


class Rise(esper.Processor):
    def process(self, tick: Tick) -> None:
        settings, tide, board = tick.one(Settings), tick.one(Tide), tick.one(Board)
        soonest_ms = min(settings.least_ms, settings.first_ms)
        period_ms = max(soonest_ms, settings.first_ms - settings.sooner_ms * tide.rises)
        tide.waited_ticks += 1
        left_ticks = period_ms * 60 // 1000 - tide.waited_ticks
        tick.one(Hud).readouts["Tide"] = str(max(0, left_ticks + 59) // 60)
        if left_ticks > 0 or each(Clearing):
            return

        tide.waited_ticks, tide.rises = 0, tide.rises + 1
        cells = each(Settled, Position)
        for cell, _, at in cells:
            esper.add_component(cell, Position(at.x, at.y + 1))
        hole = tick.random("tide").randrange(board.width)
        for x in range(board.width):
            if x != hole:
                esper.create_entity(Settled(), Position(x, 0), Colour("water"))
        tick.emit(Sound("garbage"))
        if any(at.y + 1 >= board.height for _, _, at in cells):
            tick.emit(ToppedOut("buried"))


def setup(mod: Mod) -> None:
    mod.settings(Settings)
    mod.state(Tide)
    mod.system(Rise, Phase.SETTLE)

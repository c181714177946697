"""Makes a clear sparkle and a drop land: emitters, flashes, trails and kicks. Reads Heard."""

import esper

from game.components.events import Burst, Dropped, Ended, GarbageRose, LinesCleared, Locked
from game.components.scene import Appearance, Emitter, Flash, Heard, Kick, Life, Shown, Time, Trail
from game.ecs.tick import Tick
from game.ecs.world import each

SECONDS = {Emitter: 0.75, Flash: 0.14, Trail: 0.22, Kick: 1}


class EffectSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        now = tick.one(Time).seconds
        for heard in tick.events(Heard):
            for effect in effects_of(heard.events):
                esper.create_entity(effect, Life(heard.seat, now, SECONDS[type(effect)]))
            if any(type(event) is Ended and event.result == "lost" for event in heard.events):
                for _, shown, appearance in each(Shown, Appearance):
                    if shown.seat == heard.seat:
                        appearance.lost_at = now


def effects_of(events: list[object]) -> list[object]:
    effects: list[object] = []
    dropped_rows = 0
    for event in events:
        match event:
            case Dropped(rows, "hard"):
                dropped_rows = rows
                effects.append(Kick(5))
            case Locked(cells=cells, colour=colour):
                effects.append(Flash(cells, 0.55))
                if dropped_rows:
                    effects.append(Trail(cells, colour, dropped_rows))
                    effects.append(Emitter(tuple((x, y, colour) for x, y in cells), sparks=True))
            case Burst(going):
                effects.append(Flash(tuple((x, y) for x, y, _ in going), 0.8))
                effects.append(Emitter(going, sparks=False))
            case LinesCleared(cleared):
                effects.append(Kick(2.5 * min(len(cleared), 4)))
            case GarbageRose():
                effects.append(Kick(-8))
    return effects

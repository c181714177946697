"""Creates an entity for each visual effect of drops, locks, clears and garbage. Reads Heard."""

from statistics import fmean

import esper

from game.components import events as on
from game.components.scene import Dissolve, Emitter, Flash, Heard, Kick, Life, Sweep, Time, Trail
from game.ecs.tick import Tick
from game.ecs.world import each

SECONDS = {Emitter: 0.6, Flash: 0.14, Trail: 0.3, Kick: 1, Sweep: 0.8, Dissolve: 0.3}


class EffectSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        for heard in tick.events(Heard):
            # Once cells have moved, nothing may go on showing where they were.
            has_moved = not {on.Collapsed, on.GarbageRose}.isdisjoint(map(type, heard.events))
            if has_moved:
                for entity, _, life in [*each(Dissolve, Life), *each(Flash, Life)]:
                    if life.seat == heard.seat:
                        esper.delete_entity(entity, immediate=True)
            for effect in effects_of(heard.events):
                if not (has_moved and isinstance(effect, Dissolve | Flash)):
                    life = Life(heard.seat, tick.one(Time).seconds, SECONDS[type(effect)])
                    esper.create_entity(effect, life)


def effects_of(events: list[object]) -> list[object]:
    effects: list[object] = []
    dropped_rows = 0
    from_x = None
    cleared = tuple(y for event in events if type(event) is on.LinesCleared for y in event.rows)
    for event in events:
        match event:
            case on.Dropped(rows, "hard"):
                dropped_rows = rows
                effects.append(Kick(5))
            case on.Locked(cells=cells, colour=colour):
                from_x = fmean(x for x, _ in cells)
                effects.append(Flash(tuple(at for at in cells if at[1] not in cleared), 0.55))
                if dropped_rows:
                    effects.append(Trail(cells, colour, dropped_rows))
                    effects.append(Emitter(tuple((x, y, colour) for x, y in cells), sparks=True))
            case on.Burst(going) if going:
                start = fmean(x for x, _, _ in going) if from_x is None else from_x
                if in_rows := tuple(cell for cell in going if cell[1] in cleared):
                    effects += [Sweep(cleared, start, in_rows), Dissolve(start, in_rows)]
                if others := tuple(cell for cell in going if cell[1] not in cleared):
                    effects.append(Emitter(others, sparks=False))
            case on.LinesCleared(rows):
                effects.append(Kick(2.5 * min(len(rows), 4)))
            case on.GarbageRose():
                effects.append(Kick(-8))
    return effects

"""The F3 panel: systems and their times, entities, recent events, and the cell under the mouse."""

from collections import Counter, deque

import esper

from game.board.simulation import Simulation
from game.components.block import Block
from game.components.common import Position, Shape
from game.ecs.world import ROOT, components_of, each
from game.language import tr
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look, faded
from game.ui.paint.rect import Rect
from game.ui.view.layout import BoardLayout

WIDTH, LINE = 286, 16


class Inspector:
    """Exists only while it is open."""

    def __init__(self) -> None:
        self.pointer = (-1.0, -1.0)
        self._events: deque[str] = deque(maxlen=9)
        self._microseconds: dict[object, float] = {}

    def hear(self, events: list[object], now: int) -> None:
        self._events.extend(f"{now}  {event!r}"[:120] for event in events)

    def paint(
        self, canvas: Canvas, look: Look, sim: Simulation, place: BoardLayout, step_key: str
    ) -> None:
        times = sim.schedule.nanoseconds = sim.schedule.nanoseconds or {}
        systems = []
        for slot in sim.schedule.slots:
            latest = times.pop(slot, None)
            if latest is not None:
                usual = self._microseconds.get(slot, latest / 1000)
                self._microseconds[slot] = usual + (latest / 1000 - usual) * 0.1
            name = f"{slot.mod}.{slot.name}" if slot.mod else slot.name
            systems.append(
                (f"{slot.phase.name}  {name}", f"{self._microseconds.get(slot, 0):.0f} µs")
            )

        sim.world.enter()
        entities = [entity for entity in esper.get_entities() if entity != ROOT]
        kinds = Counter(kind.__name__ for entity in entities for kind in components_of(entity))
        here = Position(*place.coordinates(*self.pointer))
        cells = [
            e
            for e, at in each(Position)
            if at == here and e != ROOT and Block not in components_of(e)
        ]
        parts = [(_describe(part), "") for cell in cells for part in components_of(cell).values()]

        title = tr("Tick {tick}; {key} steps while paused", tick=sim.now, key=step_key)
        self._panel(
            canvas, look, 8, [(title, systems), (tr("Events"), [(e, "") for e in self._events])]
        )
        self._panel(
            canvas,
            look,
            canvas.area.right - WIDTH - 8,
            [
                (
                    tr("{count} entities", count=len(entities) + 1),
                    [(k, str(n)) for k, n in sorted(kinds.items())],
                ),
                (tr("Under the mouse") + "".join(f"  #{cell}" for cell in cells), parts),
            ],
        )

    def _panel(
        self,
        canvas: Canvas,
        look: Look,
        x: float,
        sections: list[tuple[str, list[tuple[str, str]]]],
    ) -> None:
        height = sum(30 + LINE * len(rows) for _, rows in sections) + 10
        canvas.box(
            Rect(x, 8, WIDTH, min(height, canvas.area.h - 16)),
            faded(look["panel"], 0.96),
            8,
            look["edge"],
        )
        y = 8.0
        for heading, rows in sections:
            canvas.text(heading, x + 10, y + 18, 14, look["accent"], bold=True, most=WIDTH - 20)
            y += 30
            for left, right in rows:
                if y < canvas.area.h - 28:
                    canvas.text(
                        left, x + 10, y + 8, 13, look["text"], most=WIDTH - (76 if right else 20)
                    )
                    canvas.text(right, x + WIDTH - 10, y + 8, 13, look["muted"], align="right")
                y += LINE


def _describe(component: object) -> str:
    return f"Shape(name={component.name!r})" if isinstance(component, Shape) else repr(component)

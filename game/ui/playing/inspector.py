"""The F3 panel: for each of the three worlds, its systems' times, its entities and its events."""

from collections import Counter, deque

from game.base.language import later, tr
from game.components.block import Block
from game.components.common import Position, Shape, Streams
from game.components.effects import ModEffects
from game.components.match import Seat
from game.components.scene import Life, Shown, ShownFigures
from game.ecs.schedule import Schedule
from game.ecs.world import ROOT, World
from game.engine.match.runner import Events
from game.rules.ruleset import Rules
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look, faded
from game.ui.paint.rect import Rect
from game.ui.view.match_view import MatchView
from game.wording.figures import Facts

WIDTH = 286
LINE = 16
WORLDS = (later("Board"), later("Match"), later("Scene"))
BOARD, MATCH, SCENE = range(3)

Section = tuple[str, list[tuple[str, str]]]


def worlds_of(view: MatchView) -> list[tuple[World, Schedule]]:
    owners = view.boards[0].sim, view.runner.match, view.scene
    return [(owner.world, owner.schedule) for owner in owners]


def stop_timing(view: MatchView) -> None:
    for _, schedule in worlds_of(view):
        schedule.nanoseconds = None


class Inspector:
    """The inspector panel. The object exists only while the panel is open."""

    def __init__(self) -> None:
        self.pointer = (-1.0, -1.0)
        self.shown = BOARD
        self._events: list[deque[str]] = [deque(maxlen=9) for _ in WORLDS]
        self._microseconds: dict[object, float] = {}

    def next_world(self) -> None:
        self.shown = (self.shown + 1) % len(WORLDS)

    def hear(self, events: Events, now: int) -> None:
        """Log a tick's events. The scene's log gets the events of both the board and the match."""
        board = events.boards.get(0, [])
        for log, heard in zip(
            self._events, (board, events.match, board + events.match), strict=True
        ):
            log.extend(f"{now}  {event!r}"[:120] for event in heard)

    def refresh(self, view: MatchView) -> None:
        """Have the systems on show timed, and add their latest times to a running average."""
        schedule = worlds_of(view)[self.shown][1]
        for slot, latest in (schedule.nanoseconds or {}).items():
            usual = self._microseconds.get(slot, latest / 1000)
            self._microseconds[slot] = usual + (latest / 1000 - usual) * 0.1
        schedule.nanoseconds = {}

    def paint(self, canvas: Canvas, look: Look, view: MatchView, step_key: str) -> None:
        world, schedule = worlds_of(view)[self.shown]
        now = view.boards[0].sim.now
        title = tr("Tick {tick}; {key} steps while paused", tick=now, key=step_key)
        events = [(event, "") for event in self._events[self.shown]]
        self._panel(canvas, look, 8, [(title, self._times(schedule)), (tr("Events"), events)])

        entities = world.entities()
        kinds = Counter(
            kind.__name__ for e in entities if e != ROOT for kind in world.components_of(e)
        )
        following = tr(WORLDS[(self.shown + 1) % len(WORLDS)])
        sections: list[Section] = [
            (tr(WORLDS[self.shown]), [(tr("Tab shows: {world}", world=following), "")]),
            (
                tr("{count} entities", count=len(entities)),
                [(k, str(n)) for k, n in sorted(kinds.items())],
            ),
            self._close_up(world, view),
        ]
        self._panel(canvas, look, canvas.area.right - WIDTH - 8, sections)

    def _times(self, schedule: Schedule) -> list[tuple[str, str]]:
        rows = []
        for slot in schedule.slots:
            name = f"{slot.mod}.{slot.name}" if slot.mod else slot.name
            rows.append((f"{slot.phase.name}  {name}", f"{self._microseconds.get(slot, 0):.0f} µs"))
        return rows

    def _close_up(self, world: World, view: MatchView) -> Section:
        """Return a section that lists the components of a few entities of this world."""
        heading = tr("Under the mouse")
        entities = []
        if self.shown == MATCH:
            heading = tr("The match and its first seats")
            entities = [ROOT, *(e for e, _ in world.each(Seat)[:2])]
        elif self.shown == SCENE:
            heading = tr("The scene, its first seat and the newest effects")
            entities = [ROOT, world.each(Seat)[0][0], *(e for e, _ in world.each(Life)[-2:])]
        elif place := view.boards[0].place:
            here = Position(*place.coordinates(*self.pointer))
            entities = [
                entity
                for entity, at in world.each(Position)
                if at == here and entity != ROOT and Block not in world.components_of(entity)
            ]
            heading += "".join(f"  #{entity}" for entity in entities)
            if not entities:
                heading = tr("The board itself; or point at a cell")
                entities = [ROOT]
        return heading, [
            (_describe(part), "")
            for entity in entities
            for part in sorted(world.components_of(entity).values(), key=_is_built_in)
            if _is_worth_showing(part)
        ]

    def _panel(
        self,
        canvas: Canvas,
        look: Look,
        x: float,
        sections: list[Section],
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
            canvas.text(
                heading, x + 10, y + 18, 14, look["accent"], bold=True, max_width=WIDTH - 20
            )
            y += 30
            for left, right in rows:
                if y < canvas.area.h - 28:
                    canvas.text(
                        left,
                        x + 10,
                        y + 8,
                        13,
                        look["text"],
                        max_width=WIDTH - (76 if right else 20),
                    )
                    canvas.text(right, x + WIDTH - 10, y + 8, 13, look["muted"], align="right")
                y += LINE


def _is_built_in(component: object) -> bool:
    """A mod's components are listed first, so that they are never cut off."""
    return type(component).__module__.startswith("game.")


def _is_worth_showing(component: object) -> bool:
    """Leave out the rules, the layout and other bookkeeping, which would fill the panel."""
    is_bookkeeping = isinstance(
        component, Rules | Facts | ModEffects | Streams | ShownFigures | Shown
    )
    return not (is_bookkeeping or type(component).__module__.startswith("game.ui."))


def _describe(component: object) -> str:
    if isinstance(component, Shape):
        return f"Shape(name={component.name!r})"
    try:
        name = type(component).__name__
        text = repr(component)[:200]
        return text if text.startswith(name) else f"{name} {text}"
    except Exception:  # A mod's class may have a faulty `__repr__`.
        return type(component).__name__

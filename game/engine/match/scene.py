"""The scene world of a match: feeds it events and figures. Its rules are in systems/scene/."""

from typing import TypeVar

import esper

from game.components.board import Hud, Occupancy, Outcome, Stats, Streaks
from game.components.events import Sound
from game.components.match import RoundBegan
from game.components.scene import Appearance, Figure, Heard, Life, Mood, Shown, ShownFigures, Time
from game.ecs.schedule import Schedule, Slot
from game.ecs.tick import Tick
from game.ecs.world import ROOT, World, each
from game.engine.match.players import PERSON
from game.engine.match.runner import Events, Runner
from game.rules.ruleset import Rules
from game.systems.scene import SCENE_SYSTEMS, ScenePhase

T = TypeVar("T")

BORROWED = (Stats, Rules, Hud, Occupancy, Outcome, Streaks)


class Scene:
    """The effects and figures shown for a match. `hear` and `advance` return the sounds to play."""

    def __init__(self, runner: Runner, *, standings: bool, first: int = 0) -> None:
        """Build the scene world for this runner's match.

        If `standings` is True, the scene shows the countdown and who has won, as a live game does.
        In a royale it shows only the seat `first`.
        """
        self.runner = runner
        self._standings = standings
        self.seats = [first] if runner.rules.is_crowd else [*range(len(runner.players))]
        """The seats that are shown with their effects."""
        self.schedule = Schedule.of(SCENE_SYSTEMS)
        self.world = World()
        esper.create_entity(Time(), Mood(), runner.rules)
        self._shown = {
            seat: esper.create_entity(
                Shown(seat, seat == first or runner.players[seat].name == PERSON),
                Appearance(),
                ShownFigures(),
            )
            for seat in self.seats
        }

    def hear(self, events: Events, seconds: float) -> tuple[Sound, ...]:
        """React to one tick's events."""
        if RoundBegan() in events.match:
            self.reset()
        heard = [Heard(seat, events.boards[seat]) for seat in self.seats if events.boards.get(seat)]
        if not (heard or events.match):
            return ()
        return self._run(seconds, [*heard, *events.match], self.schedule.phases(ScenePhase.REACT))

    def advance(self, seconds: float) -> tuple[Sound, ...]:
        """Bring everything up to this time. Call it before each frame."""
        return self._run(seconds, [], self.schedule.slots)

    def reset(self) -> None:
        """Forget the effects under way, as after a jump in time."""
        self.world.enter()
        for entity, _ in each(Life):
            esper.delete_entity(entity, immediate=True)
        for entity in self._shown.values():
            esper.add_component(
                entity, Appearance(warning=self.world.one(Appearance, entity).warning)
            )

    # For painting

    def of_seat(self, seat: int, kind: type[T]) -> T:
        return self.world.one(kind, self._shown[seat])

    def effects(self, kind: type[T], seat: int | None = None) -> list[tuple[T, Life]]:
        found = self.world.each(kind, Life)
        return [(effect, life) for _, effect, life in found if seat in (None, life.seat)]

    def figures(self, seat: int, *spots: str) -> list[Figure]:
        return [
            figure for figure in self.of_seat(seat, ShownFigures).figures if figure.spot in spots
        ]

    def put(self, component: object, seat: int | None = None) -> None:
        """Give a component to the entity of this seat's board, or else to that of the scene."""
        self.world.enter()
        esper.add_component(ROOT if seat is None else self._shown[seat], component)

    def _run(self, seconds: float, told: list[object], slots: list[Slot]) -> tuple[Sound, ...]:
        self._borrow()
        self.world.now += 1
        self.world.one(Time).seconds = seconds
        self.schedule.run(tick := Tick(self.world.now, told), slots)
        return tick.events(Sound)

    def _borrow(self) -> None:
        """Share the boards' components with the scene.

        That is done each time, because going back in time gives a board new ones.
        """
        runner = self.runner
        parts: list[tuple[int, object]] = []
        for seat, entity in self._shown.items():
            board = runner.timelines[seat].sim.world
            parts += [(entity, board.one(kind)) for kind in BORROWED]
            parts.append((entity, runner.facts(seat)))
        if self._standings:
            parts.append((ROOT, runner.round))
        self.world.enter()
        for entity, component in parts:
            esper.add_component(entity, component)

"""Ticks a match, for the window, `sim` and the viewer alike. Its rules are in systems/match/.

Each player plays a tick on their own board. Plain values about that go to the match's systems, and
what those deliver goes into the boards' journals, so every board can be replayed alone.
"""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

import esper

from game.components.board import Garbage, Occupancy, Outcome, Side, Stats, Tally
from game.components.cell import Clearing, Rubble
from game.components.common import Position, Streams
from game.components.events import Attacked, Sending
from game.components.inputs import Incoming
from game.components.match import (
    Arrived,
    Delivered,
    Finished,
    Forfeited,
    Jumped,
    MatchRules,
    Played,
    Playing,
    Posted,
    Round,
    RoundBegan,
    Seat,
    Sent,
    Sketch,
    Standing,
    Target,
)
from game.config.settings import BoardSettings
from game.ecs.schedule import Schedule, SystemTable
from game.ecs.tick import Tick, emitted
from game.ecs.world import World
from game.engine.board.recording import Recording
from game.engine.board.recovery import change_mods, errors_of, recover, suspects
from game.engine.board.timeline import Timeline
from game.engine.bot.brain import Forfeit
from game.engine.match.players import PERSON, Player
from game.engine.storage.recording_json import MAX_TICKS
from game.modding.errors import ModError
from game.modding.mod import LoadedMod
from game.rules.goal import Goal
from game.rules.ruleset import Rules
from game.systems.match import MATCH_SYSTEMS
from game.systems.match.rounds import open_round
from game.wording.figures import Facts, Rivals

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Events:
    """All that one tick brought."""

    boards: dict[int, list[object]] = field(default_factory=dict)  # by seat
    match: list[object] = field(default_factory=list)


class Runner:
    def __init__(
        self,
        rules: MatchRules,
        players: Sequence[Player],
        start: BoardSettings,
        seed: int,
        *,
        forgiving: bool = False,
        systems: SystemTable = MATCH_SYSTEMS,
        true_seats: Sequence[int] = (),
    ) -> None:
        """Set up the match, and begin its first round.

        If `forgiving` is True, a mod that fails is switched off and its error is added to
        `failures`. Otherwise the error is raised.

        A match that a server judges has other `systems`. The local player has the first seat here,
        so `true_seats` gives the number that each seat has on the server.
        """
        self.rules = rules
        self.players = players
        self.seed = seed
        self.failures: list[ModError] = []
        self.pending: list[object] = []
        """What the match is to be told on the next tick, such as NextAim."""
        self.earlier: list[list[Facts]] = []
        """How each round before this one ended, by seat."""
        self.schedule = Schedule.of(systems)
        self._true_seats = true_seats or range(len(players))
        self._start = start
        self._forgiving = forgiving
        self._recorded: list[list[Recording]] = []  # the rounds before this one
        self._memories = [start.memory] * len(players)
        self._begin_boards(0)

        self.world = World()
        esper.create_entity(rules, Streams(seed))
        self._seats = [
            esper.create_entity(Seat(number, player.name == PERSON), Standing())
            for number, player in enumerate(players)
        ]
        open_round(0, self.timelines[0].sim.now, countdown=rules.countdown)

    @property
    def round(self) -> Round:
        return self.world.one(Round)

    @property
    def over(self) -> bool:
        return self.round.ends_match

    @property
    def winners(self) -> list[int]:
        """The seats that have won this round."""
        return [s for s in range(len(self.players)) if self.rules.team_of(s) == self.round.winner]

    @property
    def playing(self) -> list[int]:
        """The seats that have not been knocked out."""
        return [seat.number for _, seat, _ in self.world.each(Seat, Playing)]

    def of_seat(self, seat: int, kind: type[T]) -> T:
        return self.world.one(kind, self._seats[seat])

    def sketch(self, seat: int) -> Sketch | None:
        """Return the picture that stands in for a board that is played elsewhere."""
        return self.world.components_of(self._seats[seat]).get(Sketch)

    def tick(self) -> Events:
        events = Events()
        told = self.pending
        self.pending = []
        if self.round.stage == "playing":
            told += self._play(events.boards)
        events.match.extend(e for e in told if type(e) is Forfeited)
        events.match.extend(self._run_systems(told))
        return events

    def tell(self, news: object) -> Events:
        """Run the match's systems on this news at once, between ticks, and return the events."""
        return Events(match=self._run_systems([news]))

    def note_jump(self) -> None:
        """Play on from wherever the boards now are, after they have been moved in time."""
        self.tell(Jumped(max(timeline.sim.now for timeline in self.timelines)))

    def facts(self, seat: int) -> Facts:
        """Return the facts from which this seat's figures for this round are calculated."""
        world = self.timelines[seat].sim.world
        rivals = None
        rubble = set()
        if self.rules.is_crowd:
            aims = [target.seat for _, target, _ in self.world.each(Target, Playing)]
            standing = self.of_seat(seat, Standing)
            aim = self.of_seat(seat, Target).aim
            counts = standing.place, standing.knockouts, aims.count(seat)
            rivals = Rivals(len(aims), len(self.players), *counts, aim)
        if world.one(Goal).goal_dig:
            rubble = {at.y for _, _, at in world.each(Rubble, Position)}
            rubble -= {at.y for _, _, at in world.each(Clearing, Position)}
        parts = world.one(Stats), world.one(Tally), world.one(Rules), world.one(Goal)
        return Facts(*parts, len(rubble), rivals=rivals)

    def recordings(self) -> list[list[Recording]]:
        """Return the recordings of every round so far, by seat."""
        return [*self._recorded, [timeline.finish() for timeline in self.timelines]]

    def close(self) -> None:
        for player in self.players:
            player.close()

    def _play(self, events: dict[int, list[object]]) -> list[object]:
        """Have every player play a tick, and return what the match needs to know of that."""
        told: list[object] = []
        danger_rows = {}
        least_ticks = MAX_TICKS
        for seat in self.playing:
            try:
                events[seat] = self._step(seat)
            except Forfeit as reason:
                return [*told, Forfeited(seat, f"{self.players[seat].name}: {reason}")]
            world = self.timelines[seat].sim.world
            for event in events[seat]:
                if type(event) is Attacked:
                    told.append(Sent(seat, event.rows, event.taken))
                elif type(event) is Sending:
                    told.append(Posted(seat, event.to, event.message))
            if result := world.one(Outcome).result:
                told.append(Finished(seat, result == "won", world.one(Stats).score, world.now))
            danger_rows[seat] = len(world.one(Occupancy).rows) + sum(world.one(Garbage).waiting)
            least_ticks = min(least_ticks, world.now)
        return [*told, Played(danger_rows, least_ticks)]

    def _step(self, seat: int) -> list[object]:
        while True:
            try:
                return self.players[seat].step()
            except ModError as error:
                self.recover(seat, error)

    def _run_systems(self, told: list[object]) -> list[object]:
        self.world.enter()
        self.world.now += 1
        self.schedule.run(tick := Tick(self.world.now, told), self.schedule.slots)
        for event in emitted(tick):
            if type(event) is Delivered:
                self.players[event.seat].receive(Incoming(event.rows, event.seen))
            elif type(event) is Arrived:
                self.players[event.seat].receive(event.message)
            elif type(event) is RoundBegan:
                self._recorded = self.recordings()
                self.earlier.append(list(map(self.facts, range(len(self.players)))))
                self._carry_memories()
                self._begin_boards(self.round.number)
        return emitted(tick)

    def _carry_memories(self) -> None:
        for seat, timeline in enumerate(() if self.rules.online else self.timelines):
            with contextlib.suppress(ModError):  # The error is reported when the data is stored.
                self._memories[seat] = self._memories[seat] | timeline.sim.memory()

    def _begin_boards(self, number: int) -> None:
        """Give every player a new board for the round with this number.

        Every round begins with the first round's settings, so that one replay can hold them all.
        """
        rules = self.rules
        try:
            for seat, player in zip(self._true_seats, self.players, strict=True):
                side = Side(seat, rules.team_of(seat))
                settings = replace(self._start, side=side, memory=self._memories[seat])
                seed = rules.seed_for(self.seed, number, seat)
                player.begin(settings, seed, rewinds=rules.is_solo)
            self.timelines: list[Timeline] = [player.timeline for player in self.players]
        except ModError as error:
            if not self._forgiving:
                raise
            failed = suspects(error, self._start.mods)
            self.failures += errors_of(failed, error)
            self._start = replace(
                self._start, mods=tuple(mod for mod in self._start.mods if mod not in failed)
            )
            self._begin_boards(number)

    # Every board runs the same mods

    def use_mods(self, mods: Sequence[LoadedMod], settings: Sequence[object] = ()) -> None:
        kept = tuple(settings) or self._start.mod_settings
        self._start = replace(self._start, mods=tuple(mods), mod_settings=kept)
        for timeline in self.timelines:
            if timeline.sim.mods != tuple(mods) and (
                failures := change_mods(timeline, mods, settings)
            ):
                self.failures += failures
                self.use_mods(timeline.sim.mods, settings)
                return

    def recover(
        self, seat: int, error: Exception, retry: Callable[[], object] | None = None
    ) -> None:
        """Switch off the mod that has broken this seat's board.

        `retry` has the same meaning as in `recovery.recover`.
        """
        if not self._forgiving:
            raise error
        self.failures += recover(self.timelines[seat], error, retry)
        self.use_mods(self.timelines[seat].sim.mods)

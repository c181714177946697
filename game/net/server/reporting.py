"""Works out what each member has yet to be told of a match."""

from dataclasses import dataclass, field

from game.components.board import Occupancy
from game.components.match import (
    Arrived,
    Counted,
    Delivered,
    KnockedOut,
    RoundEnded,
    Standing,
    Target,
)
from game.match.runner import Runner
from game.net.protocol import Event, RoundState, SeatState, Stretch, Update
from game.net.stretches import stretch_of
from game.storage.encoding import StoredInput, store_input

MOST_TICKS = 600  # of one board in one update; whoever comes late catches up over several
SKETCH_TICKS = 30


@dataclass
class Viewer:
    seat: int | None
    looks_at: int | None = None  # in a crowd
    round: RoundState | None = None  # as it last heard
    sent: dict[int, int] = field(default_factory=dict)  # the ticks of each board


class Reporter:
    """Call `gather`, and then `update_for` with every viewer."""

    def __init__(self, runner: Runner) -> None:
        self._runner, self._is_crowd = runner, runner.rules.kind == "royale"
        self._seats: dict[int, SeatState] = {}
        self._sketches: dict[int, str] = {}
        self._editions: dict[int, int] = {}
        self._sketched_at = 0

    def gather(self, events: list[object]) -> None:
        runner, round_ = self._runner, self._runner.round
        self._events = events
        self._round = RoundState.model_validate(round_, from_attributes=True)
        playing, seats = set(runner.playing), {}
        for seat in range(len(runner.players)):
            its, target = runner.of_seat(seat, Standing), runner.of_seat(seat, Target)
            counts = its.wins, its.place, its.knockouts
            seats[seat] = (seat in playing, *counts, its.last_attacker, target.seat, target.aim)
        self._new_seats = {s: state for s, state in seats.items() if state != self._seats.get(s)}
        self._seats, self._new_sketches = seats, {}
        self._stretches: dict[tuple[int, int], Stretch] = {}
        if self._is_crowd and abs(round_.ticks - self._sketched_at) >= SKETCH_TICKS:
            self._sketched_at = round_.ticks
            for seat in playing:
                sim = runner.boards[seat].sim
                if self._editions.get(seat) != (edition := sim.one(Occupancy).edition):
                    self._editions[seat] = edition
                    self._sketches[seat] = self._new_sketches[seat] = "/".join(sim.rows())

    def update_for(self, viewer: Viewer) -> Update:
        before, viewer.round = viewer.round, self._round
        is_new = before is None or before.number != self._round.number
        if is_new:  # Its boards have to be made before any of their ticks arrives.
            viewer.sent = {}
        seats = [viewer.looks_at] if self._is_crowd else range(len(self._runner.players))
        shown = [seat for seat in seats if seat is not None and seat != viewer.seat and not is_new]
        return Update.model_construct(
            ticks=self._runner.round.ticks,
            round=None if before == self._round else self._round,
            seats=self._seats if is_new else self._new_seats,
            events=[told for event in self._events if (told := self._told(event, viewer))],
            boards={seat: stretch for seat in shown if (stretch := self._stretch(seat, viewer))},
            sketches=self._sketches if is_new else self._new_sketches,
        )

    def _stretch(self, seat: int, viewer: Viewer) -> Stretch | None:
        recording, after = self._runner.boards[seat].recording, viewer.sent.get(seat, 0)
        if recording.ticks == after:
            return None
        if (seat, after) not in self._stretches:
            self._stretches[seat, after] = stretch_of(recording, after, MOST_TICKS)
        viewer.sent[seat] = self._stretches[seat, after].to
        return self._stretches[seat, after]

    def _told(self, event: object, viewer: Viewer) -> Event | None:
        match event:
            case Delivered(sender, seat, rows):
                concerned = {viewer.seat, viewer.looks_at} & ({sender, seat} - {None})
                return ("attack", sender, seat, rows) if concerned or not self._is_crowd else None
            case Arrived(seat, message) if seat == viewer.seat:
                return "message", StoredInput.model_validate(store_input(message, ()))
            case Counted(count):
                return "count", count
            case KnockedOut(seat, by):
                return "out", seat, by
            case RoundEnded(winner):
                return "end", winner
        return None

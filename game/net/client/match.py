"""A match on a client: its own board is played here and now, and the rest is as the server says."""

from collections.abc import Callable, Iterator

from game.board.recording import Recording
from game.components.board import Outcome
from game.components.events import Locked, Sending
from game.components.match import RoundBegan
from game.match.clock import Clock
from game.match.players import PERSON, Player, named_person
from game.match.runner import Events, Runner
from game.modding.mod import LoadedMod
from game.net.client.follower import Follower
from game.net.client.reading import Reader
from game.net.protocol import Began, Ended, Keys, Look, Packet, Refused, Update
from game.net.stretches import stretch_of
from game.rules.handling import Handling
from game.rules.timing import TICKS_PER_SECOND
from game.storage.packing import MAX_UNPACKED_BYTES
from game.storage.replays import Replay

SEND_TICKS, IDLE_SEND_TICKS = 3, 6
LAG_TICKS, MOST_CATCH_UP_TICKS = 4, 120
ANSWER_TICKS = 10 * TICKS_PER_SECOND  # after which a mod's question is answered for the player
MOST_WAITING = 500_000  # entries of a journal that has not been played yet


class OnlineMatch:
    """Its methods raise Refused or ModError."""

    def __init__(
        self,
        began: Began,
        mods: tuple[LoadedMod, ...],
        player: Player,
        send: Callable[[Packet], None],
    ) -> None:
        """The `player` takes the first seat, unless this client only watches."""
        self.began, self._send, self._reader = began, send, Reader(began, mods)
        self.seats = [began.seats[true_seat] for true_seat in self._reader.true_seats]
        self.player = None if began.seat is None else player
        players: list[Player] = [Follower() for _ in self.seats]
        players[0] = self.player or players[0]
        rules, start = self._reader.rules, self._reader.start
        self.runner = Runner(rules, players, start, began.seed, follows=self._reader.true_seats)
        self.ended: Ended | None = None
        self.winners: list[int] = []
        self._rounds: list[list[Recording]] | None = None  # the server's
        self.looks_at = 0
        """The board of a crowd that is shown large."""
        self.handling: Handling | None = None
        """The player's own, which may change at any time."""
        self._in_force: object = None  # a board, and the handling that it has been given
        self._clock, self._replay = Clock(), bytearray()
        self._sent_ticks = self._paused_ticks = self._asked_ticks = 0
        if rules.kind == "royale" and not self.player:
            self.look_at(0)

    def look_at(self, seat: int) -> None:
        self.looks_at = seat
        self._send(Look(at=self._reader.true_seats[seat]))

    # What the server says

    def hear(self, update: Update) -> Events:
        events = self.runner.tell(self._reader.report(update))
        if RoundBegan() in events.match:
            self._sent_ticks = self._paused_ticks = 0
        for true_seat, stretch in update.boards.items():
            follower = self.runner.players[self._reader.seat(true_seat)]
            if not isinstance(follower, Follower) or follower.feed.waiting > MOST_WAITING:
                raise Refused(detail="boards")
            follower.feed.add(stretch)
        return events

    def add_to_replay(self, data: bytes) -> None:
        self._replay += data
        if len(self._replay) > MAX_UNPACKED_BYTES:
            raise Refused(detail="replay")

    def end(self, ended: Ended) -> None:
        if not ended.reason and len(ended.figures) != len(self.seats):
            raise Refused(detail="figures")
        self.winners = [self._reader.seat(true_seat) for true_seat in ended.winners]
        self._rounds = self._reader.rounds(bytes(self._replay)) if self._replay else None
        self.ended, self._replay = ended, bytearray()

    def replay(self) -> Replay:
        """The server's, with our own board first. Without that, what was seen here."""
        rounds = self._rounds or self.runner.recordings()
        names = [seat.name if seat.is_bot else named_person(seat.name) for seat in self.seats]
        marks = ["bot"] if self.player and self.player.name != PERSON else []
        return Replay(self.began.ruleset, self.began.mode, rounds, marks, names)

    # Time

    @property
    def is_playing(self) -> bool:
        """Whether the player's own board is running."""
        runner = self.runner
        is_out = runner.boards[0].sim.one(Outcome).result or 0 not in runner.playing
        return bool(self.player and not (self.ended or is_out)) and runner.round.stage == "playing"

    def advance(self, seconds: float = 0) -> Iterator[Events]:
        """Run the ticks that are due, and the next one early if a key is waiting for it."""
        for _ in range(self._clock.due(seconds)):
            yield self._tick()
        board = self.runner.boards[0]
        if not self.is_playing:
            return
        # After a slow frame or a late start, the board has to catch up with the server's clock.
        lag = self.runner.round.ticks - self._paused_ticks - board.sim.now
        for _ in range(min(lag // LAG_TICKS, MOST_CATCH_UP_TICKS) if seconds else 0):
            yield self._tick()
        if board.pending and self._clock.borrow():
            yield self._tick()

    def _tick(self) -> Events:
        runner, is_playing = self.runner, self.is_playing
        if is_playing:
            self._prepare_own_board()
        events = Events() if self.ended else runner.tick()
        for seat, follower in enumerate(runner.players):
            # One that is out, or whose round has ended, is still shown its last few ticks.
            if (
                seat not in events.boards
                and isinstance(follower, Follower)
                and follower.feed.backlog
            ):
                events.boards[seat] = follower.step()
        if is_playing:
            self._send_own_keys(events.boards.get(0, []))
        return events

    def _prepare_own_board(self) -> None:
        board = self.runner.boards[0]
        if self.handling and self._in_force != (board, self.handling):
            self._in_force = board, self.handling
            board.retune([self.handling.model_copy(update=self._reader.fixed)])
        if board.sim.mods and board.sim.asking:
            self._paused_ticks += 1
            self._asked_ticks += 1
            if self._asked_ticks > ANSWER_TICKS:
                board.choose(0)
        else:
            self._asked_ticks = 0

    def _send_own_keys(self, events: list[object]) -> None:
        sim, recording = self.runner.boards[0].sim, self.runner.boards[0].recording
        unsent = recording.ticks - self._sent_ticks
        is_urgent = sim.over or sim.asking or not {Locked, Sending}.isdisjoint(map(type, events))
        has_inputs = next(reversed(recording.journal), 0) > self._sent_ticks
        if unsent >= (1 if is_urgent else SEND_TICKS if has_inputs else IDLE_SEND_TICKS):
            stretch = stretch_of(recording, self._sent_ticks, unsent)
            self._sent_ticks, round_ = stretch.to, self.runner.round.number
            self._send(Keys.model_construct(match=self.began.match, round=round_, **vars(stretch)))

"""A room: who is in it, what its host has picked, and when its matches begin and end."""

import hmac
import logging
from collections.abc import Callable
from concurrent.futures import Executor
from itertools import count

from game.config.problems import BadInput
from game.features.online import limits, protocol
from game.features.online.protocol import (
    Hello,
    MemberEntry,
    Picks,
    Reason,
    Refused,
    RoomNotice,
    encoded,
    plain,
)
from game.features.online.server.games import Games
from game.features.online.server.member import Member
from game.features.online.server.pace import Pace
from game.features.online.server.referee import Referee
from game.modding.errors import ModError
from game.rules.timing import TICKS_PER_SECOND

BYTES_A_MESSAGE = 1000  # A longer message counts as several.
FOLLOW_MESSAGES = 300  # A "follow" request counts as this many messages.

log = logging.getLogger("quadfall")


class Room:
    def __init__(
        self,
        name: str,
        password: str,
        games: Games,
        worker: Executor | None,
        has_room: Callable[[int, int], bool],
        pace: Pace,
    ) -> None:
        """`has_room` says whether the server can take this many more boards, and bots."""
        self.name = name
        self.members: list[Member] = []
        self.referee: Referee | None = None
        self.pace = pace
        self._password = password
        self._games = games
        self._worker = worker
        self._has_room = has_room
        self._picks = games.first_picks
        # The picks that were last checked, and why they cannot be played ("" if they can).
        self._obstacle: tuple[Picks, str] = self._picks, ""
        self._host = 0
        self._numbers = count(1)
        self._seconds = 0.0
        self._guesses = limits.Allowance(1, 10)
        self._starts = limits.Allowance(0.5, 3)
        self._told: object = None

    # Coming and going

    def admit(self, hello: Hello) -> Member:
        """Add a member to the room. Raises Refused if the password fails or the room is full."""
        if self._password:
            self._check(hello.password)
        if len(self.members) >= limits.MEMBERS:
            self._make_a_place()
        taken = {m.name for m in self.members}
        stem = hello.name[: limits.NAME_LETTERS - 4]
        names = (f"{stem} {number}" if number > 1 else hello.name for number in count(1))
        name = next(name for name in names if name not in taken)
        number = next(self._numbers)
        member = Member(number, name, hello.watch or len(self._players) >= limits.SEATS)
        self.members.append(member)
        self._host = self._host or number
        member.link.send(self._games.menu)
        self._tell_the_state()
        if self.referee:
            self.referee.show_to(member)
        log.info("%r: %r has joined", self.name, name)
        return member

    def _make_a_place(self) -> None:
        """Remove the member who has been away the longest and is not playing in a match.

        Raises Refused if there is no such member.
        """
        seated = self.referee.seats if self.referee else {}
        away = [member for member in self.members if member.is_away and member not in seated]
        if not away:
            raise Refused("full")
        self.remove(max(away, key=lambda member: member.silent_seconds), Refused("connection"))

    def _check(self, password: str) -> None:
        """Check the password.

        After too many wrong passwords, even the right one is refused for a while. Otherwise an
        attacker could go on guessing.
        """
        if not self._guesses.spend(1, self._seconds):
            raise Refused("flood")
        if not hmac.compare_digest(password.encode(), self._password.encode()):
            raise Refused("password")
        self._guesses.spend(-1, self._seconds)

    def remove(self, member: Member, why: Refused) -> None:
        if member not in self.members:
            return
        self.members.remove(member)
        member.hang_up(why)
        cause = f"{why.reason}: {why.detail!r}" if why.detail else why.reason
        log.info("room %r: %r has gone (%s)", self.name, member.name, cause)
        if self.referee:
            if member in self.referee.seats:
                self._tell_all(RoomNotice(reason=why.reason, name=member.name))
            self.referee.drop(member)
            if not self.referee.seats and not self.referee.runner.over:
                self.end_match("left")
            elif not self.referee.has_two_sides:
                self.end_match("no_opponent")
        if member.number == self._host:
            self._host = next((m.number for m in [*self._players, *self.members]), 0)

    @property
    def _players(self) -> list[Member]:
        return [member for member in self.members if not member.watches]

    # Time

    def note_message(self, member: Member, length: int) -> None:
        """Count a message of this length before it is read.

        Raises Refused if the member is sending too much.
        """
        member.silent_seconds = 0
        if not member.messages.spend(1 + length // BYTES_A_MESSAGE, self._seconds):
            raise Refused("flood")

    def receive(self, member: Member, packet: protocol.FromClient) -> None:
        """Act on a member's packet. Raises Refused if the member must be removed."""
        member.link.accept(packet)
        self._obey(member, packet)

    def advance(self, seconds: float) -> None:
        """Run the room for this many more seconds."""
        self._seconds += seconds
        for member in self.members[:]:
            member.silent_seconds += seconds
            member.link.keep_alive(seconds)
            if member.silent_seconds > limits.RESUME_SECONDS or member.link.is_clogged:
                self.remove(member, Refused("connection"))
        if self.referee:
            self._play(self.referee, seconds)
        if self.pace.has_time():
            if self._obstacle[0] != self._picks:
                self._obstacle = self._picks, self._games.obstacle(self._picks)
            if not self.referee:
                self._begin_if_ready()
        self._tell_the_state()

    def _play(self, referee: Referee, seconds: float) -> None:
        ticks = 0
        try:
            for _ in self.pace.ticks(seconds, referee.is_late):
                referee.tick()
                ticks += 1
        except ModError as error:
            log.warning("%r: %s", self.name, error)
            self.end_match("failed", f"{error.name}: {error.reason}")
            return
        # Extra ticks that were run to catch up count as time, so their messages are not a flood.
        self._seconds += max(0, ticks / TICKS_PER_SECOND - seconds)
        referee.report()
        while referee.runner.failures:  # Their match systems have been switched off.
            failure = referee.runner.failures.pop(0)
            log.warning("%r: %s", self.name, failure)
            detail = plain(f"{failure.name}: {failure.reason}", 200)
            self._tell_all(RoomNotice(reason="mod_off", detail=detail))
        for member, fault in referee.faults.items():
            self.remove(member, fault)
        if referee.runner.over:
            self.end_match(None)
        elif referee.is_too_long:
            self.end_match("too_long")
        elif self.pace.is_too_heavy:
            self.end_match("too_heavy")

    def _obey(self, member: Member, packet: protocol.FromClient) -> None:
        """Do what the packet asks.

        Ignore it if it has come too late, or if only the host may send it and this member is not
        the host.
        """
        referee = self.referee
        is_host = member.number == self._host
        match packet:
            case protocol.KeysPlayed() if referee:
                referee.take(member, packet)
            case protocol.LookAt(at=seat) if referee:
                referee.look(member, seat)
            case protocol.Ready() if not referee:
                member.is_ready = packet.ready and packet.mods == self._games.mods_of(self._picks)
            case protocol.Wish(to="leave"):
                raise Refused("left")
            case protocol.Wish(to="aim") if referee:
                referee.aim(member)
            case protocol.Wish(to="follow") if referee:
                if not member.messages.spend(FOLLOW_MESSAGES, self._seconds):
                    raise Refused("flood")
                referee.show_to(member)
            case protocol.Wish(to="abort") if referee and is_host:
                self.end_match("aborted")
            case protocol.Wish(to="play" | "watch") if not (referee and member in referee.seats):
                others = [other for other in self._players if other is not member]
                member.watches = packet.to == "watch" or len(others) >= limits.SEATS
                member.is_ready = False
            case protocol.Pick(picks=picks) if is_host:
                self._pick(member, picks)
            case protocol.Lock(password=password) if is_host:
                self._password = password
            case protocol.Manage(member=number, how=how) if is_host:
                for index, other in [
                    (i, m) for i, m in enumerate(self.members) if m.number == number
                ]:
                    if how == "remove":
                        self.remove(other, Refused("removed"))
                    else:
                        self.members.insert(
                            (index + 1) % len(self.members), self.members.pop(index)
                        )

    def _pick(self, host: Member, picks: Picks) -> None:
        try:
            self._games.check(picks)
        except BadInput as error:
            host.link.send(RoomNotice(reason="failed", detail=plain(str(error), 200)))
            return
        if self._games.mods_of(picks) != self._games.mods_of(self._picks):
            self._unready()
        self._picks = picks

    # Matches

    def _begin_if_ready(self) -> None:
        people = self._players
        picks = self._picks
        size = self._games.team_size(self._picks)
        seats = picks.seats_for(len(people), size)
        # A member whose link is backed up may still be receiving the last match's replay.
        are_ready = all(m.is_ready and not (m.is_away or m.link.is_backed_up) for m in people)
        if not (people and are_ready and max(2, len(people)) <= seats) or self._obstacle[1]:
            return
        if not self._starts.spend(1, self._seconds):
            return
        self._unready()
        if not self._has_room(seats, bots := seats - len(people)):
            self._tell_all(RoomNotice(reason="busy"))
            return
        try:
            settings = self._games.settings(picks)
            number = next(self._numbers)
            has_time = self.pace.has_time
            self.referee = Referee(number, settings, picks, people, bots, self._worker, has_time)
        except (BadInput, ModError) as error:
            self._tell_all(RoomNotice(reason="failed", detail=plain(str(error), 200)))
            return
        self.pace.restart()
        log.info("%r: a match of %d has begun", self.name, seats)
        for member in self.members:
            self.referee.show_to(member)

    def end_match(self, reason: Reason | None, detail: str = "") -> None:
        """End the match, if there is one. With a `reason` it has no result."""
        if referee := self.referee:
            self.referee = None
            ended = referee.finish(reason, plain(detail, 200))
            outcome = reason or f"won by seats {ended.winners}"
            log.info("room %r: the match has ended (%s)", self.name, outcome)

    def _unready(self) -> None:
        for member in self.members:
            member.is_ready = False

    # Telling

    def _tell_the_state(self) -> None:
        seats = self.referee.seats if self.referee else {}
        members = [(m.number, m.name, _state_of(m, is_seated=m in seats)) for m in self.members]
        obstacle = self._obstacle[1] if self._obstacle[0] == self._picks else ""
        state = members, self._host, self._picks, obstacle, bool(self._password), bool(self.referee)
        if state != self._told:
            self._told = state
            room = protocol.RoomState(
                host=self._host,
                members=[MemberEntry(member=m, name=name, state=its) for m, name, its in members],
                picks=self._picks,
                mods=self._games.mods_of(self._picks),
                team_size=self._games.team_size(self._picks),
                locked=bool(self._password),
                running=bool(self.referee),
                obstacle=obstacle,
            )
            text = encoded(room)
            for member in self.members:
                member.link.send_state(text)

    def _tell_all(self, packet: protocol.Packet) -> None:
        text = encoded(packet)
        for member in self.members:
            member.link.send(text)


def _state_of(member: Member, *, is_seated: bool) -> protocol.MemberState:
    if member.is_away:
        return "away"
    if is_seated or member.watches:
        return "playing" if is_seated else "watching"
    return "ready" if member.is_ready else "waiting"

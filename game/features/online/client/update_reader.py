"""Reads what a server says of a match, and believes none of it unchecked.

Here a player's own seat is the first, and their team the first team, as in a match offline.
"""

import gzip
import io
import zlib
from collections.abc import Mapping, Sequence
from typing import NoReturn

from game.components import match as on
from game.components.inputs import Message
from game.components.match import MatchRules, Reported, Round, Sketch, Standing, Target
from game.config.settings import BoardSettings
from game.engine.board.recording import Recording
from game.engine.storage.gzip_lines import MAX_UNPACKED_BYTES
from game.engine.storage.recording_json import (
    StoredBoard,
    load_board,
    load_input,
    load_mod_settings,
)
from game.engine.storage.replays import StoredReplay
from game.features.online.protocol import Began, Event, Refused, RoundState, Update
from game.modding.mod import LoadedMod
from game.rules.goal import Goal
from game.rules.handling import Handling


class UpdateReader:
    """Converts the server's messages for this client. Any method may raise Refused."""

    def __init__(self, began: Began, mods: tuple[LoadedMod, ...]) -> None:
        count = len(began.seats)
        own = began.seat or 0
        start = began.start
        fits = {
            "versus": count == 2,
            "teams": count in on.TEAM_MATCH_SEATS,
            "royale": True,
            "solo": False,
        }
        if not (fits[began.kind] and own < count and start.rules):
            raise Refused(detail="began")
        size = count // 2 if MatchRules(began.kind).has_teams else 1
        self.rules = MatchRules(began.kind, began.rounds, True, team_size=size, online=True)
        self.true_seats = [
            (own // size + seat // size) * size % count + (own + seat) % size
            for seat in range(count)
        ]
        """The server's number for each seat."""
        self._seats = {true: seat for seat, true in enumerate(self.true_seats)}
        try:
            (goal := start.goal or Goal()).check(start.rules)
            self.fixed = Handling.model_validate(began.fixed).model_dump(exclude_unset=True)
            handling = start.handling or Handling()
            own_settings = load_mod_settings(start, mods)
        except ValueError:
            raise Refused(detail="start") from None
        if len(own_settings) != sum(bool(mod.settings) for mod in mods):
            raise Refused(detail="start")
        self.start = BoardSettings(start.rules, goal, handling, mods, own_settings)
        self._round = RoundState(stage="countdown")

    def seat(self, true_seat: int) -> int:
        if true_seat not in self._seats:
            raise Refused(detail="seat")
        return self._seats[true_seat]

    def _seat_or_none(self, true_seat: int | None) -> int | None:
        return None if true_seat is None else self.seat(true_seat)

    def _teams(self, teams: Sequence[int]) -> tuple[int, ...]:
        return tuple(self.rules.team_of(self.seat(team * self.rules.team_size)) for team in teams)

    def report(self, update: Update) -> Reported:
        if update.round and update.round.number < self._round.number:
            raise Refused(detail="round")
        self._round = now = update.round or self._round
        winners = self._teams(now.winners)
        round_ = Round(
            now.number, now.stage, update.ticks, winners=winners, ends_match=now.ends_match
        )
        seats: dict[int, tuple[object, ...]] = {}
        playing = {}
        for true_seat, (
            is_in,
            wins,
            place,
            knockouts,
            attacker,
            target,
            aim,
        ) in update.seats.items():
            standing = Standing(wins, place, knockouts, self._seat_or_none(attacker), not is_in)
            seats[seat := self.seat(true_seat)] = standing, Target(self.seat(target), aim)
            playing[seat] = is_in
        for true_seat, text in update.sketches.items():
            rows = [row[: self.start.rules.width] for row in text.split("/")]
            sketch = Sketch(tuple(rows[-self.start.rules.height :]))
            seat = self.seat(true_seat)
            seats[seat] = *seats.get(seat, ()), sketch
        return Reported(round_, seats, playing, tuple(map(self._event, update.events)))

    def _event(self, event: Event) -> object:
        if event[0] == "attack":
            _, sender, seat, rows, seen = event
            return on.Delivered(self._seat_or_none(sender), self.seat(seat), rows, seen)
        if event[0] == "out":
            return on.KnockedOut(self.seat(event[1]), self._seat_or_none(event[2]))
        if event[0] == "end":
            return on.RoundEnded(self._teams(event[1]))
        if event[1].model_fields_set == {"message"} and event[1].message:
            message = load_input(event[1], self.start.rules, self.start.mods)
            assert isinstance(message, Message)
            return on.Arrived(0, message)
        raise Refused(detail="events")

    def rounds(self, data: bytes) -> list[list[Recording]]:
        """Read the journals from the server's replay.

        Our own rules and mods are used, and not those that the replay names.
        """
        try:
            with gzip.open(io.BytesIO(data)) as file:
                text = file.read(MAX_UNPACKED_BYTES)
            rounds = _Journals.model_validate_json(text).rounds
            return [self._boards(boards) for boards in rounds]
        except (OSError, EOFError, ValueError, zlib.error):
            raise Refused(detail="replay") from None

    def _boards(self, boards: Sequence[StoredBoard]) -> list[Recording]:
        if len(boards) != len(self.true_seats):
            raise ValueError
        return [load_board(boards[seat], self.start, _no_other_mods) for seat in self.true_seats]


def _no_other_mods(digests: Mapping[str, str]) -> NoReturn:
    raise ValueError("a match online keeps the mods that it began with")


class _Journals(StoredReplay, extra="ignore"):
    """A replay whose checksum is ignored."""

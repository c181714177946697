"""The match world: its first entity is the match, and each player has a seat."""

from dataclasses import dataclass, field
from typing import Literal

from game.components.inputs import Message

Kind = Literal["solo", "versus", "teams", "royale"]
Stage = Literal["countdown", "playing", "ended"]
Aim = Literal["random", "attackers", "weakest", "leaders"]

MOST_SEATS = 99
TEAM_MATCH_SEATS = (4, 6, 8)
COUNTDOWN_FROM = 3


# Components of the match's own entity


@dataclass(frozen=True, slots=True)
class MatchRules:
    kind: Kind = "solo"
    rounds_to_win: int = 1
    countdown: bool = False  # whether the first round has one; later rounds always do
    calm_ticks: int = 0
    """After this many ticks, the match sends garbage ("rain") to everyone. With 0 it never does."""
    team_size: int = 1  # seats next to each other; with 1, each seat is a team of its own
    attacks_cross: bool = False  # They cancel each other on their way.
    online: bool = False
    """Online, the boards may be at different ticks, and mods keep no data between games."""

    @property
    def is_solo(self) -> bool:
        return self.kind == "solo"

    @property
    def has_two_sides(self) -> bool:
        """Whether two players or two teams face each other, over one or more rounds."""
        return self.kind in ("versus", "teams")

    @property
    def has_teams(self) -> bool:
        return self.kind == "teams"

    @property
    def is_crowd(self) -> bool:
        """Whether many play, each for themselves. Only one of their boards is shown large."""
        return self.kind == "royale"

    def team_of(self, seat: int) -> int:
        return seat // self.team_size

    def seed_for(self, seed: int, round_number: int, seat: int) -> int:
        """Return a board's seed.

        Opponents get the same blocks. In a crowd they do not, or equal bots would all play alike.
        """
        place = seat if self.is_crowd else seat % self.team_size
        return seed + round_number + 1000 * place


@dataclass(slots=True)
class Round:
    number: int = 0
    stage: Stage = "playing"
    ticks: int = 0  # how many the boards have played
    waited_ticks: int = 0  # in the countdown, or since the end
    count: int = COUNTDOWN_FROM  # the number that the countdown shows
    winners: tuple[int, ...] = ()  # teams; a draw has none
    ends_match: bool = False  # it has ended, and no other will follow


@dataclass(slots=True)
class Attack:
    """Rows of garbage for a seat. Rain has no sender."""

    sender: int | None
    seat: int
    rows: int


class Attacks(list[Attack]):
    """The attacks that will be delivered when the ATTACK phase ends."""


@dataclass(slots=True)
class Winners:
    """The round ends with a tick that leaves any seats here. Their whole teams win it."""

    seats: list[int] = field(default_factory=list)


# Components of each seat's entity


@dataclass(frozen=True, slots=True)
class Seat:
    """A player's place in the match. The scene has one for each board that it shows."""

    number: int
    team: int
    person: bool  # not a bot; in the scene, the board that is being watched counts too


@dataclass(slots=True)
class Stack:
    """How full the seat's board is."""

    height: int = 0  # in rows
    waiting: int = 0  # rows of garbage that are due to rise


@dataclass(frozen=True, slots=True)
class Playing:
    """Not yet knocked out of this round."""


@dataclass(frozen=True, slots=True)
class Gone:
    """Its player has left for good, and is out of every round at once."""


@dataclass(frozen=True, slots=True)
class Sketch:
    """Stands in for a board that is not played here: its rows, top first, as letters."""

    rows: tuple[str, ...]


@dataclass(slots=True)
class Standing:
    wins: int = 0
    place: int = 1  # its final place in this round, set when it is knocked out
    knockouts: int = 0
    last_attacker: int | None = None
    is_out: bool = False  # It has been given its place.


@dataclass(slots=True)
class Target:
    """The seat that gets this one's attacks, and how the next is chosen."""

    seat: int
    aim: str = "random"  # an Aim


@dataclass(slots=True)
class Traffic:
    """Rows of garbage to and from this seat, in this round. They show which attacks crossed."""

    heard: int = 0  # rows that its board has sent
    delivered: int = 0  # rows that have been sent to its board
    settled: int = 0  # of those, the rows that have arrived there, or have been cancelled


# What the runner tells the match. These are plain values, copied from the boards.


@dataclass(frozen=True, slots=True)
class Played:
    """The boards have played a tick."""

    least_ticks: int = 0  # how many ticks the slowest board has played


@dataclass(frozen=True, slots=True)
class Sent:
    seat: int
    rows: int
    taken: int = 0  # how many of the rows delivered to its board had arrived by then


@dataclass(frozen=True, slots=True)
class Posted:
    """A mod on this seat's board has sent something. `to` is as in `tick.send`."""

    seat: int
    to: str | int
    message: Message


@dataclass(frozen=True, slots=True)
class Finished:
    seat: int
    won: bool
    score: int
    ticks: int = 0


@dataclass(frozen=True, slots=True)
class Forfeited:
    seat: int
    reason: str


@dataclass(frozen=True, slots=True)
class Left:
    """A player online has left or been removed. Unlike after a forfeit, the others play on."""

    seat: int


@dataclass(frozen=True, slots=True)
class NextAim:
    """This seat's player asks for the next Aim, which is a way of choosing targets."""

    seat: int


@dataclass(frozen=True, slots=True)
class Jumped:
    """The boards have jumped to this tick of the round, as after an undo."""

    ticks: int


@dataclass(frozen=True, slots=True)
class Resumed:
    """Play is to go on after a pause, with a countdown."""


@dataclass(frozen=True, slots=True)
class WatchedOn:
    """All human players are knocked out, and have chosen to watch the bots finish the round."""


@dataclass(frozen=True, slots=True)
class Replayed:
    """A replay has come to the end of its round, which these teams won."""

    winners: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Reported:
    """What a server says of a match that it judges."""

    round: Round
    seats: dict[int, tuple[object, ...]]  # the components that have changed
    playing: dict[int, bool]
    events: tuple[object, ...]


# What the match tells the runner and the scene


@dataclass(frozen=True, slots=True)
class Delivered:
    """Garbage for a board. Rain has no sender."""

    sender: int | None
    seat: int
    rows: int
    seen: int | None = None  # as in `Incoming`


@dataclass(frozen=True, slots=True)
class Arrived:
    seat: int
    message: Message


@dataclass(frozen=True, slots=True)
class Counted:
    """The countdown has come to this number; 0 is go."""

    count: int


@dataclass(frozen=True, slots=True)
class RoundBegan:
    """Every seat needs a new board."""


@dataclass(frozen=True, slots=True)
class KnockedOut:
    seat: int
    by: int | None


@dataclass(frozen=True, slots=True)
class RoundEnded:
    winners: tuple[int, ...]  # teams

"""The rules of the hill. They run in the match, once for all the boards.

A seat's *strength* is the rows that it has lately cleared, plus the attack that they earned. The
strongest seat is king. The king earns a point each second, and everyone attacks the king.
"""

from dataclasses import dataclass, field

import esper

from game.api import Attacks, Playing, Seat, Stats, Target, Tick, Winners, each

SECOND = 60  # ticks
LOOK_TICKS = 10  # The hill is judged six times a second, which is often enough.
SHELTER_TICKS = 2 * SECOND
MOST_ROWS = 3


@dataclass(frozen=True)
class Settings:
    goal: int = field(default=45, metadata={"min": 1, "title": "Seconds to win", "step": 5})
    memory: int = field(default=15, metadata={"min": 1, "title": "Seconds that strength lasts"})


@dataclass(frozen=True)
class Report:
    """What the match tells a board, whenever any of it changes."""

    is_king: bool = False
    strength: int = 0
    to_beat: int = 0  # the king's strength
    rival_seconds: int = 0  # the longest reign of anybody else


@dataclass(frozen=True)
class Reigned:
    """Tells the king's board that it has held the hill for another second."""


@dataclass
class Hill:
    king: int | None = None
    challenger: int = 0  # the strongest of the other seats
    reign_ticks: int = 0  # since the king last earned a point
    sheltered_until: int = 0  # a tick
    totals: dict[int, list[int]] = field(default_factory=dict)  # by seat, at each recent look
    reports: dict[int, Report] = field(default_factory=dict)  # the last that each seat was sent


class Aim(esper.Processor):
    """Everyone aims at the king, and the king at the challenger."""

    def process(self, tick: Tick) -> None:
        hill = tick.one(Hill)
        if hill.king is not None and tick.now % LOOK_TICKS == 1:
            for _, seat, target in each(Seat, Target):
                target.seat = hill.challenger if seat.number == hill.king else hill.king


class Shelter(esper.Processor):
    """Lets only one small attack at a time reach the king, or a crowd would bury any king."""

    def process(self, tick: Tick) -> None:
        hill = tick.one(Hill)
        for attack in tick.one(Attacks):
            if attack.seat != hill.king or attack.sender is None:
                continue
            if tick.now < hill.sheltered_until:
                attack.rows = 0
            else:
                attack.rows = min(attack.rows, MOST_ROWS)
                hill.sheltered_until = tick.now + SHELTER_TICKS


class Crown(esper.Processor):
    """Crowns the strongest seat, counts its reign, and names the winner."""

    def process(self, tick: Tick) -> None:
        if tick.now % LOOK_TICKS:
            return
        hill = tick.one(Hill)
        playing = {seat.number: stats for _, seat, stats, _ in each(Seat, Stats, Playing)}
        strengths = {number: strength(tick, number, stats) for number, stats in playing.items()}
        choose_king(hill, strengths)
        if hill.king is not None:
            hill.reign_ticks += LOOK_TICKS
            if hill.reign_ticks == SECOND:
                hill.reign_ticks = 0
                tick.send(Reigned(), to=hill.king)
        send_reports(tick, strengths, {number: stats.score for number, stats in playing.items()})
        for number, stats in playing.items():
            if stats.score >= tick.one(Settings).goal:
                tick.one(Winners).seats.append(number)


def strength(tick: Tick, seat: int, stats: Stats) -> int:
    """Note this seat's total of rows and attack, and return how much that has lately grown."""
    totals = tick.one(Hill).totals.setdefault(seat, [0])
    totals.append(stats.lines + stats.attack)
    del totals[: -tick.one(Settings).memory * SECOND // LOOK_TICKS]
    return totals[-1] - totals[0]


def choose_king(hill: Hill, strengths: dict[int, int]) -> None:
    """The king keeps the hill until another seat is stronger, or the king is knocked out."""
    if hill.king not in strengths:
        hill.king = None
    ranking = sorted(strengths, key=lambda seat: -strengths[seat])
    to_beat = 0 if hill.king is None else strengths[hill.king]
    if ranking and strengths[ranking[0]] > to_beat:
        hill.king = ranking[0]
        hill.reign_ticks = 0
    hill.challenger = next((seat for seat in ranking if seat != hill.king), 0)


def send_reports(tick: Tick, strengths: dict[int, int], reigns: dict[int, int]) -> None:
    hill = tick.one(Hill)
    to_beat = 0 if hill.king is None else strengths[hill.king]
    leaders = sorted(reigns, key=lambda seat: -reigns[seat])[:2]
    for seat, own in strengths.items():
        rival_seconds = next((reigns[leader] for leader in leaders if leader != seat), 0)
        report = Report(seat == hill.king, own, to_beat, rival_seconds)
        if report != hill.reports.get(seat):
            hill.reports[seat] = report
            tick.send(report, to=seat)

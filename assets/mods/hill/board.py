"""What each board knows of the hill, and its figures."""

from dataclasses import dataclass, field

import esper

from game.api import Award, Callout, Sound, Stats, Tick

from .rules import Reigned, Report, Settings


@dataclass
class Climber:
    report: Report = field(default_factory=Report)
    crowns: int = 0


class Listen(esper.Processor):
    def process(self, tick: Tick) -> None:
        # The score is the seconds as king, and nothing else.
        tick.one(Award).points = len(tick.events(Reigned))
        for report in tick.events(Report):
            climber = tick.one(Climber)
            if report.is_king and not climber.report.is_king:
                climber.crowns += 1
                tick.emit(Callout("King!"))
                tick.emit(Sound("level"))
            elif climber.report.is_king and not report.is_king:
                tick.emit(Callout("Dethroned", "bad"))
                tick.emit(Sound("knockout", -5))
            climber.report = report


def reign(tick: Tick) -> str:
    return f"{tick.one(Stats).score} / {tick.one(Settings).goal}"


def held(tick: Tick) -> int:
    return tick.one(Stats).score


def strength(tick: Tick) -> str | int:
    """Show a climber's strength out of the strength that would take the hill."""
    report = tick.one(Climber).report
    return report.strength if report.is_king else f"{report.strength} / {report.to_beat + 1}"


def rival(tick: Tick) -> int:
    return tick.one(Climber).report.rival_seconds


def crowns(tick: Tick) -> int:
    return tick.one(Climber).crowns

"""Keeps the words and numbers around each board current. Reads its Stats and Standing."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

import esper

from game.components.board import Hud, Outcome, Stats
from game.components.match import MatchRules, Round, Standing, Target
from game.components.scene import Appearance, Crowd, Figure, Shown
from game.ecs.tick import Tick
from game.ecs.world import components_of, each
from game.language import tr, tr_content
from game.rules.goal import Goal
from game.rules.ruleset import Rules
from game.wording import clock_text, pace_text, word_for

MOST_READOUTS = 4

Parts = dict[type, Any]


class FigureSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        wanted: list[Figure] = []
        for entity, shown, appearance in each(Shown, Appearance):
            has = components_of(entity)
            appearance.progress = has[Goal].progress(
                has[Stats], has[Rules].width, shown.rubble_left
            )
            wanted += of_board(shown.seat, has, tick.one(MatchRules))
            readouts: dict[str, str] = {}
            note = shown.note
            if Standing in has:
                readouts, note = standings(tick, has) or (readouts, note)
                wanted += banner(tick, shown.seat, has)
            wanted += [
                Figure(shown.seat, "name", "", shown.name),
                Figure(shown.seat, "note", "", note),
            ]
            for label, text in list((readouts | has[Hud].readouts).items())[:MOST_READOUTS]:
                wanted.append(
                    Figure(shown.seat, "readout", tr_content(str(label)), tr_content(str(text)))
                )

        for figure, existing in zip_longest(wanted, each(Figure)):
            if existing is None:
                esper.create_entity(figure)
            elif figure is None:
                esper.delete_entity(existing[0], immediate=True)
            elif figure != existing[1]:
                esper.add_component(existing[0], figure)


def of_board(seat: int, has: Parts, match: MatchRules) -> Iterator[Figure]:
    def out_of(reached: int, wanted: int) -> str:
        return f"{reached} / {wanted}" if wanted else str(reached)

    stats, rules, goal = has[Stats], has[Rules], has[Goal]
    ticks_left = goal.ticks_left(stats)
    yield Figure(
        seat, "left", tr("Time"), clock_text(stats.ticks if ticks_left is None else ticks_left)
    )
    yield Figure(seat, "left", tr("Lines"), out_of(stats.lines, goal.goal_rows))
    if rules.last_level > rules.first_level:
        yield Figure(seat, "left", tr("Level"), out_of(stats.level, goal.goal_level))
    if match.kind == "solo":
        yield Figure(seat, "main", tr("Score"), f"{stats.score:,}")
    else:
        yield Figure(seat, "main", tr("Attack"), str(stats.attack))
    yield Figure(seat, "pace", tr("Blocks / s"), pace_text(stats.blocks, stats.ticks))
    if stats.grade:
        yield Figure(seat, "grade", tr("Grade"), stats.grade)


def standings(tick: Tick, has: Parts) -> tuple[dict[str, str], str] | None:
    """A match's readouts, and its line under the main figure."""
    match, standing = tick.one(MatchRules), has[Standing]
    if match.kind in ("versus", "teams"):
        return {tr("Rounds"): f"{standing.wins} / {match.rounds_to_win}"}, ""
    if match.kind == "royale":
        readouts = {tr("K.O."): str(standing.knockouts), tr("Target"): word_for(has[Target].aim)}
        return readouts, tr("{count} left", count=tick.one(Crowd).playing)
    return None


def banner(tick: Tick, seat: int, has: Parts) -> Iterator[Figure]:
    round_ = tick.one(Round)
    if round_.stage == "countdown":
        yield Figure(seat, "count", "", str(round_.count))
    elif round_.stage == "ended":
        yield Figure(seat, "verdict", "", verdict(tick, seat, has))
    elif has[Outcome].result:  # Its team plays on.
        yield Figure(seat, "verdict", "", tr("K.O."))


def verdict(tick: Tick, seat: int, has: Parts) -> str:
    rules, winner = tick.one(MatchRules), tick.one(Round).winner
    kind, team = rules.kind, rules.team_of(seat)
    if kind == "royale":
        return tr("#{place} of {count}", place=has[Standing].place, count=tick.one(Crowd).seats)
    if kind != "solo":
        return tr("Draw") if winner is None else tr("Winner") if winner == team else tr("K.O.")
    if has[Outcome].reason == "time":
        return tr("Time's up")
    return tr("Game over") if has[Outcome].result == "lost" else tr("Finished")

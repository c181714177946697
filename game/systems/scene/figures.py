"""Keeps the words and numbers around each board current. Reads its Facts, Hud and Outcome."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import esper

from game.components.board import Hud, Outcome
from game.components.match import MatchRules, Round
from game.components.scene import Appearance, Figure, Shown
from game.ecs.tick import Tick
from game.ecs.world import ROOT, components_of, each
from game.figures import Facts, readings
from game.language import tr, tr_content

MOST_READOUTS = 4
SPOTS: dict[str, Any] = {"time": "clock", "clock": "clock", "pace": "pace"}


class FigureSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        wanted: list[Figure] = []
        for entity, shown, appearance, facts in each(Shown, Appearance, Facts):
            has = components_of(entity)
            appearance.progress = facts.goal.progress(facts.stats, facts.rubble_rows)
            wanted += listed(shown, facts)
            for label, text in list(has[Hud].readouts.items())[:MOST_READOUTS]:
                wanted.append(
                    Figure(shown.seat, "readout", tr_content(str(label)), tr_content(str(text)))
                )
            if Round in components_of(ROOT):
                wanted += banner(tick, shown.seat, facts, has[Outcome])

        for figure, existing in zip_longest(wanted, each(Figure)):
            if existing is None:
                esper.create_entity(figure)
            elif figure is None:
                esper.delete_entity(existing[0], immediate=True)
            elif figure != existing[1]:
                esper.add_component(existing[0], figure)


def listed(shown: Shown, facts: Facts) -> Iterator[Figure]:
    facts = replace(facts, best_ticks=shown.best_ticks) if shown.best_ticks else facts
    for index, (name, label, text, rows) in enumerate(readings(shown.figures, facts)):
        spot: Any = "table" if rows else SPOTS.get(name, "small") if index else "main"
        is_alarming = name == "attackers" and text != "0"
        yield Figure(shown.seat, spot, label, text, rows, "bad" if is_alarming else "text")


def banner(tick: Tick, seat: int, facts: Facts, outcome: Outcome) -> Iterator[Figure]:
    round_ = tick.one(Round)
    if round_.stage == "countdown":
        yield Figure(seat, "count", "", str(round_.count))
    elif round_.stage == "ended":
        has_won = round_.winner == tick.one(MatchRules).team_of(seat)
        text = verdict(tick, has_won, facts, outcome)
        yield Figure(seat, "verdict", "", text, colour="accent" if has_won else "bad")
    elif outcome.result:  # Its team plays on.
        yield Figure(seat, "verdict", "", tr("K.O."), colour="bad")


def verdict(tick: Tick, has_won: bool, facts: Facts, outcome: Outcome) -> str:
    if facts.rivals and not has_won:
        return tr("#{place} of {count}", place=facts.rivals.place, count=facts.rivals.seats)
    if tick.one(MatchRules).kind != "solo":
        is_draw = tick.one(Round).winner is None
        return tr("Draw") if is_draw else tr("Winner") if has_won else tr("K.O.")
    if outcome.reason == "time":
        return tr("Time's up")
    return tr("Game over") if outcome.result == "lost" else tr("Finished")

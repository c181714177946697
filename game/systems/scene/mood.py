"""Eases the backdrop's mood towards the first board. Reads its Facts and Streaks; writes Mood."""

import esper

from game.components.board import Outcome, Streaks
from game.components.match import Stack
from game.components.scene import Life, Mood, Sweep, Time
from game.ecs.tick import Tick
from game.ecs.world import components_of, each
from game.wording.figures import Facts

LEVEL_SECONDS = 3
EASE_SECONDS = 0.8
PULSE_SECONDS = 0.5
LEVELS = 14  # from the first mood to the last, unless the levels are counted in hundreds
CALM_HEIGHT, DIRE_HEIGHT = 0.6, 0.85  # of the board


class MoodSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        entity, facts = each(Facts)[0]
        has = components_of(entity)
        mood = tick.one(Mood)
        now = tick.one(Time).seconds
        # On the first frame the mood jumps to its target. After that it moves there gradually.
        passed = LEVEL_SECONDS if mood.seconds is None else now - mood.seconds
        mood.seconds = now

        def eased(value: float, wanted: float, seconds: float) -> float:
            step = passed / seconds
            return value + max(-step, min(max(0, min(wanted, 1)) - value, step))

        streaks = has[Streaks]
        height = has[Stack].height / facts.rules.height
        danger = (height - CALM_HEIGHT) / (DIRE_HEIGHT - CALM_HEIGHT)
        danger = {"won": 0, "lost": 1}.get(has[Outcome].result, danger)
        energy = (max(0, streaks.combo - 1) + streaks.back_to_back) / 5
        mood.level = eased(mood.level, level_of(facts), LEVEL_SECONDS)
        mood.energy = eased(mood.energy, energy, EASE_SECONDS)
        mood.danger = eased(mood.danger, danger, EASE_SECONDS)
        pulses = [
            min(1, len(sweep.rows) / 4) * (1 - life.age / PULSE_SECONDS)
            for _, sweep, life in each(Sweep, Life)
        ]
        mood.pulse = max([0, *pulses])


def level_of(facts: Facts) -> float:
    """Return how far the game has come, from 0 to 1.

    In a crowd, that is the share of players who are out. Otherwise it follows the level or, if that
    never changes, the way to the goal.
    """
    rules = facts.rules
    rivals = facts.rivals
    if rivals:
        return 1 - rivals.playing / rivals.seats
    if rules.level_up == "never":
        return 0.6 * (facts.goal.progress(facts.stats, facts.rubble_rows) or 0)
    span = rules.last_level - rules.first_level
    span = span if rules.level_up == "counter" else min(span, LEVELS)
    return (facts.stats.level - rules.first_level) / max(span, 1)

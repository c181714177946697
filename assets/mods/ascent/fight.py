"""Clears hurt the boss, and every few blocks it strikes back."""

import math

import esper

from game.api import (
    Award,
    Burst,
    Callout,
    Clearing,
    Garbage,
    GarbageRose,
    LinesCleared,
    Locked,
    Outcome,
    Position,
    Settled,
    Sound,
    Speed,
    Stats,
    Tick,
    each,
    tr,
)

from .bosses import BOSSES, Boss, boss_of, strike
from .deck import DECK, Upgrade
from .run import Best, Run


def patience(run: Run) -> int:
    return boss_of(run).patience + (4 if "Hourglass" in run.cards else 0)


class ApplyRules(esper.Processor):
    """Gives the board the rules of its cards, with those of the boss over them."""

    def process(self, tick: Tick) -> None:
        run = tick.one(Run)
        sources: list[Upgrade | Boss] = [*(DECK[title] for title in run.cards), boss_of(run)]
        wanted = {key: value for source in sources for key, value in source.rules.items()}
        if wanted != run.rules:
            # None gives a rule back to the ruleset, as when a boss has fallen.
            tick.retune(**dict.fromkeys(run.rules) | wanted)
            run.rules = wanted
        tick.one(Speed).percent = 100 * math.prod(s.speed for s in sources) // 100 ** len(sources)


class Fight(esper.Processor):
    def process(self, tick: Tick) -> None:
        run = tick.one(Run)
        award = tick.one(Award)
        run.blocks += len(tick.events(Locked))
        for cleared in tick.events(LinesCleared):
            rows = len(cleared.rows)
            is_spin = any(lock.spin != "none" for lock in tick.events(Locked))
            if boss_of(run).name == "Golem" and rows < 3 and not is_spin:
                run.damage += 1
                tick.emit(Callout("A scratch", "muted"))
                continue
            hit(tick, rows + award.attack + (6 if rows >= 4 and "Hammer" in run.cards else 0))
            if "Frost" in run.cards and (rows >= 4 or is_spin):
                run.blocks = 0
        award.points += award.points * run.cards.count("Lucky coin") // 2


def hit(tick: Tick, strength: int) -> None:
    run = tick.one(Run)
    damage = strength * (100 + sum(DECK[title].percent for title in run.cards)) // 100
    run.damage += damage
    run.hardest_hit = max(run.hardest_hit, damage)
    run.hurt_until = tick.now + 14
    tick.emit(Callout(tr("Hit for {count}", count=damage), "bad"))


class Aftermath(esper.Processor):
    """Runs last in the tick: the boss falls or strikes, and the run may end."""

    def process(self, tick: Tick) -> None:
        run = tick.one(Run)
        outcome = tick.one(Outcome)
        for rose in tick.events(GarbageRose) if "Thorns" in run.cards else ():
            hit(tick, 4 * rose.rows)
        if outcome.result == "lost" and "Phoenix" in run.cards and not run.has_risen:
            rise_again(tick)
        if run.damage >= boss_of(run).health and not outcome.result:
            climb(tick)
        elif run.blocks >= patience(run) and not each(Clearing):
            run.blocks = 0
            strike(tick)
            tick.emit(Sound("boom", -7))
        best = tick.one(Best)
        best.floor, best.score = max((best.floor, best.score), (run.floor, tick.one(Stats).score))


def climb(tick: Tick) -> None:
    run = tick.one(Run)
    run.fight_ticks.append(tick.now - sum(run.fight_ticks))
    tick.one(Stats).score += 1000 * run.floor  # The Award has been paid already.
    tick.emit(Sound("perfect"))
    if run.floor == len(BOSSES):
        tick.one(Outcome).result = "won"
        return
    run.floor += 1
    run.damage = 0
    run.blocks = 0
    run.hurt_until = 0
    run.cursed_until = 0
    if "Torch" in run.cards:
        run.rows_to_burn = 3
    tick.emit(Callout(tr("Floor {number}", number=run.floor), "good"))


def rise_again(tick: Tick) -> None:
    tick.one(Run).has_risen = True
    tick.one(Outcome).result = None
    tick.one(Garbage).waiting.clear()
    cells = each(Settled, Position)
    tick.emit(Burst(tuple((at.x, at.y, "orange") for _, _, at in cells)))
    tick.emit(Callout("Phoenix", "orange"))
    for cell, _, _ in cells:
        esper.delete_entity(cell)

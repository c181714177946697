"""Bosses to fight, and a card to pick every ten rows."""

import esper

from game.api import Award, Mod, Phase, Speed, Tick

from . import bosses, cards
from .run import Best, Run, Settings


class Perks(esper.Processor):
    """The cards that go on working."""

    def process(self, tick: Tick) -> None:
        run = tick.one(Run)
        tick.one(Speed).percent = 300 // (3 + 2 * run.cards.count("feather"))
        tick.one(Award).points += tick.one(Award).points * run.cards.count("coin") // 2


def setup(mod: Mod) -> None:
    mod.settings(Settings)
    mod.state(Run)
    mod.saved(Best)
    mod.system(bosses.Show, Phase.SPAWN)
    mod.system(cards.Take, Phase.MARK)
    mod.system(bosses.Fight, Phase.SCORE)
    mod.system(Perks, Phase.SCORE)
    mod.system(cards.Offer, Phase.JUDGE)

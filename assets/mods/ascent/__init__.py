"""Ten bosses to fight, and a card to pick every ten rows."""

from game.api import Mod, Phase

from . import bosses, cards, display, fight
from .run import Best, Run, Settings


def setup(mod: Mod) -> None:
    mod.settings(Settings)
    mod.state(Run)
    mod.saved(Best)
    mod.system(fight.ApplyRules, Phase.SPAWN)
    mod.system(cards.Perks, Phase.SPAWN)
    mod.system(display.Show, Phase.SPAWN)
    mod.system(bosses.Haunt, Phase.GRAVITY)
    mod.system(cards.Take, Phase.MARK)
    mod.system(fight.Fight, Phase.SCORE)
    mod.system(fight.Aftermath, Phase.JUDGE)
    mod.system(cards.Offer, Phase.JUDGE)
    mod.figure("floor", display.floor, title="Floor")
    mod.figure("hardest_hit", display.hardest_hit, title="Hardest hit")
    mod.figure("bosses", display.bosses_met, title="Bosses")
    mod.figure("cards", display.cards_taken, title="Cards")

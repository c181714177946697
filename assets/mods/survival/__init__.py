"""Attacks come at a steady rate, as if from an opponent who cannot be beaten."""

from dataclasses import dataclass, field

import esper

from game.api import Garbage, Mod, Phase, Stats, Tick

TICKS_A_MINUTE = 3600
SIZES = (1, 1, 2, 2, 4, 4, 5)  # the rows of one attack; small clears are the commonest


@dataclass(frozen=True)
class Settings:
    attack: int = field(
        default=20, metadata={"min": 1, "max": 300, "step": 5, "title": "Attack a minute"}
    )


@dataclass
class Attacker:
    charge: int = 0  # rows, times TICKS_A_MINUTE
    size: int = 1  # of the attack that is being charged


class Attack(esper.Processor):
    def process(self, tick: Tick) -> None:
        attacker = tick.one(Attacker)
        attacker.charge += tick.one(Settings).attack
        if attacker.charge >= attacker.size * TICKS_A_MINUTE:
            attacker.charge -= attacker.size * TICKS_A_MINUTE
            tick.one(Garbage).waiting.append(attacker.size)
            attacker.size = tick.random("survival").choice(SIZES)


def seconds_survived(tick: Tick) -> int:
    return tick.one(Stats).ticks // 60


def setup(mod: Mod) -> None:
    mod.settings(Settings)
    mod.state(Attacker)
    mod.system(Attack, Phase.SETTLE)
    mod.figure("survived", seconds_survived, title="Seconds survived")

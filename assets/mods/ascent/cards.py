"""Every ten rows, the player picks one of three cards."""

import contextlib

import esper

from game.api import Ask, Callout, Card, Chosen, Clear, Clearing, Stats, Tick, each

from .run import Run, Settings

CARDS = {
    "sword": Card("Whetstone", "Clears hurt bosses by a third more.", "art/sword.png"),
    "shield": Card("Shield", "Each strike sends one row fewer, down to one.", "art/shield.png"),
    "hourglass": Card("Hourglass", "Bosses wait three more blocks to strike.", "art/hourglass.png"),
    "feather": Card("Feather", "Blocks fall more slowly.", "art/feather.png"),
    "coin": Card("Lucky coin", "Everything scores half as much again.", "art/coin.png"),
    "bomb": Card("Bomb", "The bottom four rows clear at once.", "art/bomb.png"),
    "quiver": Card("Quiver", "The next three blocks are long ones.", "art/quiver.png"),
}


class Offer(esper.Processor):
    def process(self, tick: Tick) -> None:
        run = tick.one(Run)
        earned = tick.one(Stats).lines // tick.one(Settings).rows
        if earned > len(run.cards) and not run.offered and not each(Clearing):
            run.offered = tick.random("ascent").sample(list(CARDS), 3)
            tick.emit(Ask("upgrade", [CARDS[name] for name in run.offered]))


class Take(esper.Processor):
    def process(self, tick: Tick) -> None:
        run = tick.one(Run)
        for chosen in tick.events(Chosen):
            if chosen.name != "upgrade":  # It answers another mod.
                continue
            name, run.offered = run.offered[chosen.index], []
            run.cards.append(name)
            tick.emit(Callout(CARDS[name].title))
            if name == "bomb":
                tick.one(Clear).rows = (0, 1, 2, 3)
            elif name == "quiver":
                with contextlib.suppress(ValueError):  # The ruleset may have no block of that name.
                    for _ in range(3):
                        tick.deal("I")

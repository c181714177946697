"""Every ten rows, the player picks one of three cards."""

import esper

from game.api import (
    Ask,
    Block,
    Callout,
    Chosen,
    Clear,
    Clearing,
    Dealt,
    Hold,
    Shape,
    Spawned,
    Stats,
    Tick,
    each,
)

from .deck import DECK, REPEATABLE, card_of
from .run import Run, Settings


class Offer(esper.Processor):
    def process(self, tick: Tick) -> None:
        run = tick.one(Run)
        earned = tick.one(Stats).lines // tick.one(Settings).rows
        if earned > len(run.cards) and not run.offered and not each(Clearing):
            left = [title for title in DECK if title in REPEATABLE or title not in run.cards]
            run.offered = tick.random("ascent").sample(left, 3)
            tick.emit(Ask("upgrade", [card_of(title) for title in run.offered]))


class Take(esper.Processor):
    def process(self, tick: Tick) -> None:
        run = tick.one(Run)
        for chosen in tick.events(Chosen):
            if chosen.name != "upgrade":  # It answers another mod.
                continue
            title = run.offered[chosen.index]
            run.offered = []
            run.cards.append(title)
            run.card_floors.append(run.floor)
            tick.emit(Callout(title))
            if title == "Bomb":
                run.rows_to_burn = 4
        clear = tick.one(Clear)
        if run.rows_to_burn and not clear.rows and not each(Clearing):
            clear.rows = tuple(range(run.rows_to_burn))
            run.rows_to_burn = 0


class Perks(esper.Processor):
    """The cards that change the blocks."""

    def process(self, tick: Tick) -> None:
        cards = tick.one(Run).cards
        if "Satchel" in cards:
            tick.one(Hold).used = False
        for dealt in tick.events(Dealt) if "Chisel" in cards else ():
            if esper.entity_exists(dealt.block):
                chip(dealt.block)
        is_tenth = tick.events(Spawned) and tick.one(Stats).blocks // 10 > tick.one(Run).arrows
        if is_tenth:
            tick.one(Run).arrows += 1
            if "Quiver" in cards and "I" in tick.rules.blocks:
                tick.deal("I")


def chip(block: int) -> None:
    if esper.component_for_entity(block, Shape).name in ("S", "Z"):
        esper.delete_entity(esper.component_for_entity(block, Block).cells[0])

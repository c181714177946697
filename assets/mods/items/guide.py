"""Shows each item and what it does, on the empty board at the start of a round."""

import esper

from game.api import Anchor, Label, Opacity, Picture, Stack, Stats, Tick, each

from .effects import ITEMS

MEANINGS = {
    "Quake": "shakes their stack",
    "Blind": "hides their stack",
    "Rush": "speeds their blocks",
    "Rescue": "takes your top rows away",
}
SHOWN_BLOCKS = 3


class Guide:
    """On each entity of the guide."""


class Explain(esper.Processor):
    def process(self, tick: Tick) -> None:
        if not each(Guide):
            top = tick.rules.height * 0.85
            heading = Label("Clear a marked cell to use it", size=0.7)
            esper.create_entity(Guide(), Anchor("board", y=top), heading)
            for number, name in enumerate(ITEMS):
                y = top - 2.8 - 2.4 * number
                esper.create_entity(
                    Guide(), Anchor("board", 0.5, y + 0.1, 2), Picture("items.png", number)
                )
                esper.create_entity(
                    Guide(), Anchor("board", 2.8, y + 0.8, 7), Label(name, 0.8, "accent")
                )
                esper.create_entity(
                    Guide(), Anchor("board", 2.8, y, 7), Label(MEANINGS[name], size=0.65)
                )
        is_wanted = tick.one(Stats).blocks < SHOWN_BLOCKS and tick.one(Stack).height < 7
        for entity, _ in each(Guide):
            esper.add_component(entity, Opacity(100 if is_wanted else 0))

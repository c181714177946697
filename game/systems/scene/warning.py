"""Warns when a stack comes near the top. Reads Stack; writes Appearance.warning."""

import esper

from game.components.board import Outcome
from game.components.events import Sound
from game.components.match import Seat, Stack
from game.components.scene import Appearance
from game.ecs.tick import Tick
from game.ecs.world import components_of, each
from game.rules.ruleset import Rules

FROM_HEIGHT = 0.78  # of the board


class WarningSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        for entity, seat, appearance in each(Seat, Appearance):
            has = components_of(entity)
            is_high = has[Stack].height > FROM_HEIGHT * has[Rules].height
            warned = appearance.warning
            appearance.warning = is_high and not has[Outcome].result
            if appearance.warning and seat.person and not warned:
                tick.emit(Sound("warning"))

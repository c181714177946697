"""Runs a mod's system, and tidies up after it before any other system runs."""

import esper

from game.components.block import Falling
from game.ecs.tick import Tick
from game.ecs.world import each, flush_deleted, has_changed, watch_for_change
from game.modding.errors import ModError
from game.modding.mod import LoadedMod
from game.modding.reconciling import reconcile
from game.modding.validating import validate
from game.systems.cells import cells_of


class Guarded(esper.Processor):
    def __init__(self, mod: LoadedMod, system: esper.Processor) -> None:
        self.mod, self.system = mod, system

    def process(self, tick: Tick) -> None:
        """Raises ModError."""
        placed = {entity: cells_of(entity) for entity, _ in each(Falling)}
        watch_for_change()
        try:
            self.system.process(tick)
            flush_deleted()
            validate(tick)
            if has_changed():
                reconcile(tick, placed)
        except (Exception, SystemExit) as error:
            raise ModError(self.mod.name, self.mod.path, error) from error

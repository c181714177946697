"""Draws the board, its cells, the ghost, the coming blocks and mods' drawings. Changes nothing."""

import esper

from game.components.block import Block, Falling, LockTimer
from game.components.board import Board, Hold, Occupancy, Queue
from game.components.cell import Badge, Clearing, Opacity, Settled, Tint
from game.components.common import Colour, Position, Shape
from game.components.drawing import Picture
from game.components.effects import ModEffects
from game.components.sprites import Painting, Sprite, Surface
from game.ecs.tick import Tick
from game.ecs.world import components_of, each
from game.rules.fit import room_below
from game.rules.ruleset import Rules
from game.rules.timing import ticks
from game.toolkit.drawings import anchored, image_of


class RenderSystem(esper.Processor):
    uses_surface = True
    """This tells the window to send it Painting. Other RENDER systems draw with arcade."""

    def process(self, tick: Tick) -> None:
        for painting in tick.events(Painting):
            self.draw(tick, painting.surface)

    def draw(self, tick: Tick, surface: Surface) -> None:
        rules = tick.one(Rules)
        stack = tick.one(Occupancy)
        surface.field(tick.one(Board), tick.one(Colour))
        surface.behind_cells(drawings := anchored())
        frames = [(picture.path, picture.frame) for _, picture, _ in each(Picture, Settled)]
        surface.stack(stack, frames, settled_sprites)
        surface.loose(loose_sprites(tick.one(ModEffects)))
        for _, _, block, timer in each(Falling, Block, LockTimer):
            places = [components_of(cell)[Position] for cell in block.cells]
            cells = tuple((at.x, at.y) for at in places)
            sprites = [sprite(cell, *at) for cell, at in zip(block.cells, cells, strict=True)]
            if rules.ghost:
                surface.ghost(sprites, room_below(stack.rows, cells))
            delay = 0 if rules.lock_delay_ms == "never" else ticks(rules.lock_delay_ms)
            surface.falling(sprites, min(1, timer.ticks / delay) if delay and timer.landed else 0)
        for place, entity in enumerate(tick.one(Queue).blocks[: rules.previews]):
            surface.preview(place, waiting_sprites(entity))
        if (hold := tick.one(Hold)).block:
            surface.held(waiting_sprites(hold.block), hold.used)
        surface.over_cells(drawings)


def sprite(cell: int, x: int, y: int) -> Sprite:
    has = components_of(cell)
    return Sprite(
        x, y, has[Colour], has.get(Tint), has.get(Opacity), has.get(Badge), image_of(cell)
    )


def settled_sprites() -> list[Sprite]:
    cells = each(Settled, Position)
    return [
        sprite(cell, at.x, at.y) for cell, _, at in cells if Clearing not in components_of(cell)
    ]


def loose_sprites(effects: ModEffects) -> list[Sprite]:
    """Return the cells that mods have put on the board with only a Position and a Colour."""
    sprites = []
    for cell, mod in effects.loose.items():
        if mod not in effects.off and esper.entity_exists(cell):
            at = components_of(cell)[Position]
            sprites.append(sprite(cell, at.x, at.y))
    return sprites


def waiting_sprites(block: int) -> list[Sprite]:
    has = components_of(block)
    return [
        sprite(cell, *at) for cell, at in zip(has[Block].cells, has[Shape].states[0], strict=True)
    ]

"""Draws the board, its cells, the ghost, the coming blocks and mods' drawings. Changes nothing."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import esper

from game.components.block import Block, Falling, LockTimer
from game.components.board import Board, Hold, Occupancy, Queue
from game.components.cell import Badge, Clearing, Opacity, Settled, Tint
from game.components.common import Colour, Position, Shape
from game.components.drawing import Anchor, Bar, Label, Picture
from game.components.effects import ModEffects
from game.ecs.tick import Tick
from game.ecs.world import ROOT, components_of, each
from game.rules.fit import room_below
from game.rules.ruleset import Rules
from game.rules.timing import ticks

MOST_DRAWINGS = 500


class Image(NamedTuple):
    """A Picture as it is at this moment, and the mod that has its file."""

    path: str
    frame: int
    frames: int
    mod: str


class Drawing(NamedTuple):
    """An entity with an Anchor."""

    anchor: Anchor
    image: Image | None
    bar: Bar | None
    label: Label | None
    opacity: Opacity | None


class Sprite(NamedTuple):
    """One cell, as it should look."""

    x: int
    y: int
    colour: Colour
    tint: Tint | None
    opacity: Opacity | None
    badge: Badge | None
    image: Image | None


class Surface(Protocol):
    """What the window hands this system. It gathers every sprite into a batch."""

    def field(self, board: Board, colour: Colour) -> None: ...
    def behind_cells(self, drawings: list[Drawing]) -> None: ...

    def over_cells(self, drawings: list[Drawing]) -> None: ...

    def stack(self, index: Occupancy, state: object, sprites: Callable[[], list[Sprite]]) -> None:
        """`sprites` need be called only when the index or the `state` has changed."""

    def ghost(self, sprites: list[Sprite], rows_down: int) -> None: ...
    def falling(self, sprites: list[Sprite], locking: float) -> None:
        """`locking` runs from 0 to 1 with the lock timer."""

    def preview(self, place: int, sprites: list[Sprite]) -> None: ...
    def held(self, sprites: list[Sprite], used: bool) -> None: ...


class Painting(NamedTuple):
    """The event with which the window runs Phase.RENDER. It says what to draw on."""

    surface: Surface


class RenderSystem(esper.Processor):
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


def anchored() -> list[Drawing]:
    """Return what mods have anchored, except for mods that are switched off."""
    drawings = []
    effects = components_of(ROOT)[ModEffects]
    for entity, anchor in each(Anchor)[:MOST_DRAWINGS]:
        has = components_of(entity)
        if effects.owner(Anchor, entity) not in effects.off:
            parts = image_of(entity), has.get(Bar), has.get(Label)
            drawings += [Drawing(anchor, *parts, has.get(Opacity))] if any(parts) else []
    return drawings


def image_of(entity: int) -> Image | None:
    if (picture := components_of(entity).get(Picture)) is None:
        return None
    effects = components_of(ROOT)[ModEffects]
    mod = effects.owner(Picture, entity)
    return (
        None
        if mod in effects.off
        else Image(picture.path, int(picture.frame), int(picture.frames), mod)
    )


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


def waiting_sprites(block: int) -> list[Sprite]:
    has = components_of(block)
    return [
        sprite(cell, *at) for cell, at in zip(has[Block].cells, has[Shape].states[0], strict=True)
    ]

"""Draws the tray, and the picked shape under the pointer. It runs in the scene."""

from dataclasses import dataclass

import esper

from game.api import Anchor, Colour, Opacity, Picture, Pointer, Seat, Tick, each

from .rules import SLOTS, TRAY_ROWS, Tray, aimed
from .shapes import Tile

SMALL = 0.5  # the side of a cell in the tray


@dataclass
class Drawn:
    """What the drawing was last made from."""

    state: object = None


class Part:
    """Marks an entity of the drawing."""


class Draw(esper.Processor):
    def process(self, tick: Tick) -> None:
        trays = {seat.number: tray for _, seat, tray in each(Seat, Tray)}
        hovers = {seat.number: pointer for _, seat, pointer in each(Seat, Pointer)}
        if tick.one(Drawn).state == (trays, hovers):
            return
        tick.one(Drawn).state = trays, hovers
        for entity, _ in each(Part):
            esper.delete_entity(entity, immediate=True)
        for seat, tray in trays.items():
            draw_tray(tick, seat, tray)
            tile = tray.tiles[tray.picked]
            if tile and seat in hovers and hovers[seat].y >= TRAY_ROWS:
                draw_ghost(tick, seat, tray, tile, hovers[seat])


def draw_tray(tick: Tick, seat: int, tray: Tray) -> None:
    width = tick.rules.width / SLOTS
    for slot, tile in enumerate(tray.tiles):
        is_picked = tile is not None and slot == tray.picked
        plate = Picture("slot.png", frame=1 if is_picked else 0)
        esper.create_entity(Part(), Anchor("board", slot * width, 0, width, seat), plate)
        if tile:
            left = (slot + 0.5) * width - tile.width * SMALL / 2
            bottom = (TRAY_ROWS - tile.height * SMALL) / 2
            colour = Colour("garbage" if slot in tray.stuck else tile.colour)
            for x, y in tile.cells:
                anchor = Anchor("board", left + x * SMALL, bottom + y * SMALL, SMALL, seat)
                esper.create_entity(Part(), anchor, colour)


def draw_ghost(tick: Tick, seat: int, tray: Tray, tile: Tile, hover: Pointer) -> None:
    """Draw the shape where a click would put it. If it has no room there, it is small and grey."""
    cells = aimed(tile, hover.x, hover.y, tick.rules.width, tick.rules.height)
    has_room = set(cells).isdisjoint(tray.taken)
    for x, y in cells:
        if has_room:
            parts = Anchor("board", x, y, seat=seat), Colour(tile.colour), Opacity(55)
        else:
            parts = Anchor("board", x + 0.3, y + 0.3, 0.4, seat), Colour("garbage"), Opacity(100)
        esper.create_entity(Part(), *parts)

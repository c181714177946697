"""The rules. The board's lowest three rows are the tray, and the rest is the field."""

from collections import Counter
from dataclasses import dataclass, field

import esper

from game.api import (
    Award,
    Board,
    Callout,
    Clearing,
    Colour,
    Edge,
    Outcome,
    Pointer,
    Position,
    Settled,
    Sound,
    Tick,
    each,
    tr,
)

from .shapes import TILES, Cells, Tile

TRAY_ROWS = 3
SLOTS = 3
STREAK_SHAPES = 3  # A streak ends after this many shapes without a clear.


@dataclass
class Tray:
    tiles: list[Tile | None] = field(default_factory=list)  # A slot that was used holds None.
    picked: int = 0
    is_dragging: bool = False  # The button went down in the tray, and has not come up.
    has_changed: bool = False  # Judge has not yet looked for a move since the last change.
    taken: Cells = ()  # the field's cells, for the display
    stuck: list[int] = field(default_factory=list)  # the slots whose shapes have no room


@dataclass
class Tally:
    shapes: int = 0
    lines: int = 0
    most_lines: int = 0
    streak: int = 0
    best_streak: int = 0
    last_clear: int = 0  # the number of the shape that made it


def aimed(tile: Tile, x: int, y: int, width: int, height: int) -> Cells:
    """Return the tile's cells with its middle at (x, y), or as near as the field allows."""
    left = max(0, min(x - tile.width // 2, width - tile.width))
    bottom = max(TRAY_ROWS, min(y - tile.height // 2, height - tile.height))
    return tile.at(left, bottom)


class Deal(esper.Processor):
    def process(self, tick: Tick) -> None:
        tray = tick.one(Tray)
        if not any(tray.tiles):
            tray.tiles = [tick.random("mosaic").choice(TILES) for _ in range(SLOTS)]
            tray.picked = 0
            tray.has_changed = True


class Place(esper.Processor):
    """A shape is placed by a click on the field, or by dragging it there from the tray."""

    def process(self, tick: Tick) -> None:
        tray = tick.one(Tray)
        board = tick.one(Board)
        if Edge("next_shape", True) in tick.events(Edge):
            pick_next(tray)
        for pointer in tick.events(Pointer):
            is_on_field = 0 <= pointer.x < board.width and TRAY_ROWS <= pointer.y < board.height
            was_dragging = tray.is_dragging
            tray.is_dragging = False
            if pointer.button == "right":
                if pointer.down:
                    pick_next(tray)
            elif is_on_field:
                if pointer.down or was_dragging:
                    place(tick, pointer.x, pointer.y)
            elif pointer.down and tray.tiles[slot := pointer.x * SLOTS // board.width]:
                tray.picked = slot
                tray.is_dragging = True
                tick.emit(Sound("hold"))


def pick_next(tray: Tray) -> None:
    later = [(tray.picked + step) % SLOTS for step in range(1, SLOTS + 1)]
    tray.picked = next((slot for slot in later if tray.tiles[slot]), 0)


def place(tick: Tick, x: int, y: int) -> None:
    tray = tick.one(Tray)
    board = tick.one(Board)
    if (tile := tray.tiles[tray.picked]) is None:
        return
    cells = aimed(tile, x, y, board.width, board.height)
    # `tick.fits` would not yet know of a shape that this system has placed on the same tick.
    if any((at.x, at.y) in cells for _, _, at in each(Settled, Position)):
        tick.emit(Sound("move", -12))
        return
    for cell in cells:
        esper.create_entity(Settled(), Position(*cell), Colour(tile.colour))
    tray.tiles[tray.picked] = None
    tray.has_changed = True
    pick_next(tray)
    tick.one(Tally).shapes += 1
    tick.one(Award).points += len(cells)
    tick.emit(Sound("drop"))
    score_lines(tick, clear_lines(board))


def clear_lines(board: Board) -> int:
    """Mark the cells of each full row and column as Clearing, and return how many are full."""
    cells = [
        (e, at) for e, _, at in each(Settled, Position) if not esper.has_component(e, Clearing)
    ]
    rows = [y for y, count in Counter(at.y for _, at in cells).items() if count == board.width]
    height = board.height - TRAY_ROWS
    columns = [x for x, count in Counter(at.x for _, at in cells).items() if count == height]
    for entity, at in cells:
        if at.y in rows or at.x in columns:
            esper.add_component(entity, Clearing())
    return len(rows) + len(columns)


def score_lines(tick: Tick, lines: int) -> None:
    tally = tick.one(Tally)
    if not lines:
        if tally.shapes - tally.last_clear >= STREAK_SHAPES:
            tally.streak = 0
        return
    tally.lines += lines
    tally.most_lines = max(tally.most_lines, lines)
    tally.streak += 1
    tally.best_streak = max(tally.best_streak, tally.streak)
    tally.last_clear = tally.shapes
    award = tick.one(Award)
    award.lines += lines
    award.points += 10 * lines * lines * tally.streak
    tick.emit(Sound("quad" if lines > 1 else "clear", min(tally.streak - 1, 12)))
    if lines > 1:
        tick.emit(Callout(tr("{count} lines", count=lines)))
    if tally.streak > 1:
        tick.emit(Callout(tr("Streak ×{count}", count=tally.streak), "good"))


class Judge(esper.Processor):
    """Ends the game when none of the offered shapes has room."""

    def process(self, tick: Tick) -> None:
        tray = tick.one(Tray)
        if tray.has_changed and any(tray.tiles) and not each(Clearing):
            tray.has_changed = False
            tray.taken = tuple((at.x, at.y) for _, _, at in each(Settled, Position))
            offered = {slot: tile for slot, tile in enumerate(tray.tiles) if tile}
            tray.stuck = [slot for slot, tile in offered.items() if not has_room(tick, tile)]
            if len(tray.stuck) == len(offered):
                tick.one(Outcome).result = "lost"


def has_room(tick: Tick, tile: Tile) -> bool:
    board = tick.one(Board)
    places = [(x, y) for x in range(board.width) for y in range(TRAY_ROWS, board.height)]
    return any(tick.fits(tile.at(x, y)) for x, y in places)

"""Garbage that comes back as you dig it: for a number of rows, or without end."""

from dataclasses import dataclass, field

import esper

from game.api import (
    Board,
    Clearing,
    Colour,
    GarbageRose,
    LinesCleared,
    Locked,
    Mod,
    Outcome,
    Phase,
    Position,
    Settled,
    Tick,
    each,
)


@dataclass(frozen=True)
class Settings:
    rows: int = field(
        default=0,
        metadata={"min": 0, "title": "Rows to dig", "about": "With 0 the garbage never ends."},
    )
    shown: int = field(default=10, metadata={"min": 1, "max": 16, "title": "Rows at a time"})
    messiness_percent: int = field(
        default=100,
        metadata={
            "min": 0,
            "max": 100,
            "step": 5,
            "title": "Messiness",
            "about": "How often the hole moves from one row to the next.",
        },
    )


@dataclass(frozen=True)
class Dirt:
    """Marks the cells that are to be dug out."""


@dataclass
class Mine:
    risen: int = 0  # rows
    hole: int = -1  # the column of the last row's hole


def rows_of_dirt() -> int:
    going = {cell for cell, _ in each(Clearing)}
    return len({at.y for cell, _, at in each(Dirt, Position) if cell not in going})


def dug(tick: Tick) -> int:
    return tick.one(Mine).risen - rows_of_dirt()


def still_to_dig(tick: Tick) -> int | None:
    rows = tick.one(Settings).rows
    return max(0, rows - dug(tick)) if rows else None


def next_hole(tick: Tick) -> int:
    dice = tick.random("downstack")
    last = tick.one(Mine).hole
    if last >= 0 and dice.randrange(100) >= tick.one(Settings).messiness_percent:
        return last
    return dice.choice([x for x in range(tick.one(Board).width) if x != last])


def top_up(tick: Tick) -> int:
    """Raise as many rows as are missing, and return how many that was."""
    settings = tick.one(Settings)
    mine = tick.one(Mine)
    board = tick.one(Board)
    count = min(settings.shown, board.height - 4) - rows_of_dirt()
    if settings.rows:
        count = min(count, settings.rows - mine.risen)
    if count <= 0:
        return 0
    for cell, _, at in each(Settled, Position):
        esper.add_component(cell, Position(at.x, at.y + count))
    for y in reversed(range(count)):
        mine.hole = next_hole(tick)
        for x in range(board.width):
            if x != mine.hole:
                esper.create_entity(Settled(), Dirt(), Position(x, y), Colour("garbage"))
    mine.risen += count
    return count


class Fill(esper.Processor):
    def process(self, tick: Tick) -> None:
        if not tick.one(Mine).risen:
            top_up(tick)


class Refill(esper.Processor):
    """As with an attack, nothing rises while one clear follows another."""

    def process(self, tick: Tick) -> None:
        if not tick.happened(LinesCleared) and (rows := top_up(tick)):
            tick.emit(GarbageRose(rows))


class Finish(esper.Processor):
    def process(self, tick: Tick) -> None:
        if still_to_dig(tick) == 0:
            tick.one(Outcome).result = "won"


def setup(mod: Mod) -> None:
    mod.settings(Settings)
    mod.state(Mine)
    mod.system(Fill, Phase.SPAWN)
    mod.system(Refill, Phase.SETTLE, when=Locked)
    mod.system(Finish, Phase.JUDGE, when=LinesCleared)
    mod.figure("rows_dug", dug, title="Rows dug")
    mod.figure("rows_to_dig", still_to_dig, title="Rows to dig")

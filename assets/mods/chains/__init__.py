"""Four of a colour pop, and chains attack."""

from dataclasses import dataclass, field

import esper

from game.api import (
    Award,
    Board,
    Callout,
    Clearing,
    Colour,
    Dealt,
    Falling,
    Garbage,
    Hud,
    Locked,
    Mod,
    Phase,
    Picture,
    Position,
    Queue,
    Settled,
    Sound,
    Stats,
    Tick,
    each,
    tr,
)

from .bot import chainer
from .groups import STONE, groups, neighbours, stack

COLOURS = ("red", "green", "blue", "yellow", "purple")  # Each has a face of its own.
MOST_STONE_ROWS = 3  # that fall after one block


@dataclass(frozen=True)
class Settings:
    colours: int = field(default=4, metadata={"min": 2, "max": 5})
    group: int = field(default=4, metadata={"min": 2, "max": 9, "title": "Cells that pop"})


@dataclass
class Chain:
    settling: bool = False  # from a lock until nothing falls or pops any more
    length: int = 0
    longest: int = 0


class Dye(esper.Processor):
    def process(self, tick: Tick) -> None:
        for dealt in tick.events(Dealt):
            for cell in dealt.entities:
                number = tick.random("chains").randrange(tick.one(Settings).colours)
                esper.add_component(cell, Colour(COLOURS[number]))
                esper.add_component(cell, Picture("faces.png", number))


class Settle(esper.Processor):
    """Takes the place of the system that marks full rows."""

    def process(self, tick: Tick) -> None:
        chain = tick.one(Chain)
        tick.one(Hud).readouts["Longest"] = str(chain.longest)
        if tick.events(Locked):
            chain.settling, chain.length = True, 0
        if chain.settling and not each(Falling):
            chain.settling = bool(each(Clearing)) or fall(tick) or pop(tick) or drop_stones(tick)
            tick.one(Queue).wait_ticks = 2 if chain.settling else 0  # The next block waits.


def fall(tick: Tick) -> bool:
    """Lower every loose cell by a row. Says whether there was one."""
    cells, fell = stack(), False
    for x, y in sorted(cells):
        if y and (x, y - 1) not in cells:
            cells[x, y - 1], fell = cells.pop((x, y)), True
            if tick.now % 2:
                esper.add_component(cells[x, y - 1][0], Position(x, y - 1))
    return fell


def pop(tick: Tick) -> bool:
    cells, chain, award = stack(), tick.one(Chain), tick.one(Award)
    popping = {
        at for group in groups(cells) if len(group) >= tick.one(Settings).group for at in group
    }
    if not popping:
        return False
    stones = {near for at in popping for near in neighbours(at, cells) if cells[near][1] == STONE}
    for at in popping | stones:
        esper.add_component(cells[at][0], Clearing())
    chain.length += 1
    chain.longest = max(chain.longest, chain.length)
    award.points += 10 * len(popping) * chain.length**2 * tick.one(Stats).level
    award.attack += chain.length - 1 + len(popping) // 8
    award.lines += 1  # Each pop counts towards the next level.
    tick.emit(Sound("clear", 2 * chain.length - 2))
    if chain.length > 1:
        tick.emit(Callout(tr("Chain ×{length}", length=chain.length)))
    return True


def drop_stones(tick: Tick) -> bool:
    """Waiting garbage falls once after a block that pops nothing."""
    waiting, chain, board = tick.one(Garbage).waiting, tick.one(Chain), tick.one(Board)
    if chain.length or not waiting:
        return False
    rows = min(sum(waiting), MOST_STONE_ROWS)
    waiting[:] = [sum(waiting) - rows]
    for row in range(rows):
        for x in tick.random("stones").sample(range(board.width), board.width - 2):
            at = Position(x, board.height + row)
            esper.create_entity(Settled(), at, Colour(STONE), Picture("faces.png", len(COLOURS)))
    chain.length = -1  # No more stones until the next block.
    tick.emit(Sound("garbage"))
    return True


def setup(mod: Mod) -> None:
    mod.settings(Settings)
    mod.state(Chain)
    mod.system(Dye, Phase.SPAWN)
    mod.replace("mark", Settle)
    mod.bot("chainer", chainer)

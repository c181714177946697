"""What an item does to the board that it reaches."""

from dataclasses import dataclass

import esper

from game.api import (
    Anchor,
    Bar,
    Board,
    Burst,
    Callout,
    Garbage,
    Label,
    Locked,
    Opacity,
    Position,
    Settled,
    Sound,
    Speed,
    Tick,
    each,
)

ITEMS = ("Quake", "Blind", "Rush", "Rescue")  # in the order of their pictures


@dataclass(frozen=True)
class Used:
    """The event that is sent."""

    name: str
    ticks: int


@dataclass
class Curse:
    """On an entity of its own, which also shows the time that is left."""

    name: str
    ticks: int
    left: int


class Suffer(esper.Processor):
    def process(self, tick: Tick) -> None:
        for used in tick.events(Used):
            tick.emit(Callout(used.name, "good" if used.name == "Rescue" else "bad"))
            tick.emit(Sound("level" if used.name == "Rescue" else "boom"))
            if used.name == "Quake":
                quake(tick)
            elif used.name == "Rescue":
                rescue(tick)
            else:
                curse(tick, used)
        for entity, running, bar in each(Curse, Bar):
            running.left -= 1
            bar.percent = 100 * running.left // running.ticks
            if running.name == "Rush":
                tick.one(Speed).percent = 1500 if running.left else 100
            elif not running.left or running.left == running.ticks - 1 or tick.events(Locked):
                for cell, _ in each(Settled):
                    esper.add_component(cell, Opacity(4 if running.left else 100))
            if not running.left:
                esper.delete_entity(entity)


def curse(tick: Tick, used: Used) -> None:
    for entity, running in each(Curse):
        if running.name == used.name:  # It starts again.
            esper.delete_entity(entity, immediate=True)
    board = tick.one(Board)
    place = Anchor("board", 2, board.height - 4 - 2 * (used.name == "Rush"), board.width - 4)
    running = Curse(used.name, used.ticks, left=used.ticks)
    esper.create_entity(running, place, Label(used.name, colour="bad"), Bar(100, "bad"))


def quake(tick: Tick) -> None:
    """Each row slides a step or stays, and what leaves by one wall comes in at the other."""
    board, dice = tick.one(Board), tick.random("quake")
    steps = [dice.randint(-1, 1) for _ in range(5)]
    for cell, _, at in each(Settled, Position):
        esper.add_component(cell, Position((at.x + steps[at.y // 2 % 5]) % board.width, at.y))


def rescue(tick: Tick) -> None:
    """Waiting garbage goes, curses end, and so do the top two rows of the stack."""
    tick.one(Garbage).waiting.clear()
    for _, running in each(Curse):
        running.left = 1
    cells = each(Settled, Position)
    top = max((at.y for _, _, at in cells), default=0)
    going = [(cell, at) for cell, _, at in cells if at.y >= top - 1]
    tick.emit(Burst(tuple((at.x, at.y, "good") for _, at in going)))
    for cell, _ in going:
        esper.delete_entity(cell)

"""Lays out the starting field and cells painted by hand. Reads Goal and Paint; creates cells."""

import esper

from game.components.board import Occupancy
from game.components.cell import Rubble
from game.components.common import Colour, Position
from game.components.inputs import Paint
from game.ecs.tick import Tick
from game.rules.geometry import field_cells
from game.rules.goal import Goal
from game.rules.ruleset import Rules
from game.toolkit.cells import GARBAGE, lift_falling_block, restack, rubble_row, settle


class FieldSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        if tick.now == 0:
            goal = tick.one(Goal)
            for x, y, letter in field_cells(goal.field):
                add_cell(tick, x, y, letter)
            add_garbage(tick, goal.garbage_rows)
        for paint in tick.events(Paint):
            repaint(tick, paint)


def repaint(tick: Tick, paint: Paint) -> None:
    rules = tick.one(Rules)
    stack = tick.one(Occupancy)
    for x, y, letter in paint.cells:
        if 0 <= x < rules.width and 0 <= y < rules.height + rules.hidden_rows:
            if y < len(stack.rows) and x in stack.rows[y]:
                esper.delete_entity(stack.rows[y].pop(x), immediate=True)
            if letter != ".":
                add_cell(tick, x, y, letter)
    restack(stack, stack.rows, lowest=len(stack.rows))
    lift_falling_block(tick)


def add_cell(tick: Tick, x: int, y: int, letter: str) -> None:
    rules = tick.one(Rules)
    cell = esper.create_entity(Position(x, y), GARBAGE, Rubble())
    if letter != "X" and letter in rules.blocks:
        esper.add_component(cell, rules.shapes[letter])
        esper.add_component(cell, Colour(rules.blocks[letter].colour))
    settle(tick.one(Occupancy), cell, x, y)


def add_garbage(tick: Tick, count: int) -> None:
    width = tick.one(Rules).width
    stack = tick.one(Occupancy)
    random = tick.random("quadfall.garbage")
    hole = random.randrange(width)
    rows = []
    for _ in range(count):
        # Neighbouring rows have their holes in different columns, so one drop cannot fill both.
        hole = (hole + random.randrange(1, width)) % width
        rows.append(rubble_row(x for x in range(width) if x != hole))
    restack(stack, rows + stack.rows)

"""Solves a puzzle from its start, or from wherever a player has got to."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import esper

from game.board.simulation import Simulation
from game.bot.finders import grid_for
from game.bot.paths import PathFinder
from game.bot.placements import Placement, actions_for
from game.bot.solver import MOST_PLACEMENTS, Solver
from game.bot.view import View, look, row_columns, rules_from
from game.components.board import Queue, Stats
from game.components.cell import Rubble
from game.components.common import Offsets, Position, Shape
from game.components.puzzle import Puzzle
from game.ecs.world import each
from game.puzzles.schema import Entry
from game.rules.geometry import field_cells
from game.rules.ruleset import Rules
from game.rules.task import Task


@dataclass(frozen=True)
class Situation:
    """Plain values, which can go to another process. The view shows every block that is left."""

    view: View
    task: Task
    rubble: Offsets
    outline: tuple[tuple[int, int, str], ...]
    attack: int = 0


class Step(NamedTuple):
    cells: Offsets
    hold: bool
    actions: list[str]  # to tap, from where the block is


def at_the_start(entry: Entry, rules: Rules) -> Situation:
    cells = tuple((x, y) for x, y, _ in field_cells(entry.field))
    rows = tuple(sum(1 << x for x, at in cells if at == y) for y in range(len(entry.field)))
    first, *rest = (rules.shapes[name] for name in entry.queue)
    view = View(
        rules_json=rules.as_json,
        rows=rows[: max((y for _, y in cells), default=-1) + 1],
        shape=first,
        pose=PathFinder(rules, row_columns(rows), first).start(),
        grounded=False,
        held=None,
        can_hold="hold" in rules.actions,
        previews=tuple(rest),
    )
    return Situation(view, entry.goal, cells, tuple(field_cells(entry.outline)))


def situation_of(sim: Simulation) -> Situation | None:
    """Of a puzzle's board; None between blocks."""
    if (view := look(sim)) is None:
        return None
    queue, puzzle = sim.one(Queue), sim.one(Puzzle)
    shapes = [esper.component_for_entity(block, Shape) for block in queue.blocks]
    shapes += [sim.one(Rules).shapes[name] for name in queue.names]
    view = replace(view, previews=tuple(shapes), grounded=False)
    rubble = tuple((at.x, at.y) for _, _, at in each(Rubble, Position))
    return Situation(view, puzzle.task, rubble, puzzle.outline, sim.one(Stats).attack)


def solve(situation: Situation, most: int = MOST_PLACEMENTS) -> list[Step] | None:
    """One of the shortest solutions, or None if there is none. Raises TooHard."""
    view, steps = situation.view, []
    grid = grid_for(view.rules_json)
    outline = {
        name: grid.bits((x, y) for x, y, its in situation.outline if its == name)
        for _, _, name in situation.outline
    }
    moves = Solver(view, situation.task, most).solve(
        situation.attack, grid.bits(situation.rubble), outline
    )
    for hold, cells, spin in moves or ():
        placement = Placement(tuple(sorted(grid.coordinates(cells))), spin, hold)
        steps.append(Step(placement.cells, hold, actions_for(view, placement)))
        view = _after(view, hold, cells)
    return steps or None


def _after(view: View, hold: bool, cells: int) -> View:
    """Once the queue has run out, any block will do as the one that is swapped for the last."""
    grid, rules, coming = grid_for(view.rules_json), rules_from(view.rules_json), [*view.previews]
    board = grid.cleared(grid.pack(view.rows) | cells)
    rows = tuple(board >> bit & grid.row for bit in range(0, board.bit_length(), grid.stride))
    held, coming = (view.shape, coming[view.held is None :]) if hold else (view.held, coming)
    shape = coming[0] if coming else view.shape
    pose = PathFinder(rules, row_columns(rows), shape).start()
    can_hold = "hold" in rules.actions
    return View(view.rules_json, rows, shape, pose, False, held, can_hold, tuple(coming[1:]))

"""Grades a move by how much worse it was than the best one that its player could have made.

There are two good ways to play: to keep the stack low and clean, and to build for big clears. A
move is judged in both ways, and the smaller loss counts. Making a hole adds to the loss. So does
not building in a game that rewards big clears, but that adds at most SLIP.
"""

import math
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Literal

from game.components.inputs import Edge
from game.engine.board.recording import Recording
from game.engine.bot.evaluation import Attacker, Survivor
from game.engine.bot.finders import Move, grid_for, route
from game.engine.bot.key_paths import PathFinder
from game.engine.bot.search import Search, has_only_four_cell_blocks
from game.engine.bot.view import row_columns, rules_from
from game.engine.bot.weights import Weights
from game.features.coach.moves import PlayedMove
from game.features.coach.reasons import outcome_of
from game.rules.tables import entry
from game.rules.timing import ROW

Grade = Literal["best", "good", "slip", "mistake", "blunder"]
NOTICEABLE = 3
SLIP = 12
GRADES: tuple[tuple[float, Grade], ...] = (
    (45, "blunder"),
    (25, "mistake"),
    (SLIP, "slip"),
    (NOTICEABLE, "good"),
)

# These turn each judge's scores into loss, so that a hole that stays costs about 30 with either.
CLEAN_UNIT, BUILDING_UNIT = 0.33, 5.5
FOR_A_HOLE = 18
NODES = 600
DEPTH = 4
RIVALS = 3
SLOWEST_TAP_TICKS = 8


@dataclass(frozen=True)
class Aim:
    """Whether a game rewarded big clears, and how quickly its player pressed keys."""

    pays_for_big_clears: bool
    tap_ticks: int


@dataclass(frozen=True)
class Verdict:
    loss: float  # from 0 to 100
    better: Move | None = None

    @property
    def grade(self) -> Grade:
        return next((grade for least, grade in GRADES if self.loss >= least), "best")

    @property
    def is_flawed(self) -> bool:
        return self.grade not in ("best", "good")

    @property
    def accuracy(self) -> float:
        return 100 * math.exp(-self.loss / 25)


def aim_of(recording: Recording, *, is_race: bool, is_match: bool) -> Aim:
    rules = recording.settings.rules
    goal = recording.settings.goal
    table = rules.scoring.rows
    pays = is_match or rules.scoring.formula == "arcade" or entry(table, 4) > 4 * entry(table, 1)
    presses = [
        tick
        for tick, inputs in recording.journal.items()
        for item in inputs
        if type(item) is Edge and item.down
    ]
    gaps = sorted(later - earlier for earlier, later in pairwise(presses)) or [SLOWEST_TAP_TICKS]
    is_for_time = (is_race or goal.goal_dig) and not is_match
    return Aim(pays and not is_for_time, min(gaps[len(gaps) // 4], SLOWEST_TAP_TICKS))


def grade(turn: PlayedMove, aim: Aim) -> Verdict:
    view = turn.view
    rules = rules_from(view.rules_json)
    grid = grid_for(view.rules_json)

    def clean() -> Verdict:
        return _under(Search(view, Survivor(grid), NODES, DEPTH), CLEAN_UNIT, turn, aim)

    def building() -> Verdict:
        spins = aim.pays_for_big_clears and rules.spins != "none"
        search = Search(view, Attacker(grid, Weights()), NODES, DEPTH, spins=spins)
        return _under(search, BUILDING_UNIT, turn, aim)

    if not has_only_four_cell_blocks(rules):
        return clean()
    builds = aim.pays_for_big_clears and not view.grounded
    first, second = (building, clean) if builds else (clean, building)
    if (verdict := first()).grade == "best":
        return verdict
    loss = min(verdict.loss, second().loss)
    # A new hole costs extra, because the search repairs holes more reliably than a person does.
    if outcome_of(view, turn.move[1]).holes > outcome_of(view, 0).holes:
        loss += FOR_A_HOLE
    if builds:
        loss = max(loss, min(verdict.loss, loss + SLIP))
    return Verdict(min(loss, 100), verdict.better)


def _under(search: Search, unit: float, turn: PlayedMove, aim: Aim) -> Verdict:
    """Compare the move that was played with its best rivals, using this search.

    All are searched in the same way. Otherwise the difference in value would be only noise.
    """
    moves = search.first_moves()[: 8 * RIVALS]
    if moves[:1] == [turn.move]:
        return Verdict(0)
    others = (move for move in moves if move[1:] != turn.move[1:])
    rivals = islice((move for move in others if can_be_reached(turn, move, aim.tap_ticks)), RIVALS)
    played = search.value_of(turn.move)
    value, better = max(((search.value_of(move), move) for move in rivals), default=(played, None))
    return Verdict(min(100, unit * (value - played)), better) if value > played else Verdict(0)


def can_be_reached(turn: PlayedMove, move: Move, tap_ticks: int) -> bool:
    """Say whether the move can be made while the block falls, with this many ticks between keys."""
    view = turn.view
    (hold, cells, spin) = move
    decision = route(view, hold, grid_for(view.rules_json).coordinates(cells), spin)
    if decision is None:
        return False
    shape = view.played(hold)
    finder = PathFinder(rules_from(view.rules_json), row_columns(view.rows), shape)
    pose = finder.start()
    progress = 0
    for step in decision.steps:
        rows, progress = divmod(
            progress + (0 if step in ("drop", "down") else turn.speed * tap_ticks), ROW
        )
        (state, x, y) = pose
        floor = finder.dropped(pose)[2]
        if y - rows < floor and finder.rules.lock_delay_ms == 0:
            return False
        pose = finder.after((state, x, max(y - rows, floor)), step)[0]
    return finder.cells(finder.dropped(pose)) == decision.cells

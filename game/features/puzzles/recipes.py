"""Makes puzzles at random. A recipe gives a candidate, and the solver says whether it is sound."""

from collections.abc import Callable, MutableSequence, Sequence
from typing import Any, Protocol, TypeVar

from game.config.descriptions import written
from game.config.library import Library
from game.config.resolver import resolve_strictly
from game.config.settings import Request
from game.engine.bot.finders import finder_for, grid_for
from game.engine.bot.solver import Solver, TooHard
from game.engine.storage.puzzle_files import STILL
from game.engine.storage.puzzle_schema import PuzzleEntry
from game.features.puzzles.solutions import at_the_start
from game.rules.task import Task

T = TypeVar("T")
Rows = tuple[str, ...]  # top row first
Candidate = tuple[Rows, list[str], Task]

# The slot of a T-spin, by the rows that it clears. Each row goes on sideways as it ends.
SLOTS = {
    1: ["XX...", "X....", "XX.XX"],
    2: ["XX...", "X...X", "XX.XX"],
    3: ["XX...", "X....", "X.XXX", "X..XX", "X.XXX"],
}
MIRRORED = str.maketrans("SZJL", "ZSLJ")


class Dice(Protocol):
    def random(self) -> float: ...
    def randrange(self, stop: int, /) -> int: ...
    def choice(self, items: Sequence[T], /) -> T: ...
    def sample(self, items: Sequence[T], count: int, /) -> list[T]: ...
    def shuffle(self, items: MutableSequence[Any], /) -> None: ...


class Recipes:
    """Each recipe takes a size, in rows or columns, and the number of blocks."""

    def __init__(self, dice: Dice) -> None:
        request = Request("guideline", "endless", rules=STILL)
        self._rules = resolve_strictly(request, Library(bundled_only=True)).board.rules
        self._grid = grid_for(self._rules.as_json)
        self._names = sorted(self._rules.blocks)
        self._width = self._rules.width
        self._dice = dice

    def sound_puzzle(
        self, recipe: str, size: int, blocks: int, most_placements: int
    ) -> tuple[int, PuzzleEntry]:
        """Return a puzzle that needs all of its blocks, after the placements that solving took."""
        make: Callable[[int, int], Candidate] = getattr(self, recipe)
        while True:
            field, queue, goal = make(size, blocks)
            if blocks > 2 and len(queue) > 1 and self._dice.random() < 0.6:  # It then needs hold.
                queue.insert(self._dice.randrange(len(queue) - 1), queue.pop())
            entry = PuzzleEntry(field=field, queue=tuple(queue), goal=goal)
            is_whole = len(queue) == blocks and field and all("." in row for row in field)
            if is_whole and (work := self._work_of(entry, most_placements)):
                return work, entry

    def spin(self, rows: int, blocks: int) -> Candidate:
        width = self._width
        left = self._dice.randrange(width - 3) - 1
        wall = [(row[0] * 5 + row + row[-1] * 6)[5 - left :][:width] for row in SLOTS[rows]]
        if rows == 1:  # Its upper row is only partly filled, so that it does not clear.
            wall[1] = wall[1][: left + 6] + "X" * (width - left - 6)
        field, names = self._taken_apart(wall, blocks - 1)
        if self._dice.random() < 0.5:
            field = tuple(row[::-1] for row in field)
            names = [name.translate(MIRRORED) for name in names]
        return field, [*names, "T"], Task(rows=rows, spin="full")

    def perfect(self, rows: int, blocks: int) -> Candidate:
        return *self._taken_apart(["X" * self._width] * rows, blocks), Task(perfect=True)

    def dig(self, rows: int, blocks: int) -> Candidate:
        dice = self._dice
        width = self._width
        field = []
        x = dice.randrange(width)
        for _ in range(rows):
            x = x if dice.random() < 0.35 else dice.randrange(width)
            gap = dice.choice([1, 1, 1, 2])
            field.append(("X" * x + "." * gap + "X" * width)[:width])
        return tuple(field), self._each_clearing(field, blocks), Task(dig=True)

    def combo(self, wide: int, blocks: int) -> Candidate:
        dice = self._dice
        spare = self._width - wide
        left = dice.choice([0, spare, dice.randrange(spare)])
        rows = ["." * wide] * (blocks + dice.randrange(2))
        rows.append("".join(dice.sample("X" * (wide - 1) + ".", wide)))
        field = tuple("X" * left + row + "X" * (spare - left) for row in rows)
        return field, self._each_clearing(field, blocks), Task(combo=blocks)

    def _work_of(self, entry: PuzzleEntry, most_placements: int) -> int:
        """Return the placements that the solver tries, or 0 unless it needs every block."""
        view = at_the_start(entry, self._rules).view
        solver = Solver(view, entry.goal, most_placements)
        try:
            moves = solver.solve(rubble=self._grid.pack(view.rows))
        except TooHard:
            return 0
        needs_all = len(moves or ()) == len(entry.queue)
        return most_placements - solver.placements_left if needs_all else 0

    def _taken_apart(self, rows: Sequence[str], count: int) -> tuple[Rows, list[str]]:
        """Return the rows without this many blocks, and the blocks that put them back, in order."""
        board = self._packed(rows)
        names: list[str] = []
        for name in self._dice.sample(self._names, 7) * 2:
            if len(names) == count:
                break
            finder = finder_for(self._rules.as_json, self._rules.shapes[name])
            places = [mask << bit for mask in finder.masks for bit in range(board.bit_length())]
            places = [cells for cells in places if cells & board == cells]
            self._dice.shuffle(places)
            for cells in places:
                rest = board ^ cells
                is_on_top = not self._grid.shadow(rest) & cells
                if is_on_top and (cells, "none") in finder.placements(rest):
                    board = rest
                    names.insert(0, name)
                    break
        return self._drawn(board), names

    def _each_clearing(self, rows: Sequence[str], count: int) -> list[str]:
        """Return blocks that can each clear a row in turn. There may be fewer than `count`."""
        grid = self._grid
        board = self._packed(rows)
        names: list[str] = []
        for name in self._dice.sample(self._names, 7) * 3:
            moves = finder_for(self._rules.as_json, self._rules.shapes[name]).placements(board)
            boards = [board | cells for cells, _ in moves if grid.full_rows(board | cells)]
            if boards and len(names) < count and name not in names[-2:]:
                board = grid.cleared(self._dice.choice(boards))
                names.append(name)
        return names

    def _packed(self, rows: Sequence[str]) -> int:
        bits = [sum(1 << x for x, cell in enumerate(row) if cell == "X") for row in rows]
        return self._grid.pack(bits[::-1])

    def _drawn(self, board: int) -> Rows:
        grid = self._grid
        rows = [board >> bit & grid.row for bit in range(0, board.bit_length(), grid.stride)]
        return tuple("".join(".X"[row >> x & 1] for x in range(self._width)) for row in rows[::-1])


def table_of(entry: PuzzleEntry) -> str:
    """Return a puzzle as it is written in a file."""
    parts = entry.goal.model_dump(exclude_defaults=True)
    goal = ", ".join(f"{key} = {written(value)}" for key, value in parts.items())
    rows = "".join(f'    "{row}",\n' for row in entry.field)
    queue = "".join(entry.queue)
    return f'\n[[puzzle]]\nqueue = "{queue}"\ngoal = {{ {goal} }}\nfield = [\n{rows}]\n'

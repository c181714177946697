"""Generates the bundled puzzles into assets/puzzles/.

    python -m tools.make_puzzles

Each set is a ladder of recipes. A recipe makes candidates, the solver throws out those that have no
solution or a shorter one, and of the rest those are kept that cost it most work.
"""

import random
from functools import partial
from operator import itemgetter

from game.base.paths import ASSETS
from game.config.descriptions import written
from game.config.resolver import resolve_strictly
from game.config.settings import Request
from game.engine.bot.finders import finder_for, grid_for
from game.engine.bot.solver import Solver, TooHard
from game.engine.storage.puzzle_files import STILL
from game.engine.storage.puzzle_schema import PuzzleEntry
from game.features.puzzles.solutions import at_the_start
from game.rules.task import Task

RULES = resolve_strictly(Request("guideline", "endless", rules=STILL)).board.rules
GRID, NAMES, WIDTH = grid_for(RULES.as_json), sorted(RULES.blocks), RULES.width
MOST_PLACEMENTS, CANDIDATES = 25_000, 2
dice = random.Random(18)

# Top row first. A wall of cells, or of nothing, goes on from each end of a row.
SLOTS = {
    1: ["XX...", "X....", "XX.XX"],
    2: ["XX...", "X...X", "XX.XX"],
    3: ["XX...", "X....", "X.XXX", "X..XX", "X.XXX"],
}


def packed(rows):
    return GRID.pack(int(row[::-1].replace("X", "1").replace(".", "0"), 2) for row in rows[::-1])


def drawn(board):
    rows = [board >> bit & GRID.row for bit in range(0, board.bit_length(), GRID.stride)]
    return tuple("".join(".X"[row >> x & 1] for x in range(WIDTH)) for row in reversed(rows))


def taken_apart(board, count):
    """The board without this many blocks, and those blocks in the order that puts them back."""
    names = []
    for name in dice.sample(NAMES, 7) * 2:
        if len(names) == count:
            break
        finder = finder_for(RULES.as_json, RULES.shapes[name])
        places = [mask << bit for mask in finder.masks for bit in range(board.bit_length())]
        places = [cells for cells in places if cells & board == cells]
        dice.shuffle(places)
        for cells in places:
            rest = board ^ cells
            if not GRID.shadow(rest) & cells and (cells, "none") in finder.placements(rest):
                board, names = rest, [name, *names]
                break
    return board, names


def each_clearing(field, count):
    """Blocks that can each clear a row in turn; fewer, if there comes a point where none can."""
    board, names = packed(field), []
    for name in dice.sample(NAMES, 7) * 3:
        moves = finder_for(RULES.as_json, RULES.shapes[name]).placements(board)
        boards = [board | cells for cells, _ in moves if GRID.full_rows(board | cells)]
        if boards and len(names) < count and name not in names[-2:]:
            board, names = dice.choice(boards), [*names, name]
            board = GRID.without(board, GRID.full_rows(board))
    return names


def spin(rows, blocks):
    left = dice.randrange(-1, WIDTH - 4)
    wall = [(row[0] * 5 + row + row[-1] * 6)[5 - left :][:WIDTH] for row in SLOTS[rows]]
    if rows == 1:  # Its upper row is only partly filled, so that it does not clear.
        wall[1] = wall[1][: left + 6] + "X" * (WIDTH - left - 6)
    board, names = taken_apart(packed(wall), blocks - 1)
    field = drawn(board)
    if dice.random() < 0.5:
        field = tuple(row[::-1] for row in field)
        names = [name.translate(str.maketrans("SZJL", "ZSLJ")) for name in names]
    return field, [*names, "T"], Task(rows=rows, spin="full")


def perfect(rows, blocks):
    board, names = taken_apart(packed(["X" * WIDTH] * rows), blocks)
    return drawn(board), names, Task(perfect=True)


def dig(rows, blocks):
    field, x = [], dice.randrange(WIDTH)
    for _ in range(rows):
        x = x if dice.random() < 0.35 else dice.randrange(WIDTH)
        gap = dice.choice([1, 1, 1, 2])
        field.append(("X" * x + "." * gap + "X" * WIDTH)[:WIDTH])
    return tuple(field), each_clearing(field, blocks), Task(dig=True)


def combo(wide, blocks):
    left = dice.choice([0, WIDTH - wide, dice.randrange(WIDTH - wide)])
    rows = ["." * wide] * (blocks + dice.randrange(2)) + [
        "".join(dice.sample("X" * (wide - 1) + ".", wide))
    ]
    field = tuple("X" * left + row + "X" * (WIDTH - wide - left) for row in rows)
    return field, each_clearing(field, blocks), Task(combo=blocks)


def work_of(entry):
    """The placements that the solver tries, if it needs every block; otherwise 0."""
    start = at_the_start(entry, RULES)
    solver = Solver(start.view, entry.goal, MOST_PLACEMENTS)
    try:
        moves = solver.solve(rubble=GRID.pack(start.view.rows))
    except TooHard:
        return 0
    return MOST_PLACEMENTS - solver.placements_left if len(moves or ()) == len(entry.queue) else 0


def chosen(recipe, size, blocks, known):
    found = []
    while len(found) < CANDIDATES:
        field, queue, goal = recipe(size, blocks)
        if blocks > 2 and len(queue) > 1 and dice.random() < 0.6:  # So that hold is needed.
            queue.insert(dice.randrange(len(queue) - 1), queue.pop())
        entry = PuzzleEntry(field=field, queue=tuple(queue), goal=goal)
        is_new = entry.field and entry.field not in known and all("." in row for row in field)
        if len(queue) == blocks and is_new and (work := work_of(entry)):
            found.append((work, entry))
    known.add((entry := max(found, key=itemgetter(0))[1]).field)
    return entry


SETS = {
    "digging": (
        "Digging",
        "Clear away every grey cell",
        dig,
        "1:1 2:1 2:2 2:2 3:2 3:2 3:3 3:3 4:3 4:3 5:3 4:4 5:4 5:4 6:4 6:4",
    ),
    "spins": (
        "T-spins",
        "Build the slot, and spin the T into it",
        spin,
        "2:1 1:1 2:2 1:2 2:2 3:1 2:3 1:3 3:2 2:3 3:2 2:4 3:3 2:4 3:4 3:4",
    ),
    "perfect_clears": (
        "Perfect clears",
        "Leave nothing behind",
        perfect,
        "2:1 2:2 3:2 4:2 2:3 3:3 4:3 4:3 3:4 4:4 4:4 4:5 4:5 5:5 4:6 4:7",
    ),
    "combos": (
        "Combos",
        "Clear a row with every block",
        combo,
        "2:2 3:2 4:2 2:3 3:3 4:3 4:3 3:4 4:4 4:4 3:5 4:5 4:5 4:6 4:6 4:7",
    ),
}


def table_of(entry):
    goal = ", ".join(
        f"{k} = {written(v)}" for k, v in entry.goal.model_dump(exclude_defaults=True).items()
    )
    rows = "".join(f'    "{row}",\n' for row in entry.field)
    return (
        f'\n[[puzzle]]\nqueue = "{"".join(entry.queue)}"\ngoal = {{ {goal} }}\nfield = [\n{rows}]\n'
    )


if __name__ == "__main__":
    (ASSETS / "puzzles").mkdir(exist_ok=True)
    for order, (name, (title, about, recipe, ladder)) in enumerate(SETS.items(), start=1):
        pick = partial(chosen, recipe, known=set())
        entries = [pick(*map(int, rung.split(":"))) for rung in ladder.split()]
        head = f'format = 1\ntitle = "{title}"\ndescription = "{about}"\norder = {order}\n'
        (ASSETS / "puzzles" / f"{name}.toml").write_text(
            head + "".join(map(table_of, entries)), "utf-8"
        )

"""Generates the bundled puzzles into assets/puzzles/.

    python -m tools.make_puzzles

Each set is a ladder of recipes. A recipe makes candidates, the solver throws out those that have no
solution or a shorter one, and of the rest those are kept that cost it most work.
"""

import random
from operator import itemgetter

from game.base.paths import ASSETS
from game.features.puzzles.recipes import Recipes, table_of

MOST_PLACEMENTS = 25_000
CANDIDATES = 2


def chosen(recipes, recipe, rung, known):
    size, blocks = map(int, rung.split(":"))
    found = []
    while len(found) < CANDIDATES:
        work, entry = recipes.sound_puzzle(recipe, size, blocks, MOST_PLACEMENTS)
        if entry.field not in known:
            found.append((work, entry))
    entry = max(found, key=itemgetter(0))[1]
    known.add(entry.field)
    return entry


SETS = {
    "digging": (
        "Digging",
        "Clear away every grey cell",
        "dig",
        "1:1 2:1 2:2 2:2 3:2 3:2 3:3 3:3 4:3 4:3 5:3 4:4 5:4 5:4 6:4 6:4",
    ),
    "spins": (
        "T-spins",
        "Build the slot, and spin the T into it",
        "spin",
        "2:1 1:1 2:2 1:2 2:2 3:1 2:3 1:3 3:2 2:3 3:2 2:4 3:3 2:4 3:4 3:4",
    ),
    "perfect_clears": (
        "Perfect clears",
        "Leave nothing behind",
        "perfect",
        "2:1 2:2 3:2 4:2 2:3 3:3 4:3 4:3 3:4 4:4 4:4 4:5 4:5 5:5 4:6 4:7",
    ),
    "combos": (
        "Combos",
        "Clear a row with every block",
        "combo",
        "2:2 3:2 4:2 2:3 3:3 4:3 4:3 3:4 4:4 4:4 3:5 4:5 4:5 4:6 4:6 4:7",
    ),
}


if __name__ == "__main__":
    recipes = Recipes(random.Random(18))
    for order, (name, (title, about, recipe, ladder)) in enumerate(SETS.items(), start=1):
        known = set()
        entries = [chosen(recipes, recipe, rung, known) for rung in ladder.split()]
        head = f'format = 1\ntitle = "{title}"\ndescription = "{about}"\norder = {order}\n'
        (ASSETS / "puzzles" / f"{name}.toml").write_text(
            head + "".join(map(table_of, entries)), "utf-8"
        )

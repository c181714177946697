"""Capitals that are built of cells."""

_ROWS = {
    "ABCDEFGHI": """
        XXX XX. XXX XX. XXX XXX XXX X.X XXX
        X.X X.X X.. X.X X.. X.. X.. X.X .X.
        XXX XX. X.. X.X XX. XX. X.X XXX .X.
        X.X X.X X.. X.X X.. X.. X.X X.X .X.
        X.X XX. XXX XX. XXX X.. XXX X.X XXX
    """,
    "JKLMNOPQR": """
        ..X X.X X.. X...X X..X XXX XXX XXX XXX
        ..X X.X X.. XX.XX XX.X X.X X.X X.X X.X
        ..X XX. X.. X.X.X X.XX X.X XXX X.X XX.
        X.X X.X X.. X...X X..X X.X X.. X.X X.X
        XXX X.X XXX X...X X..X XXX X.. XXX X.X
        ... ... ... ..... .... ... ... ..X ...
    """,
    "STUVWXYZ-": """
        XXX XXX X.X X.X X...X X.X X.X XXX ..
        X.. .X. X.X X.X X...X X.X X.X ..X ..
        XXX .X. X.X X.X X.X.X .X. XXX .X. XX
        ..X .X. X.X X.X XX.XX X.X .X. X.. ..
        XXX .X. XXX .X. X...X X.X .X. XXX ..
    """,
}
LETTERS = {
    letter: [row.split()[index] for row in rows.strip().splitlines()]
    for letters, rows in _ROWS.items()
    for index, letter in enumerate(letters)
}
HEIGHT = 5


def can_spell(text: str) -> bool:
    return set(text.upper()) <= {*LETTERS, " "}


def spelt(word: str) -> tuple[list[tuple[int, int, int]], int]:
    """Return the cells that spell a word, and the word's width in cells.

    Each cell is its column, its row from the top, and the index of its letter in the word.
    """
    cells = []
    left = 0
    for index, letter in enumerate(word.upper()):
        for y, row in enumerate(LETTERS[letter]):
            cells += [(left + x, y, index) for x, mark in enumerate(row) if mark == "X"]
        left += len(LETTERS[letter][0]) + 1
    return cells, left - 1

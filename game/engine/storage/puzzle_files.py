"""Reads files of puzzles. A puzzle with a mistake is named and left out, and the rest are kept."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from game.base.language import tr, unknown
from game.base.paths import id_of, typed_path
from game.components.puzzle import Puzzle
from game.config.library import Library
from game.config.problems import BadInput, Problem
from game.config.resolver import resolve_strictly
from game.config.settings import BoardSettings, Request
from game.config.toml_reader import Data, document_in, fold, read_text
from game.config.validation import Layer, validate
from game.engine.storage.fumen import read_fumen
from game.engine.storage.puzzle_schema import Header, PuzzleEntry
from game.rules.geometry import field_cells
from game.rules.goal import Goal
from game.rules.ruleset import Rules

MOST_BLOCKS = 20
MOST_PUZZLES = 2000
MOST_PROBLEMS = 100
STILL = {"fall_ms": "never", "lock_delay_ms": "never", "level_up": "never", "previews": 6}


@dataclass(frozen=True)
class PuzzleSet:
    id: str
    path: Path
    header: Header
    puzzles: dict[int, PuzzleEntry]  # by their numbers in the file, from 1
    board: BoardSettings  # with nothing on it


class PuzzleReader:
    """Reads files of puzzles. It reads each ruleset that they use only once."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._boards: dict[str, BoardSettings] = {}

    def all(self, problems: list[Problem]) -> list[PuzzleSet]:
        found = []
        for path in self._library.files("puzzles").values():
            try:
                found.append(self.read(path, problems))
            except BadInput as error:
                problems += error.problems
        return sorted((each for each in found if each.puzzles), key=lambda s: s.header.order)

    def find(self, name: str) -> Path:
        """Find a set of puzzles by its id or its path. Raises BadInput."""
        if name.lower().endswith(".toml"):
            return typed_path(name).absolute()
        files = self._library.files("puzzles")
        if id_of(name.strip()) not in files:
            raise BadInput([Problem(unknown(name, files), key="puzzle")])
        return files[id_of(name.strip())]

    def read(self, path: Path, problems: list[Problem]) -> PuzzleSet:
        """Read a file of puzzles. Raises BadInput if none of the file can be used."""
        return self.parse(read_text(path), path, problems)

    def parse(self, text: str, path: Path, problems: list[Problem]) -> PuzzleSet:
        """Return what `read` would, if the file held this text."""
        data = document_in(text, path)
        tables = data.pop("puzzle", [])
        tables = [tables] if isinstance(tables, dict) else tables  # It was written [puzzle].
        header = validate(Header, {}, Layer(data, path), {})
        problems += header.problems
        if not (tables and isinstance(tables, list) and all(isinstance(t, dict) for t in tables)):
            raise BadInput([*header.problems, Problem(tr("it has no [[puzzle]]"), path)])
        if len(tables) > MOST_PUZZLES:
            raise BadInput([Problem(tr("it has over {most} puzzles", most=MOST_PUZZLES), path)])
        board = self._board(header.value.ruleset, path)
        puzzles = {}
        for number, table in enumerate(tables, start=1):
            try:
                puzzles[number] = _entry(fold(table, path), board.rules, path, f"puzzle.{number}.")
            except BadInput as error:
                if len(problems) < MOST_PROBLEMS:
                    problems += error.problems
        return PuzzleSet(id_of(path.stem), path, header.value, puzzles, board)

    def check(self, entry: PuzzleEntry, ruleset: str, path: Path) -> None:
        """Raise BadInput if this puzzle would not be valid in a file with this ruleset."""
        table = entry.model_dump(mode="json", exclude_defaults=True)
        _entry(table, self._board(ruleset, path).rules, path, "")

    def _board(self, ruleset: str, path: Path) -> BoardSettings:
        if ruleset not in self._boards:
            library = Library()
            library.mods_given = self._library.mods_given
            try:
                board = resolve_strictly(Request(ruleset, "endless", rules=STILL), library).board
            except BadInput as error:
                raise BadInput(error.placed(path, "ruleset")) from None
            self._boards[ruleset] = replace(board, goal=Goal(), mods=(), mod_settings=())
        return self._boards[ruleset]


def _entry(table: Data, rules: Rules, path: Path, prefix: str) -> PuzzleEntry:
    """Read one puzzle, turning its fumen into a field and its queue into names. Raises BadInput."""

    def mistake(key: str, message: str) -> BadInput:
        return BadInput([Problem(message, path, prefix + key)])

    validated = validate(PuzzleEntry, {}, Layer(table, path, prefix), {})
    if validated.problems:
        raise BadInput(validated.problems)
    entry = validated.value
    if entry.fumen and entry.field:
        raise mistake("fumen", tr("give a field or a fumen, and not both"))
    try:
        field = read_fumen(entry.fumen) if entry.fumen else entry.field
    except BadInput as error:
        raise mistake("fumen", str(error)) from None
    field = tuple(row.replace("_", ".") for row in field)
    for key, rows in (("field", field), ("outline", entry.outline)):
        if any(len(row) != rules.width for row in rows):
            raise mistake(key, tr("each row of the field must be {width} wide", width=rules.width))
        if stray := re.search(r"[^.A-Z0-9#]", "".join(rows)):
            raise mistake(key, tr('draw with letters and ".", not "{mark}"', mark=stray[0]))
        if len(rows) > rules.height or (key == "field" and any("." not in row for row in rows)):
            raise mistake(key, tr("it is too high, or has a row that is full already"))

    queue = rules.names_in(" ".join(entry.queue))
    for key, names in (("queue", queue), ("outline", [c[2] for c in field_cells(entry.outline)])):
        for name in names:
            if name not in rules.blocks:
                raise mistake(key, unknown(name, rules.blocks))
    if not 0 < len(queue) <= MOST_BLOCKS:
        raise mistake("queue", tr("give from 1 to {most} blocks", most=MOST_BLOCKS))
    goal = entry.goal
    if not goal.is_set or (goal.fill and not entry.outline) or (goal.dig and not field):
        raise mistake(
            "goal", tr("it asks for nothing; name rows, spin, perfect, attack, combo, dig or fill")
        )
    return entry.model_copy(update={"field": field, "fumen": "", "queue": queue})


def board_of(puzzles: PuzzleSet, entry: PuzzleEntry) -> BoardSettings:
    puzzle = Puzzle(entry.goal, tuple(field_cells(entry.outline)))
    return replace(puzzles.board, goal=Goal(field=entry.field), queue=entry.queue, puzzle=puzzle)

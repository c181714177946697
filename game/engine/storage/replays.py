"""Replay files: gzipped JSON holding the seed, the rules and the journal, and never any code."""

import errno
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, NoReturn

from pydantic import Field, ValidationError

from game.base.atomic import locked, write_atomically
from game.base.language import tr
from game.base.paths import user_folder
from game.components.match import MOST_SEATS
from game.components.revision import LATEST
from game.config.problems import BadInput, Problem
from game.config.settings import BoardSettings
from game.engine.board.recording import ModChange, Recording
from game.engine.storage.gzip_lines import (
    StoredLine,
    Unplayable,
    line_of,
    packed,
    read_lines,
    refuse,
)
from game.engine.storage.recording_json import (
    MAX_TICKS,
    StoredBoard,
    StoredSettings,
    Ticks,
    digests_of,
    load_board,
    load_mod_settings,
    store_board,
    store_mod_change,
    store_settings,
)
from game.engine.storage.records import Category
from game.engine.storage.replay_mods import ModFinder, ModsMissing, keep_versions
from game.modding.mod import LoadedMod
from game.modding.requirements import with_requirements
from game.rules.fields import BlockName, Count, Table, Text, newer_format
from game.rules.goal import Goal
from game.rules.handling import Handling

FORMAT = 1


class Origin(Table):
    """What an unfinished game needs in order to end as it would have."""

    ruleset: Annotated[str, Field(max_length=5000)]  # an id, or the path that was given
    mode: Annotated[str, Field(max_length=5000)]
    category: Category


@dataclass
class Replay:
    ruleset: str
    mode: str
    rounds: list[list[Recording]]  # each round's boards; a solo game has one round of one board
    marks: list[str] = field(default_factory=list)  # why it sets no record
    players: list[str] = field(default_factory=list)
    source: str = ""  # the program that an imported game was played in
    played: str = ""  # when that was, in ISO 8601
    # The fields below are filled in when a replay is read.
    warnings: list[str] = field(default_factory=list)
    installed_mods: dict[str, Path] = field(default_factory=dict)  # as `ModFinder.installed`
    altered: bool = False
    origin: Origin | None = None

    @property
    def every_mod(self) -> list[LoadedMod]:
        """Every version of every mod that this replay needs."""
        mods = (mod for boards in self.rounds for board in boards for mod in board.every_mod)
        return list(dict.fromkeys(mods))


class StoredReplay(Table):
    format: int
    revision: Count = 0  # of the rules; see components/revision.py
    ruleset: Text
    mode: Text
    marks: list[Text]
    players: list[Text]
    mods: dict[Text, Text]  # name: digest of its source
    match_only: list[Text] = []  # the mods that the replay can be watched without
    source: Text = ""
    played: Text = ""
    start: StoredSettings
    queue: tuple[BlockName, ...]
    rounds: Annotated[
        list[Annotated[list[StoredBoard], Field(min_length=1, max_length=MOST_SEATS)]],
        Field(min_length=1, max_length=99),
    ]


class StoredPart(Table):
    """A later line of an unfinished game. It replaces all that was recorded after tick `after`."""

    after: Ticks
    marks: list[Text]
    board: StoredBoard
    origin: Origin | None = None


def replay_line(replay: Replay) -> bytes:
    """Return the replay as one line of JSON. Raises OSError if it is over a limit.

    This touches no esper world, so another thread may call it.
    """
    settings = replay.rounds[0][0].settings
    if _is_too_long([[board.ticks for board in boards] for boards in replay.rounds]):
        raise OSError(errno.EFBIG, _too_long())
    start = (settings.rules, settings.goal, *settings.mod_settings)
    match_only = _match_only(replay.every_mod)
    return _checked_line(
        StoredReplay,
        {
            "format": FORMAT,
            "revision": settings.revision,
            "ruleset": replay.ruleset,
            "mode": replay.mode,
            "marks": replay.marks,
            "players": replay.players,
            "mods": digests_of(settings.mods),
            **({"match_only": match_only} if match_only else {}),
            **({"source": replay.source, "played": replay.played} if replay.source else {}),
            "start": store_settings(start, settings.mods),
            "queue": settings.queue,
            "rounds": [
                [_store_round_board(board, settings) for board in boards]
                for boards in replay.rounds
            ],
        },
    )


def _match_only(mods: list[LoadedMod]) -> list[str]:
    """Return the names of the mods that no board has needed, in any of their versions."""
    on_boards = with_requirements(mod for mod in mods if not mod.is_only_match)
    return sorted({mod.name for mod in mods} - {mod.name for mod in on_boards})


def _store_round_board(board: Recording, start: BoardSettings) -> dict[str, Any]:
    stored = store_board(board)
    if board.settings.queue != start.queue:
        stored["queue"] = board.settings.queue
    own = ModChange(board.settings.mods, board.settings.mod_settings)
    if own != ModChange(start.mods, start.mod_settings):
        stored["first_mods"] = store_mod_change(own)
    return stored


def _checked_line(schema: type[Table], body: dict[str, Any]) -> bytes:
    """Return the body as a line, after checking it against the schema.

    Raises OSError if it is invalid, so that nothing is stored which could not be read back.
    """
    try:
        schema.model_validate(body)
    except ValidationError as error:
        raise OSError(errno.EINVAL, _first_mistake(error)) from None
    return line_of(body)


def _first_mistake(error: ValidationError) -> str:
    first = error.errors()[0]
    return ".".join(map(str, first["loc"]))[:200] + ": " + first["msg"]


def part_line(after: int, part: Recording, marks: list[str], origin: Origin | None) -> bytes:
    """Return the line that one save adds to a saved game. It raises what `replay_line` raises."""
    if part.ticks > MAX_TICKS:
        raise OSError(errno.EFBIG, _too_long())
    board = store_board(replace(part, settings=replace(part.settings, memory={})))
    body = {"after": after, "marks": marks, "board": board}
    if origin:
        body["origin"] = origin.model_dump(mode="json")
    return _checked_line(StoredPart, body)


def write_replay(path: Path, replay: Replay) -> None:
    """Write a replay, and keep the versions of its mods in the user's folder. Raises OSError."""
    content = packed(replay_line(replay))
    mods = replay.every_mod
    with locked(user_folder()) if mods else nullcontext():
        write_atomically(path, content)
        keep_versions(mods, path)


def read_replay(
    path: Path, extra_mods: Sequence[str] = (), *, even_if_altered: bool = False
) -> Replay:
    """Read a replay. Only mods that are installed or in `extra_mods` are run. Raises BadInput."""
    lines = read_lines(path)
    replay = replay_from(path, lines, extra_mods, even_if_altered=even_if_altered, to_watch=True)
    # An origin names files to open, which only the user's own saved games may do.
    return replace(replay, origin=None)


def replay_from(
    path: Path,
    lines: list[StoredLine],
    extra_mods: Sequence[str],
    *,
    even_if_altered: bool = False,
    to_watch: bool = False,
) -> Replay:
    """A replay that is only `to_watch` does without any match-only mod that cannot be loaded."""
    _, body, altered = lines[0]
    _check_versions(path, body)
    finder = ModFinder(extra_mods)
    try:
        stored = StoredReplay.model_validate(body)
        if _is_too_long([[board.ticks for board in boards] for boards in stored.rounds]):
            refuse(path, _too_long(), Unplayable)
        if altered and not even_if_altered:
            refuse(path, tr("the replay has been altered since it was saved"))
        if to_watch and len(lines) == 1:
            finder.optional = stored.match_only
        settings = _board_settings(stored, finder.load(stored.mods))
        rounds = [
            [load_board(board, settings, finder.load) for board in boards]
            for boards in stored.rounds
        ]
        replay = Replay(stored.ruleset, stored.mode, rounds, stored.marks, stored.players)
        replay.source = stored.source
        replay.played = stored.played
        for line in lines[1:]:
            _add_part(replay, StoredPart.model_validate(line.body), finder)
    except BadInput:
        raise
    except ModsMissing as error:
        refuse(path, str(error), Unplayable)
    except ValueError as error:
        _refuse_as_invalid(path, error, finder)
    return replace(
        replay, warnings=finder.warnings, installed_mods=finder.installed, altered=altered
    )


def _refuse_as_invalid(path: Path, error: ValueError, finder: ModFinder) -> NoReturn:
    reason = _first_mistake(error) if isinstance(error, ValidationError) else str(error)
    if finder.changed:  # The version that stands in may not accept the stored settings.
        raise Unplayable(Problem(text, path) for text in [*finder.warnings, reason]) from None
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        if first["loc"][-1:] == ("ticks",) and first["type"] == "less_than_equal":
            refuse(path, _too_long(), Unplayable)
    refuse(path, tr("the replay is damaged ({reason})", reason=reason))


def _add_part(replay: Replay, stored: StoredPart, finder: ModFinder) -> None:
    recording = replay.rounds[0][0]
    settings = replace(recording.settings, mods=recording.mods_after(stored.after - 1))
    part = load_board(stored.board, settings, finder.load)
    recording.cut(stored.after)
    recording.extend(part)
    recording.final = part.final
    replay.marks = stored.marks
    replay.origin = stored.origin or replay.origin


def _check_versions(path: Path, body: dict[str, Any]) -> None:
    if not isinstance(body.get("format"), int):
        refuse(path, tr("this is not a Quadfall replay, or it is damaged"))
    if body["format"] > FORMAT:
        refuse(path, newer_format(body["format"], FORMAT), Unplayable)
    if isinstance(revision := body.get("revision"), int) and revision > LATEST:
        refuse(path, tr("it was recorded by a newer Quadfall"), Unplayable)


def _is_too_long(rounds: list[list[int]]) -> bool:
    return sum(map(max, rounds)) > MAX_TICKS


def _too_long() -> str:
    return tr("the replay is longer than the limit of 24 hours")


def _board_settings(stored: StoredReplay, mods: tuple[LoadedMod, ...]) -> BoardSettings:
    rules = stored.start.rules
    goal = stored.start.goal or Goal()
    if rules is None or not set(stored.queue) <= set(rules.blocks):
        raise ValueError("its rules are incomplete")
    goal.check(rules)
    # A setting that the replay does not store gets the mod's default value.
    stored_settings = StoredSettings(mods={mod.name: {} for mod in mods} | stored.start.mods)
    return BoardSettings(
        rules,
        goal,
        Handling(),
        mods,
        load_mod_settings(stored_settings, mods),
        stored.queue,
        stored.revision,
    )

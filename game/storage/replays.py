"""Replay files: gzipped JSON holding the seed, the rules and the journal, and never any code."""

import errno
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, NoReturn

from pydantic import Field, ValidationError

from game.atomic import write_atomically
from game.board.recording import Recording
from game.components.match import MOST_SEATS
from game.components.revision import LATEST
from game.config.problems import BadInput, Problem
from game.config.settings import BoardSettings
from game.language import tr
from game.modding.errors import ModError
from game.modding.finding import find_mod, installed_mods
from game.modding.loading import load_mod, was_recorded_with
from game.modding.mod import LoadedMod
from game.rules.fields import BlockName, Count, Table, Text, newer_format
from game.rules.goal import Goal
from game.rules.handling import Handling
from game.storage.encoding import (
    MAX_TICKS,
    StoredBoard,
    StoredSettings,
    Ticks,
    load_board,
    load_mod_settings,
    store_board,
    store_settings,
)
from game.storage.packing import Line, Unplayable, line_of, packed, read_lines, refuse
from game.storage.records import Category

FORMAT = 1
SUFFIX = ".qfr"


class Origin(Table):
    """What an unfinished game needs in order to end as it would have."""

    ruleset: Annotated[str, Field(max_length=5000)]  # an id, or the path that was given
    mode: Annotated[str, Field(max_length=5000)]
    category: Category


@dataclass
class Replay:
    ruleset: str
    mode: str
    rounds: list[list[Recording]]  # each round's boards; a solo game has one of one
    marks: list[str] = field(default_factory=list)  # why it sets no record
    players: list[str] = field(default_factory=list)
    # The rest is found on reading.
    warnings: list[str] = field(default_factory=list)
    altered: bool = False
    origin: Origin | None = None


class StoredReplay(Table):
    format: int
    revision: Count = 0  # of the rules; see components/revision.py
    ruleset: Text
    mode: Text
    marks: list[Text]
    players: list[Text]
    mods: dict[Text, Text]  # name: digest of its source
    start: StoredSettings
    queue: tuple[BlockName, ...]
    rounds: Annotated[
        list[Annotated[list[StoredBoard], Field(min_length=1, max_length=MOST_SEATS)]],
        Field(min_length=1, max_length=99),
    ]


class StoredPart(Table):
    """A later line of an unfinished game. It takes the place of all that came `after` that tick."""

    after: Ticks
    marks: list[Text]
    board: StoredBoard
    origin: Origin | None = None


def replay_line(replay: Replay) -> bytes:
    """Touches no esper world, so a thread may call it. Raises OSError if it is over a limit."""
    settings = replay.rounds[0][0].settings
    if _is_too_long([[board.ticks for board in boards] for boards in replay.rounds]):
        raise OSError(errno.EFBIG, _too_long())
    start = (settings.rules, settings.goal, *settings.mod_settings)
    return line_of(
        {
            "format": FORMAT,
            "revision": settings.revision,
            "ruleset": replay.ruleset,
            "mode": replay.mode,
            "marks": replay.marks,
            "players": replay.players,
            "mods": {mod.name: mod.digest for mod in settings.mods if not mod.is_only_bots},
            "start": store_settings(start, settings.mods),
            "queue": settings.queue,
            "rounds": [[store_board(board) for board in boards] for boards in replay.rounds],
        }
    )


def part_line(after: int, part: Recording, marks: list[str], origin: Origin | None) -> bytes:
    """Like `replay_line`."""
    if part.ticks > MAX_TICKS:
        raise OSError(errno.EFBIG, _too_long())
    board = store_board(replace(part, settings=replace(part.settings, memory={})))
    body = {"after": after, "marks": marks, "board": board}
    return line_of(body | ({"origin": origin.model_dump(mode="json")} if origin else {}))


def write_replay(path: Path, replay: Replay) -> None:
    """Raises OSError."""
    write_atomically(path, packed(replay_line(replay)))


def read_replay(
    path: Path, extra_mods: Sequence[str] = (), *, even_if_altered: bool = False
) -> Replay:
    """Runs only mods that are installed or named in `extra_mods`. Raises BadInput."""
    replay = replay_from(path, read_lines(path), extra_mods, even_if_altered=even_if_altered)
    return replace(replay, origin=None)  # It names files, which only our own saved games may do.


def replay_from(
    path: Path, lines: list[Line], extra_mods: Sequence[str], *, even_if_altered: bool = False
) -> Replay:
    _, body, altered = lines[0]
    _check_versions(path, body)
    try:
        stored = StoredReplay.model_validate(body)
        if _is_too_long([[board.ticks for board in boards] for boards in stored.rounds]):
            refuse(path, _too_long(), Unplayable)
        if altered and not even_if_altered:
            refuse(path, tr("the replay has been altered since it was saved"))
        mods, warnings = _mods(path, stored, extra_mods)
        settings = _board_settings(stored, mods)
        rounds = [[load_board(board, settings) for board in boards] for boards in stored.rounds]
        replay = Replay(
            stored.ruleset, stored.mode, rounds, stored.marks, stored.players, warnings, altered
        )
        for line in lines[1:]:
            _add_part(replay, StoredPart.model_validate(line.body))
    except BadInput:
        raise
    except ValidationError as error:
        first = error.errors()[0]
        if first["loc"][-1:] == ("ticks",) and first["type"] == "less_than_equal":
            refuse(path, _too_long(), Unplayable)
        _damaged(path, ".".join(map(str, first["loc"]))[:200] + ": " + first["msg"])
    except ValueError as error:
        _damaged(path, str(error))
    return replay


def _add_part(replay: Replay, stored: StoredPart) -> None:
    recording = replay.rounds[0][0]
    part = load_board(stored.board, recording.settings)
    recording.cut(stored.after)
    recording.extend(part)
    recording.final, replay.marks = part.final, stored.marks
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


def _mods(
    path: Path, stored: StoredReplay, extra: Sequence[str]
) -> tuple[tuple[LoadedMod, ...], list[str]]:
    try:
        # The replay's names are only ever looked up here; they are never taken for paths.
        available = installed_mods() | dict(map(find_mod, extra))
        if missing := [name for name in stored.mods if name not in available]:
            text = tr("it needs a mod that is not installed: {names}")
            raise ValueError(text.format(names=", ".join(missing)))
        mods = tuple(load_mod(name, available[name]) for name in stored.mods)
    except (ValueError, ModError) as error:
        raise Unplayable([Problem(str(error), path)]) from None
    changed = tr("the mod {name} has changed since this was recorded, so the game may differ")
    return mods, [
        changed.format(name=m.name) for m in mods if not was_recorded_with(m, stored.mods[m.name])
    ]


def _board_settings(stored: StoredReplay, mods: tuple[LoadedMod, ...]) -> BoardSettings:
    rules, goal = stored.start.rules, stored.start.goal or Goal()
    if rules is None or not set(stored.queue) <= set(rules.blocks):
        raise ValueError("its rules are incomplete")
    goal.check(rules)
    # A mod that has gained settings since starts with their defaults.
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


def _damaged(path: Path, reason: str) -> NoReturn:
    refuse(path, tr("the replay is damaged ({reason})", reason=reason))

"""Replay files: gzipped JSON holding the seed, the rules and the journal, and never any code."""

import gzip
import hashlib
import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, NoReturn

from pydantic import Field, ValidationError

from game.board.recording import Recording
from game.components.revision import LATEST
from game.config.problems import BadInput, Problem
from game.config.settings import BoardSettings
from game.language import tr
from game.modding.errors import ModError
from game.modding.finding import find_mod, installed_mods
from game.modding.loading import load_mod, was_recorded_with
from game.modding.mod import LoadedMod
from game.paths import write_atomically
from game.rules.fields import BlockName, Count, Table, Text, newer_format
from game.rules.goal import Goal
from game.rules.handling import Handling
from game.storage.encoding import (
    MAX_TICKS,
    StoredBoard,
    StoredSettings,
    load_board,
    load_mod_settings,
    store_board,
    store_settings,
)

FORMAT = 1
SUFFIX = ".qfr"
MAX_UNPACKED_BYTES = 32_000_000


@dataclass
class Replay:
    ruleset: str
    mode: str
    rounds: list[list[Recording]]  # each round's boards; a solo game has one of one
    marks: list[str] = field(default_factory=list)  # why it sets no record
    players: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # found on reading; not stored
    altered: bool = False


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
        list[Annotated[list[StoredBoard], Field(min_length=1, max_length=99)]],
        Field(min_length=1, max_length=99),
    ]


def _checksum(body: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(body, separators=(",", ":")).encode()).hexdigest()[:16]


def write_replay(path: Path, replay: Replay) -> None:
    """Touches no esper world, so a thread may call it. Raises OSError."""
    settings = replay.rounds[0][0].settings
    body = {
        "format": FORMAT,
        "revision": settings.revision,
        "ruleset": replay.ruleset,
        "mode": replay.mode,
        "marks": replay.marks,
        "players": replay.players,
        "mods": {mod.name: mod.digest for mod in settings.mods},
        "start": store_settings(
            (settings.rules, settings.goal, *settings.mod_settings), settings.mods
        ),
        "queue": settings.queue,
        "rounds": [[store_board(board) for board in boards] for boards in replay.rounds],
    }
    text = json.dumps({**body, "checksum": _checksum(body)}, separators=(",", ":"))
    write_atomically(path, gzip.compress(text.encode(), compresslevel=6, mtime=0))


class Unplayable(BadInput):
    """The replay is not damaged, but needs a mod or a newer Quadfall."""


def read_replay(
    path: Path, extra_mods: Sequence[str] = (), *, even_if_altered: bool = False
) -> Replay:
    """Runs only mods that are installed or named in `extra_mods`. Raises BadInput."""
    body = _unpack(path)
    altered = body.pop("checksum", None) != _checksum(body)
    try:
        stored = StoredReplay.model_validate(body)
        if any(sum(boards[i].ticks for boards in stored.rounds) > MAX_TICKS for i in (0, -1)):
            _refuse(path, tr("the replay is longer than the limit of 24 hours"))
        if altered and not even_if_altered:
            _refuse(path, tr("the replay has been altered since it was saved"))
        mods, warnings = _mods(path, stored, extra_mods)
        settings = _board_settings(stored, mods)
        rounds = [[load_board(board, settings) for board in boards] for boards in stored.rounds]
    except BadInput:
        raise
    except ValidationError as error:
        first = error.errors()[0]
        if first["loc"][-1:] == ("ticks",) and first["type"] == "less_than_equal":
            _refuse(path, tr("the replay is longer than the limit of 24 hours"))
        _damaged(path, ".".join(map(str, first["loc"]))[:200] + ": " + first["msg"])
    except ValueError as error:
        _damaged(path, str(error))
    return Replay(
        stored.ruleset, stored.mode, rounds, stored.marks, stored.players, warnings, altered
    )


def _unpack(path: Path) -> dict[str, Any]:
    try:
        with gzip.open(path) as file:
            raw = file.read(MAX_UNPACKED_BYTES + 1)
        body = json.loads(raw) if len(raw) <= MAX_UNPACKED_BYTES else None
    except EOFError:
        _refuse(path, tr("the replay is cut short"))
    except (gzip.BadGzipFile, zlib.error, ValueError, RecursionError):
        _refuse(path, tr("this is not a Quadfall replay, or it is damaged"))
    except OSError as error:
        _refuse(path, tr("the file cannot be read: {reason}", reason=error.strerror))
    if len(raw) > MAX_UNPACKED_BYTES:
        _refuse(path, tr("the replay is larger than the limit of 32 MB unpacked"))
    if not isinstance(body, dict) or not isinstance(body.get("format"), int):
        _refuse(path, tr("this is not a Quadfall replay, or it is damaged"))
    if body["format"] > FORMAT:
        raise Unplayable([Problem(newer_format(body["format"], FORMAT), path)])
    if isinstance(revision := body.get("revision"), int) and revision > LATEST:
        raise Unplayable([Problem(tr("it was recorded by a newer Quadfall"), path)])
    return body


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
    _refuse(path, tr("the replay is damaged ({reason})", reason=reason))


def _refuse(path: Path, message: str) -> NoReturn:
    raise BadInput([Problem(message, path)]) from None

"""Stores a match that was played online."""

from dataclasses import replace
from pathlib import Path

from game.engine.match.autosave import result_of
from game.engine.storage.archive import Archive
from game.engine.storage.records import ONLINE, UNFINISHED, Category
from game.features.online.client.online_match import OnlineMatch
from game.wording.words import word_for


def store(archive: Archive, match: OnlineMatch, most: int, *, has_given_up: bool) -> Path | None:
    """Return its replay. Giving up is a loss; any other match without a result is unfinished."""
    runner, began = match.runner, match.began
    if not (match.player and (runner.boards[0].sim.now or runner.round.number)):
        return None
    is_decided = runner.over or (has_given_up and not match.ended)
    result = result_of(runner, () if is_decided else [UNFINISHED])
    variant = f'opponent="{ONLINE}"'
    if runner.rules.is_crowd:
        variant = f"boards={len(began.seats)} {variant}"
    else:
        result = replace(result, rivals=" & ".join(_other_side(match)))
    category = Category(began.ruleset, began.mode, " ".join(began.mods), variant, "score")
    path = archive.store_replay(match.replay())
    archive.store_result(category, result, path, most)
    return path


def _other_side(match: OnlineMatch) -> list[str]:
    others = match.seats[match.runner.rules.team_size :]
    return [word_for(seat.name) if seat.is_bot else seat.name for seat in others]

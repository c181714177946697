"""Stores a match that was played online."""

from pathlib import Path

from game.match.saving import result_of
from game.net.client.match import OnlineMatch
from game.storage.archive import Archive
from game.storage.records import ONLINE, Category


def store(archive: Archive, match: OnlineMatch, most: int, *, has_left: bool) -> Path | None:
    """Leaving is a loss. One that was aborted, or whose server was lost, keeps only its replay."""
    runner, began = match.runner, match.began
    if not (match.player and (runner.round.ticks or runner.round.number)):
        return None
    path = archive.store_replay(match.replay())
    if runner.over or (has_left and not match.ended):
        variant = f"boards={len(began.seats)} " * (began.kind == "royale") + f'opponent="{ONLINE}"'
        category = Category(began.ruleset, began.mode, " ".join(began.mods), variant, "score")
        archive.store_result(category, result_of(runner, ()), path, most)
    return path

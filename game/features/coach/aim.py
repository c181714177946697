"""What a player was trying to do in a game. A move is good or bad only for some aim."""

from dataclasses import dataclass
from itertools import pairwise

from game.components.inputs import Edge
from game.config.documents import Mode
from game.config.library import Library
from game.config.problems import BadInput
from game.engine.board.recording import Recording
from game.engine.storage.replays import Replay
from game.rules.tables import entry

SLOWEST_TAP_TICKS = 8


@dataclass(frozen=True)
class Aim:
    is_race: bool
    is_match: bool
    pays_for_big_clears: bool
    tap_ticks: int  # how quickly the player pressed keys


def aim_of(replay: Replay, seat: int, library: Library) -> Aim:
    recording = replay.rounds[0][seat]
    rules = recording.settings.rules
    table = rules.scoring.rows
    is_match = len(replay.rounds[0]) > 1
    is_timed = recording.settings.goal.goal_dig or _is_ranked_by_time(replay.mode, library)
    is_race = is_timed and not is_match
    pays = is_match or rules.scoring.formula == "arcade" or entry(table, 4) > 4 * entry(table, 1)
    return Aim(is_race, is_match, pays and not is_race, _tap_ticks(recording))


def _is_ranked_by_time(mode: str, library: Library) -> bool:
    try:
        return library.load(Mode, "modes", mode, [])[0].value.rank_by == "time"
    except BadInput:
        return False


def _tap_ticks(recording: Recording) -> int:
    """Return the time between keys that the player beat a quarter of the time."""
    presses = [
        tick
        for tick, inputs in recording.journal.items()
        for item in inputs
        if type(item) is Edge and item.down
    ]
    gaps = sorted(later - earlier for earlier, later in pairwise(presses)) or [SLOWEST_TAP_TICKS]
    return min(gaps[len(gaps) // 4], SLOWEST_TAP_TICKS)

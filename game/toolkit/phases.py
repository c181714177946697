"""The parts of a tick, in order, for each of the three worlds.

In each phase the built-in systems go first, and then those of mods.
"""

from enum import IntEnum, auto
from typing import Literal

WorldName = Literal["board", "match", "scene"]


class Phase(IntEnum):
    """When a board's system runs."""

    SPAWN = auto()  # deal the queue, wait out the entry delay, start the block
    INPUT = auto()  # keys become Intents
    GRAVITY = auto()  # falls join the Intents
    COLLISION = auto()  # the Intents are tried
    LOCK = auto()  # hold; lock delay; cells settle
    MARK = auto()  # full rows become Clear.rows
    CLEAR = auto()  # delay, delete, collapse
    SCORE = auto()  # drops, clears and streaks become an Award
    SETTLE = auto()  # the Award is applied; garbage; level
    JUDGE = auto()  # top-out and goals become an Outcome
    RENDER = auto()  # once a frame, and not in a tick; it only reads


class MatchPhase(IntEnum):
    """When a match's system runs. That is after the boards have had their tick."""

    TIME = auto()  # the countdown and the break; the only phase that runs while the boards wait
    TARGET = auto()  # each seat gets a Target
    ATTACK = auto()  # what the boards have sent becomes Attacks
    DELIVER = auto()  # the Attacks go to the boards
    JUDGE = auto()  # seats that are out lose Playing; those that have won become Winners
    END = auto()  # places are given, and the Winners end the round


class ScenePhase(IntEnum):
    """When a system of the scene runs."""

    REACT = auto()  # after a tick
    SHOW = auto()  # before a frame
    EFFECTS = auto()  # after either of those: what was heard becomes flashes, shards and words


AnyPhase = Phase | MatchPhase | ScenePhase


def world_of(phase: IntEnum) -> WorldName:
    if isinstance(phase, MatchPhase):
        return "match"
    return "scene" if isinstance(phase, ScenePhase) else "board"

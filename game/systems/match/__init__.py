"""The systems of a match, and the order in which they run after the boards have had their tick."""

from enum import IntEnum, auto

from game.ecs.schedule import SystemTable
from game.systems.match.attack import AttackSystem
from game.systems.match.countdown import CountdownSystem
from game.systems.match.judge import JudgeSystem
from game.systems.match.post import PostSystem
from game.systems.match.pressure import PressureSystem
from game.systems.match.rounds import RoundsSystem
from game.systems.match.target import TargetSystem


class MatchPhase(IntEnum):
    TIME = auto()
    ATTACK = auto()
    JUDGE = auto()


MATCH_SYSTEMS: SystemTable = (
    (MatchPhase.TIME, "countdown", CountdownSystem),
    (MatchPhase.TIME, "rounds", RoundsSystem),
    (MatchPhase.ATTACK, "target", TargetSystem),
    (MatchPhase.ATTACK, "attack", AttackSystem),
    (MatchPhase.ATTACK, "post", PostSystem),
    (MatchPhase.ATTACK, "pressure", PressureSystem),
    (MatchPhase.JUDGE, "judge", JudgeSystem),
)

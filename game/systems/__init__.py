"""The built-in systems of a board, and the order in which they run."""

import esper

from game.systems.award import AwardSystem
from game.systems.collision import CollisionSystem
from game.systems.field import FieldSystem
from game.systems.finesse import FinesseSystem
from game.systems.garbage import GarbageSystem
from game.systems.goal import GoalSystem
from game.systems.gravity import GravitySystem
from game.systems.hold import HoldSystem
from game.systems.input import InputSystem
from game.systems.level import LevelSystem
from game.systems.line_clear import ClearSystem
from game.systems.lock import LockSystem
from game.systems.mark import MarkSystem
from game.systems.puzzle import PuzzleSystem
from game.systems.recolour import RecolourSystem
from game.systems.render import RenderSystem
from game.systems.scoring import ScoringSystem
from game.systems.spawn import SpawnSystem
from game.systems.tally import TallySystem
from game.toolkit.phases import Phase

# Mods replace and remove systems by these names.
BUILT_IN: tuple[tuple[Phase, str, type[esper.Processor]], ...] = (
    (Phase.SPAWN, "field", FieldSystem),
    (Phase.SPAWN, "spawn", SpawnSystem),
    (Phase.INPUT, "input", InputSystem),
    (Phase.GRAVITY, "gravity", GravitySystem),
    (Phase.COLLISION, "collision", CollisionSystem),
    (Phase.LOCK, "hold", HoldSystem),
    (Phase.LOCK, "lock", LockSystem),
    (Phase.LOCK, "finesse", FinesseSystem),
    (Phase.MARK, "mark", MarkSystem),
    (Phase.CLEAR, "line_clear", ClearSystem),
    (Phase.SCORE, "scoring", ScoringSystem),
    (Phase.SETTLE, "garbage", GarbageSystem),
    (Phase.SETTLE, "award", AwardSystem),
    (Phase.SETTLE, "level", LevelSystem),
    (Phase.SETTLE, "recolour", RecolourSystem),
    (Phase.SETTLE, "tally", TallySystem),
    (Phase.JUDGE, "puzzle", PuzzleSystem),
    (Phase.JUDGE, "goal", GoalSystem),
    (Phase.RENDER, "render", RenderSystem),
)

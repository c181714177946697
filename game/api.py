"""Quadfall's public interface: `Game` to play without a window, the rest to write mods.

docs/modding.md explains it. What is listed here keeps working in every later release.
"""

from game.components.block import Block, Falling
from game.components.board import Board, Garbage, Hold, Hud, Outcome, Queue, Speed, Stats
from game.components.cell import Badge, Clearing, Opacity, Settled, Tint
from game.components.common import Colour, Position, Shape
from game.components.events import (
    Callout,
    Collapsed,
    Dealt,
    Dropped,
    Ended,
    Held,
    LinesCleared,
    Locked,
    Scored,
    Shifted,
    Sound,
    Spawned,
    ToppedOut,
    Turned,
)
from game.components.inputs import Edge
from game.components.proposals import Award, Clear, Fall, HardDrop, Intents, Shift, Swap, Turn
from game.ecs.tick import Tick
from game.ecs.world import each
from game.headless import Game
from game.modding.errors import ModError
from game.modding.mod import Mod
from game.rules.geometry import draw_shape
from game.systems.phases import Phase

__all__ = [
    "Award",
    "Badge",
    "Block",
    "Board",
    "Callout",
    "Clear",
    "Clearing",
    "Collapsed",
    "Colour",
    "Dealt",
    "Dropped",
    "Edge",
    "Ended",
    "Fall",
    "Falling",
    "Game",
    "Garbage",
    "HardDrop",
    "Held",
    "Hold",
    "Hud",
    "Intents",
    "LinesCleared",
    "Locked",
    "Mod",
    "ModError",
    "Opacity",
    "Outcome",
    "Phase",
    "Position",
    "Queue",
    "Scored",
    "Settled",
    "Shape",
    "Shift",
    "Shifted",
    "Sound",
    "Spawned",
    "Speed",
    "Stats",
    "Swap",
    "Tick",
    "Tint",
    "ToppedOut",
    "Turn",
    "Turned",
    "draw_shape",
    "each",
]

"""Quadfall's public interface: `Game` and `Match` to play without a window, the rest for mods.

docs/api.md explains it. What is listed here keeps working in every later release.
"""

from game.base.language import tr_for_mod as tr
from game.components.block import Block, Falling
from game.components.board import Board, Garbage, Hold, Hud, Outcome, Queue, Speed, Stats
from game.components.cell import Badge, Clearing, Opacity, Settled, Tint
from game.components.common import Colour, Position, Shape
from game.components.drawing import Anchor, Bar, Label, Picture
from game.components.events import (
    Burst,
    Callout,
    Collapsed,
    Dealt,
    Dropped,
    Ended,
    Held,
    LinesCleared,
    Locked,
    Music,
    Scored,
    Shifted,
    Sound,
    Spawned,
    ToppedOut,
    Turned,
)
from game.components.inputs import Chosen, Edge
from game.components.proposals import Award, Clear, Fall, HardDrop, Intents, Shift, Swap, Turn
from game.components.questions import Ask, Card
from game.ecs.world import each
from game.engine.bot.placements import Placement
from game.engine.headless.scripted_game import Game
from game.engine.match.scripted_match import Match
from game.modding.errors import ModError
from game.modding.mod import Mod
from game.modding.tick import BoardTick as Tick
from game.rules.geometry import draw_shape
from game.systems.phases import Phase

__all__ = [
    "Anchor",
    "Ask",
    "Award",
    "Badge",
    "Bar",
    "Block",
    "Board",
    "Burst",
    "Callout",
    "Card",
    "Chosen",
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
    "Label",
    "LinesCleared",
    "Locked",
    "Match",
    "Mod",
    "ModError",
    "Music",
    "Opacity",
    "Outcome",
    "Phase",
    "Picture",
    "Placement",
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
    "tr",
]

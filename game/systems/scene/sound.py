"""Gives each event its sound. Reads Heard and Counted; emits Sound, which the window plays."""

from collections.abc import Iterator

import esper

from game.components import events as on
from game.components.board import Streaks
from game.components.match import Counted
from game.components.scene import Heard, Shown
from game.ecs.tick import Tick
from game.ecs.world import each
from game.rules.attack import is_quad

_SCALE = (0, 2, 4, 5, 7, 9, 11, 12)
"""Semitones by which a clear rises as the combo grows."""


class SoundSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        for counted in tick.events(Counted):
            tick.emit(on.Sound("count" if counted.count else "go"))
        for heard in tick.events(Heard):
            for _, shown, streaks in each(Shown, Streaks):
                if shown.seat == heard.seat and shown.audible:
                    for name, semitones in dict(sounds_of(heard.events, streaks.combo)).items():
                        tick.emit(on.Sound(name, semitones))


def sounds_of(events: list[object], combo: int) -> Iterator[tuple[str, int]]:
    """Each sound's name and its pitch in semitones."""
    dropped = False
    for event in events:
        match event:
            case on.Shifted():
                yield "move", 0
            case on.Dropped(cause="soft" | "sonic"):
                yield "move", -5
            case on.Dropped(cause="hard"):
                dropped = True
            case on.Turned():
                yield "turn", 0
            case on.Held():
                yield "hold", 0
            case on.Locked(spin=spin):
                yield "spin" if spin != "none" else "drop" if dropped else "lock", 0
            case on.LinesCleared(rows, perfect):
                name = "perfect" if perfect else "quad" if is_quad(len(rows)) else "clear"
                yield name, _SCALE[max(0, min(combo - 1, len(_SCALE) - 1))]
            case on.GarbageRose():
                yield "garbage", 0
            case on.Sound(name, semitones):
                yield name, semitones

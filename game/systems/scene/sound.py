"""Gives each event its sound. Reads Heard and Streaks; emits Sound, which the window plays."""

from collections.abc import Iterator

import esper

from game.api import (
    Dropped,
    GarbageRose,
    Heard,
    Held,
    LinesCleared,
    Locked,
    Seat,
    Shifted,
    Sound,
    Streaks,
    Tick,
    Turned,
    each,
)

SCALE = (0, 2, 4, 5, 7, 9, 11, 12)
"""The semitones by which the sound of a clear rises as the combo grows."""


class SoundSystem(esper.Processor):
    def process(self, tick: Tick) -> None:
        for heard in tick.events(Heard):
            for _, seat, streaks in each(Seat, Streaks):
                if seat.number == heard.seat and seat.person:  # Bots play in silence.
                    # The dict keeps one sound of each name.
                    for name, semitones in dict(sounds_of(heard.events, streaks.combo)).items():
                        tick.emit(Sound(name, semitones))


def sounds_of(events: list[object], combo: int) -> Iterator[tuple[str, int]]:
    """Yield each sound's name and its pitch in semitones."""
    dropped = False
    for event in events:
        match event:
            case Shifted():
                yield "move", 0
            case Dropped(cause="soft" | "sonic"):
                yield "move", -5
            case Dropped(cause="hard"):
                dropped = True
            case Turned():
                yield "turn", 0
            case Held():
                yield "hold", 0
            case Locked(spin=spin):
                yield "spin" if spin != "none" else "drop" if dropped else "lock", 0
            case LinesCleared(rows, perfect):
                name = "perfect" if perfect else "quad" if len(rows) >= 4 else "clear"
                yield name, SCALE[max(0, min(combo - 1, len(SCALE) - 1))]
            case GarbageRose():
                yield "garbage", 0
            case Sound(name, semitones):
                yield name, semitones

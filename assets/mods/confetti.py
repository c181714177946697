"""Confetti for every clear, and a shake for the big ones."""

# All of its systems run in the scene. So it is in no replay, it costs no record, and online nobody
# else needs it. For the same reason it may use the `random` module.

import math
import random
from dataclasses import dataclass, field

import esper

from game.api import Burst, Camera, Heard, LinesCleared, Mod, ScenePhase, Seat, Tick, each

COLOURS = ("red", "orange", "yellow", "green", "cyan", "blue", "purple", "pink")
PUFF_SECONDS = 0.1
SHAKE_SECONDS = 0.45


@dataclass(frozen=True)
class Settings:
    amount: int = field(default=10, metadata={"min": 0, "max": 30})
    shake: bool = True


@dataclass
class Party:
    """On a seat, while its board celebrates."""

    puffs: int  # how many are still to come
    force: float  # of the shake, in cells
    age: float = 0
    next_puff: float = 0


class Cheer(esper.Processor):
    def process(self, tick: Tick) -> None:
        people = {seat.number: entity for entity, seat in each(Seat) if seat.person}
        for heard in tick.events(Heard):
            for event in heard.events:
                if isinstance(event, LinesCleared) and heard.seat in people:
                    size = 8 if event.perfect else len(event.rows)
                    force = 0.06 * size if size >= 3 and tick.one(Settings).shake else 0
                    esper.add_component(people[heard.seat], Party(2 * size, force))


class Celebrate(esper.Processor):
    def process(self, tick: Tick) -> None:
        for entity, seat, camera, party in each(Seat, Camera, Party):
            party.age += tick.seconds
            force = party.force * max(0, 1 - party.age / SHAKE_SECONDS)
            camera.x = force * math.sin(60 * party.age)
            camera.angle = 3 * force * math.sin(40 * party.age)
            if party.puffs and party.age >= party.next_puff:
                party.puffs -= 1
                party.next_puff = party.age + PUFF_SECONDS
                tick.send(puff(tick), to=seat.number)
            if not party.puffs and not force:
                esper.remove_component(entity, Party)


def puff(tick: Tick) -> Burst:
    """Return confetti for both sides of the board, far enough out to leave the stack clear."""
    middle = (tick.rules.width - 1) / 2
    cells = []
    for side in (-1, 1) * tick.one(Settings).amount:
        x = middle + side * (middle + random.uniform(3, 11))
        y = random.uniform(0.2, 1) * tick.rules.height
        cells.append((round(x), round(y), random.choice(COLOURS)))
    return Burst(tuple(cells))


def setup(mod: Mod) -> None:
    mod.settings(Settings)
    mod.system(Cheer, ScenePhase.REACT)
    mod.system(Celebrate, ScenePhase.SHOW)

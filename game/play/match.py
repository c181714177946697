"""Boards played side by side. They exchange only plain values, after all have stepped."""

from typing import Literal, get_args

from game.board.timeline import Timeline
from game.components.board import Garbage, Occupancy, Outcome
from game.components.events import Attacked, Ended
from game.components.inputs import Incoming
from game.ecs.streams import Stream
from game.rules.timing import TICKS_PER_SECOND

Aim = Literal["random", "attackers", "weakest", "leaders"]
AIMS: tuple[Aim, ...] = get_args(Aim)

RETARGET_TICKS = 5 * TICKS_PER_SECOND
RAIN_TICKS = 5 * TICKS_PER_SECOND
"""Between the showers of garbage that put a match under pressure."""


class Match:
    """One board alone, or several until one is left."""

    def __init__(self, boards: list[Timeline], seed: int, *, calm_ticks: int = 0) -> None:
        self.boards = boards
        self.now = max(board.sim.now for board in boards)
        self.alive = list(range(len(boards)))
        self.places: dict[int, int] = {}
        self.knockouts = [0] * len(boards)
        self.aims: list[Aim] = ["random"] * len(boards)
        self.targets = [(index + 1) % len(boards) for index in self.alive]
        self._last_attacker: dict[int, int] = {}
        self._calm_ticks = calm_ticks
        self._random = Stream.named(seed, "quadfall.match")

    @property
    def over(self) -> bool:
        return self.boards[0].sim.over if len(self.boards) == 1 else len(self.alive) <= 1

    @property
    def winner(self) -> int | None:
        return self.alive[0] if len(self.boards) > 1 and len(self.alive) == 1 else None

    def step(self) -> dict[int, list[object]]:
        """Advance every board still in play, and return the events of each."""
        events = {index: self.boards[index].step() for index in self.alive}
        self.now += 1
        if len(self.boards) > 1:
            self._exchange(events)
        return events

    def knock_out(self, losers: list[int]) -> None:
        self.alive = [index for index in self.alive if index not in losers]
        for index in losers:
            self.places[index] = len(self.alive) + 1
            if index in self._last_attacker:
                self.knockouts[self._last_attacker[index]] += 1
        if len(self.alive) == 1:
            self.places[self.alive[0]] = 1

    def retarget(self, index: int) -> None:
        others = [other for other in self.alive if other != index]
        if not others:
            return
        aim = self.aims[index]
        if aim == "attackers":
            others = [other for other in others if self.targets[other] == index] or others
        elif aim == "weakest":
            others = [max(others, key=self._danger)]
        elif aim == "leaders":
            others = [max(others, key=self.knockouts.__getitem__)]
        self.targets[index] = self._random.choice(others)

    def _exchange(self, events: dict[int, list[object]]) -> None:
        ended = []
        for index, happened in events.items():
            if self.targets[index] in self.places or (self.now + index) % RETARGET_TICKS == 0:
                self.retarget(index)
            for event in happened:
                if type(event) is Attacked:
                    self.boards[self.targets[index]].push(Incoming(event.rows))
                    self._last_attacker[self.targets[index]] = index
                elif type(event) is Ended:
                    ended.append(index)
        if ended:
            self._judge(ended)
        pressed_ticks = self.now - self._calm_ticks
        if self._calm_ticks and pressed_ticks > 0 and self.now % RAIN_TICKS == 0:
            for index in self.alive:
                self.boards[index].push(Incoming(1 + 2 * pressed_ticks // self._calm_ticks))

    def _judge(self, ended: list[int]) -> None:
        """Losers are out. A goal or a mod may declare a winner; then all the others are."""
        winners = [index for index in ended if self.boards[index].sim.one(Outcome).result == "won"]
        if len(winners) == 1:
            self.knock_out([index for index in self.alive if index != winners[0]])
        else:
            self.knock_out(list(self.alive) if winners else ended)

    def _danger(self, index: int) -> int:
        sim = self.boards[index].sim
        return len(sim.one(Occupancy).rows) + sum(sim.one(Garbage).waiting)

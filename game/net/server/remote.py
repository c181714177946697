"""A seat that is filled by a connection. The server replays its board, and checks it.

Silence is taken for a cut, and excuses lateness, but only so much of it in a round.
"""

import json
from collections import deque

from game.board.timeline import Timeline
from game.components.inputs import Edge, Incoming, Input, Message, Retune
from game.config.settings import BoardSettings
from game.match.players import PERSON
from game.net import limits
from game.net.protocol import Refused, Stretch
from game.net.stretches import Feed
from game.rules.handling import Handling
from game.rules.timing import TICKS_PER_SECOND as SECOND

SILENT_TICKS, MOST_SILENT_TICKS = SECOND // 2, 90 * SECOND
AHEAD_TICKS = 2 * SECOND
BEHIND_TICKS, CATCH_UP_TICKS = 3 * SECOND, 2 * SECOND
OWED_TICKS = 4 * SECOND  # within which garbage has to be in the journal
ASKING_TICKS = 15 * SECOND  # for which a mod's question may stop a board's clock
MOST_TICKS_A_STEP = 60
RETUNE_INPUTS = 10  # A change of handling counts as this many inputs.


class RemotePlayer:
    name = PERSON

    def __init__(self, fixed: dict[str, object]) -> None:
        """`fixed` is the handling that the ruleset leaves no choice of."""
        self._fixed = fixed
        self.fault: Refused | None = None
        """Why it has to go."""

    def begin(self, settings: BoardSettings, seed: int, *, rewinds: bool) -> None:
        self.board = Timeline(settings, seed, rewinds=False)
        self._feed = Feed(self.board)
        self._inputs = limits.Allowance(limits.INPUTS_A_TICK, limits.INPUTS_AT_ONCE)
        self._owed: deque[tuple[Input, int]] = deque()  # each with `_heard` when it was sent
        self._ticks = self._heard = self._paused = self._silent = 0  # in this round
        self._since_heard = self._late = self._asking = 0

    def note_message(self) -> None:
        self._since_heard = 0

    def take(self, stretch: Stretch, ticks: int) -> None:
        """`ticks` is the round's own clock. Raises Refused."""
        if stretch.to > ticks + AHEAD_TICKS + ticks // 100:
            raise Refused("clock")
        if len(stretch.locks) > stretch.to - self._feed.to:
            raise Refused(detail="locks")
        cost = 0
        for item in self._feed.add(stretch):
            if isinstance(item, Retune):
                cost += RETUNE_INPUTS
                self._check_handling(item.components[0])
            elif isinstance(item, Incoming | Message):
                self._check_owed(item)
            cost += type(item) is Edge
        if not self._inputs.spend(cost, stretch.to):
            raise Refused("flood")

    def _check_owed(self, item: Input) -> None:
        if not (self._owed and _is_same(self._owed.popleft()[0], item)):
            raise Refused("garbage")

    def _check_handling(self, handling: object) -> None:
        if not (
            isinstance(handling, Handling) and handling == handling.model_copy(update=self._fixed)
        ):
            raise Refused("diverged")

    def step(self) -> list[object]:
        """It plays all that has arrived."""
        events: list[object] = []
        if not (self.fault or self.board.sim.over):
            try:
                for _ in range(MOST_TICKS_A_STEP):
                    if not self._feed.backlog:
                        break
                    events += self._feed.play()
                    self._asking = 0
                self._keep_time()
            except Refused as fault:
                self.fault = fault
        return events

    def _keep_time(self) -> None:
        sim = self.board.sim
        self._ticks += 1
        self._since_heard += 1
        if sim.mods and sim.asking and self._asking < ASKING_TICKS:
            self._asking += 1
            self._paused += 1
        elif self._since_heard > SILENT_TICKS:
            self._silent += 1
            if self._silent > MOST_SILENT_TICKS:
                raise Refused("connection")
        else:
            self._heard += 1
            is_behind = self._ticks - self._paused - self._feed.to > BEHIND_TICKS
            self._late = self._late + 1 if is_behind else 0
            if self._late > CATCH_UP_TICKS:
                raise Refused("clock")
            if self._owed and self._heard - self._owed[0][1] > OWED_TICKS:
                raise Refused("garbage")

    def receive(self, item: Input) -> None:
        self._owed.append((item, self._heard))

    def close(self) -> None:
        """The connection is the room's."""


def _is_same(owed: Input, entered: Input) -> bool:
    if isinstance(owed, Message) and isinstance(entered, Message):
        return (owed.kind, json.loads(owed.values)) == (entered.kind, json.loads(entered.values))
    return owed == entered

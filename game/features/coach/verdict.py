"""What the coach thinks of one move."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from game.engine.bot.finders import Move
from game.features.coach.aftermath import cleanness_of
from game.features.coach.aim import Aim
from game.features.coach.moves import PlayedMove
from game.features.coach.reasons import Reason, reason_for

Grade = Literal["best", "good", "slip", "mistake", "blunder"]
Excuse = Literal["plan", "won", "lost"]
"""The move was part of a plan that worked, or won the game, or came when it was lost already."""

# The least loss of each grade
GOOD, SLIP, MISTAKE, BLUNDER = 3, 12, 25, 45
GRADES: tuple[tuple[float, Grade], ...] = (
    (BLUNDER, "blunder"),
    (MISTAKE, "mistake"),
    (SLIP, "slip"),
    (GOOD, "good"),
)


@dataclass(frozen=True)
class Verdict:
    loss: float  # from 0 to 100
    better: Move | None = None
    excuse: Excuse | None = None

    @property
    def grade(self) -> Grade:
        return next((grade for least, grade in GRADES if self.loss >= least), "best")

    @property
    def is_flawed(self) -> bool:
        return self.loss >= SLIP

    @property
    def accuracy(self) -> float:
        return 100 * math.exp(-self.loss / MISTAKE)


@dataclass(frozen=True)
class Graded:
    number: int  # from 1, counting on through the rounds
    turn: PlayedMove
    verdict: Verdict
    aim: Aim

    @property
    def better(self) -> Move | None:
        """The better move, unless it is so little better that it is not worth showing."""
        return self.verdict.better if self.verdict.loss >= GOOD else None

    @cached_property
    def reason(self) -> Reason | None:
        return self.better and reason_for(self.turn, self.better, self.aim)

    @cached_property
    def cleanness(self) -> float:
        return cleanness_of(self.turn.view, self.turn.move)

"""Checks what a mod has written to the board's components, so that a mistake is named at once."""

from numbers import Real
from typing import Any, get_args

import esper

from game.components.board import Garbage, Outcome, Queue, Speed, Stats
from game.components.proposals import Award, Clear, Fall, Intent, Intents, Shift, Turn
from game.ecs.tick import Tick

WHOLE_NUMBERS = (
    (Award, "points"),
    (Award, "attack"),
    (Speed, "percent"),
    (Queue, "wait_ticks"),
    (Stats, "score"),
    (Stats, "lines"),
    (Stats, "level"),
)


def validate(tick: Tick) -> None:
    """Fractions are rounded down, since all state is whole numbers. Anything else raises."""
    if not esper.entity_exists(tick.board):
        raise ValueError("the board's own entity has been deleted")
    for kind, name in WHOLE_NUMBERS:
        component: object = tick.one(kind)
        if type(value := getattr(component, name)) is not int:
            setattr(component, name, whole(value, f"{kind.__name__}.{name}"))
    if (clear := tick.one(Clear)).rows != ():
        clear.rows = tuple(whole(y, "each of Clear.rows") for y in clear.rows)
    if (garbage := tick.one(Garbage)).waiting != []:
        batches = [whole(rows, "each of Garbage.waiting") for rows in garbage.waiting]
        garbage.waiting = [rows for rows in batches if rows > 0]
    if (result := tick.one(Outcome).result) not in (None, "won", "lost"):
        raise ValueError(f'Outcome.result must be "won", "lost" or None, not {result!r}')
    for intent in tick.one(Intents):
        match intent:
            case Shift(amount) | Turn(amount) | Fall(amount) if type(amount) is not int:
                raise TypeError(f"{intent!r} needs a whole number")
            case _ if not isinstance(intent, get_args(Intent)):
                raise TypeError(f"{intent!r} is not an intent, such as Shift(-1)")


def whole(value: Any, name: str) -> int:
    if not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    return int(value // 1)  # type: ignore[call-overload,no-any-return]

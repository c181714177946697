"""A mod's question to the player. The answer is an input, `Chosen`."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.components.checked import check_inside, check_types

MOST_CARDS = 9


@dataclass(frozen=True, slots=True)
class Card:
    title: str
    text: str = ""
    picture: str | None = None  # a path within the mod

    def __post_init__(self) -> None:
        check_types(self)
        if self.picture is not None:
            check_inside(self.picture)


@dataclass(frozen=True, slots=True)
class Ask:
    """Emit one, and the board stands still after this tick until a card has been picked."""

    name: str
    cards: Sequence[Card]

    def __post_init__(self) -> None:
        check_types(self)
        object.__setattr__(self, "cards", tuple(self.cards))
        if not (0 < len(self.cards) <= MOST_CARDS and all(isinstance(c, Card) for c in self.cards)):
            raise TypeError(f"Ask.cards must be a list of 1 to {MOST_CARDS} Cards")

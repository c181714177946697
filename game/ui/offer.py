"""What one card on the home screen says and does."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from game.config.presentation import HomeCard
from game.config.settings import Request


@dataclass(frozen=True)
class Offer:
    id: str
    title: str
    about: str = ""  # It is shown while the card has the focus.
    status: str = ""  # the card's second line
    group: str = "more"  # the heading that it is under; screens/home.py lists them
    action: Callable[[], object] | None = None  # what choosing it does, if it has no `request`
    request: Request | None = None  # the game that choosing it starts
    card: HomeCard = field(default_factory=HomeCard)  # its colour and its art
    rules: str = ""  # the title of its ruleset, if the player has chosen one other than the usual
    medal: int = 0
    bot: str = ""  # the level that it asks for
    picture: Path | None = None
    theme: str = ""  # of a ruleset with a window of its own, whose picture is in those colours
    choices: tuple["Offer", ...] = ()  # If it has several, it asks which.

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
    bot: str = ""  # the bot level that this game is played against
    picture: Path | None = None
    # For a ruleset with its own window, this is the theme that colours the card's picture.
    theme: str = ""
    is_stage: bool = False  # whether its mode has a place in a campaign
    is_won: bool = False
    locked_by: tuple[str, ...] = ()  # the titles of the modes that have to be won first
    choices: tuple["Offer", ...] = ()  # If there are several, a dialog asks which one to play.

    @property
    def is_campaign(self) -> bool:
        """Whether its choices are stages, which have a page of their own."""
        return len(self.choices) > 1 and any(choice.is_stage for choice in self.choices)

"""The schema of a file in `puzzles/`."""

import hashlib
from typing import Annotated

from pydantic import AfterValidator, Field

from game.rules.fields import FORMAT, Count, Format, Id, Several, Table, Text
from game.rules.geometry import drawn_rows
from game.rules.task import Task

Rows = Annotated[
    Several[Annotated[str, Field(max_length=2000)]],
    AfterValidator(lambda rows: tuple(drawn_rows("\n".join(rows).upper()))),
]


class PuzzleEntry(Table):
    """One [[puzzle]]."""

    title: Text = ""
    """Its name."""
    text: Annotated[str, Field(max_length=400)] = ""
    """Advice. An action between braces, such as {hold}, is shown as its key."""
    field: Rows = ()
    """The cells, top row first: "." is empty, and any letter a cell."""
    fumen: Annotated[str, Field(max_length=100_000)] = ""
    """A fumen string or URL, in place of `field`. Only its first page is read."""
    queue: Several[Annotated[str, Field(max_length=200)]] = ()
    """All the blocks that there are, such as "TIO". The last may come out of hold."""
    outline: Rows = ()
    """Drawn as the field is, with the letter of the block that goes in each place."""
    hide_outline: bool = False
    """Do not show the outline, so that the player has to find it."""
    goal: Task = Field(default_factory=Task)

    @property
    def key(self) -> str:
        """The hash under which progress is stored. It survives renaming or moving a puzzle."""
        goal = self.goal.model_dump(exclude_defaults=True)
        content = ascii((self.field, self.queue, self.outline, sorted(goal.items())))
        return hashlib.sha256(content.encode()).hexdigest()[:12]


class Header(Table):
    """A file of puzzles."""

    format: Format = FORMAT
    """The version of this file's format."""
    title: Text = ""
    """The name shown on screen."""
    description: Text = ""
    """One line about it."""
    ruleset: Id = "guideline"
    """The ruleset on which they are played, with no gravity."""
    lesson: bool = False
    """It is listed under Lessons, and each of its puzzles leads straight to the next."""
    order: Count = 100
    """Files are listed in order of this."""


TABLES = {"Puzzle files": Header, "A [[puzzle]]": PuzzleEntry}
"""The tables that the reference page describes, by heading."""

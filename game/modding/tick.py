"""The tick of a board. Mods know this class by the name `Tick`."""

import dataclasses
import json

from game.base.language import unknown
from game.components.board import Side
from game.components.checked import check_choice, shown
from game.components.events import Sending
from game.components.inputs import Message
from game.ecs.tick import Tick
from game.modding.mod import name_of_class
from game.modding.plain import fields_to_json
from game.rules.ruleset import Rules
from game.systems.cells import deal_block

MOST_MESSAGE_BYTES = 10_000


class BoardTick(Tick):
    """A sixtieth of a second on one board."""

    __slots__ = ()

    @property
    def seat(self) -> int:
        """This board's number in its match, from 0."""
        return self.one(Side).seat

    @property
    def team(self) -> int:
        """This board's team, from 0. If the match has no teams, each seat is a team of its own."""
        return self.one(Side).team

    def deal(self, name: str, at: int = 0) -> int:
        """Put the ruleset's block of this name in the queue, and return its entity.

        Raises ValueError if there is no such block.
        """
        blocks = self.one(Rules).blocks
        if str(name).upper() not in blocks:
            raise ValueError(unknown(str(name), blocks))
        return deal_block(self, str(name).upper(), at)

    def send(self, event: object, to: str = "target") -> None:
        """Emit an event on the next tick of other boards: "target", "opponents" or "allies".

        Raises TypeError unless the event is a dataclass of plain values.
        """
        check_choice("to", to, ("target", "opponents", "allies"))
        if isinstance(event, type) or not dataclasses.is_dataclass(event):
            raise TypeError(f"send needs an instance of a dataclass, not {shown(event)}")
        values = json.dumps(fields_to_json(event), separators=(",", ":"))
        if len(values) > MOST_MESSAGE_BYTES:
            raise ValueError(f"an event that is sent may take {MOST_MESSAGE_BYTES:,} bytes at most")
        self.emit(Sending(Message(name_of_class(type(event)), values), to))

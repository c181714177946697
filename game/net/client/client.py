"""Someone's stay in a room: what they know of it, and the match that they play or watch."""

import base64
from collections.abc import Callable, Iterator

from game.language import tr
from game.match.players import Player
from game.match.runner import Events
from game.modding.errors import ModError
from game.net import protocol
from game.net.client.connection import CUT_SECONDS, Connection, Lost, Wire
from game.net.client.match import OnlineMatch
from game.net.client.mods import OwnMods
from game.net.limits import NAME_LETTERS, PASSWORD_LETTERS
from game.net.protocol import VERSION, Ask, Hello, Notice, Packet, Reason, Refused, plain
from game.net.reasons import why_ended


def hello_from(name: str, password: str = "", *, watch: bool = False) -> Hello:
    name, password = plain(name, NAME_LETTERS) or tr("Player"), plain(password, PASSWORD_LETTERS)
    return Hello(version=VERSION, name=name, password=password, watch=watch)


class Client:
    def __init__(
        self, dial: Callable[[], Wire], hello: Hello, mods: OwnMods, seat: Callable[[], Player]
    ) -> None:
        """`seat` makes whoever plays our board in a match."""
        self.connection, self.mods, self._seat = Connection(dial, hello), mods, seat
        self.menu: protocol.Menu | None = None
        self.room: protocol.RoomState | None = None
        self.match: OnlineMatch | None = None
        """The latest, which may have ended."""
        self.notices: list[Notice] = []
        self.end_message: str | None = None
        """Why the stay is over, in words."""
        self.reason: Reason | None = None

    @property
    def me(self) -> protocol.Entry | None:
        welcome, members = self.connection.welcome, self.room.members if self.room else []
        return next((m for m in members if welcome and m.member == welcome.member), None)

    @property
    def is_host(self) -> bool:
        return bool(self.room and self.me and self.room.host == self.me.member)

    @property
    def is_cut(self) -> bool:
        return bool(self.connection.welcome) and self.connection.silent_seconds > CUT_SECONDS / 2

    def send(self, packet: Packet) -> None:
        if self.end_message is None:
            self.connection.link.send(packet)

    def set_ready(self, ready: bool = True) -> None:
        """Nothing happens unless the room's mods can be run."""
        if self.room and self.mods.can_run(self.room.mods):
            self.send(protocol.Ready(ready=ready, mods=self.room.mods))

    def leave(self, end_message: str = "") -> None:
        self.send(Ask(to="leave"))
        if self.end_message is None:
            self.end_message = end_message
            self.connection.close()
            if self.match:
                self.match.runner.close()

    def advance(self, seconds: float = 0) -> Iterator[Events]:
        """Each event is of the `match` as it then is. With no time, it only answers a key."""
        try:
            if self.end_message is None and seconds:
                for packet in self.connection.packets(seconds):
                    yield from filter(None, [self._hear(packet)])
            if self.end_message is None and self.match:
                yield from self.match.advance(seconds)
        except Refused as why:
            self.reason = why.reason
            self.leave(why_ended(why.reason, why.detail))
        except Lost as why:
            has_joined = self.connection.welcome is not None
            lost = tr("The connection to the server was lost.")
            detail = plain(str(why), 200)
            self.leave(lost if has_joined else f"{tr('No server answers there.')} {detail}".strip())
        except ModError as error:
            self.leave(why_ended("failed", f"{error.name}: {error.reason}"))

    def _hear(self, packet: protocol.FromServer) -> Events | None:
        match, is_running = self.match, self.match and not self.match.ended
        match packet:
            case protocol.Menu():
                self.menu = packet
            case protocol.RoomState():
                self.room = packet
            case Notice():
                self.notices = [*self.notices[-9:], packet]
            case protocol.Began():
                self._begin(packet)
            case protocol.Update() if match and is_running:
                return match.hear(packet)
            case protocol.ReplayPart(data=data) if match and is_running:
                try:
                    match.add_to_replay(base64.b64decode(data))
                except ValueError:
                    raise Refused(detail="replay") from None
            case protocol.Ended() if match and is_running:
                match.end(packet)
                match.runner.close()
        return None

    def _begin(self, began: protocol.Began) -> None:
        if self.match and self.match.player and not self.match.ended:
            raise Refused(detail="began")
        self.match = None
        if self.mods.can_run(began.mods):
            began = began.model_copy(
                update={"mode": self.mods.safe_mode_name(began.mode, began.mods)}
            )
            self.match = OnlineMatch(began, self.mods.load(began.mods), self._seat(), self.send)
        elif began.seat is not None:  # We never said that we were ready for those.
            raise Refused(detail="mods")

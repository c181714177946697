"""All the rooms of a server, and the connections that lead into them."""

import hmac
from concurrent.futures import Executor
from dataclasses import dataclass

from game.net import limits
from game.net.addresses import room_in
from game.net.protocol import Hello, Refused, Welcome, encoded, from_client
from game.net.server.games import Games
from game.net.server.member import Member, Socket, turn_away
from game.net.server.room import Room, log
from game.rules.timing import TICKS_PER_SECOND


@dataclass
class Connection:
    path: str
    address: str
    opened: float
    place: tuple[Room, Member] | None = None  # once it has greeted


class Server:
    def __init__(self, games: Games, worker: Executor | None, rooms: int = limits.ROOMS) -> None:
        """Bots think in the `worker`."""
        self._games, self._worker, self._most_rooms = games, worker, rooms
        self.rooms: dict[str, Room] = {}
        self._connections: dict[Socket, Connection] = {}
        self._seconds, self._ticks = 0.0, 0

    def connect(self, socket: Socket, path: str, address: str) -> None:
        """Connections with no `address` are from this computer, and have no limit of their own."""
        own = sum(other.address == address for other in self._connections.values())
        has_too_many = address and own >= limits.CONNECTIONS_OF_ONE_ADDRESS
        if has_too_many or len(self._connections) >= limits.CONNECTIONS:
            turn_away(socket, Refused("full"))
        else:
            self._connections[socket] = Connection(path, address, self._seconds)

    def disconnect(self, socket: Socket) -> None:
        connection = self._connections.pop(socket, None)
        if connection and connection.place and connection.place[1].socket is socket:
            connection.place[1].hang_up()

    def receive(self, socket: Socket, text: str | bytes) -> None:
        connection = self._connections.get(socket)
        if connection is None or (connection.place and connection.place[1].socket is not socket):
            return
        try:
            packet = from_client(text)
            if connection.place:
                connection.place[0].receive(connection.place[1], packet)
            elif isinstance(packet, Hello):
                self._greet(socket, connection, packet)
            else:
                raise Refused(detail="hello")
        except Refused as why:
            if connection.place:
                connection.place[0].remove(connection.place[1], why)
            else:
                turn_away(socket, why)
            self.disconnect(socket)

    def _greet(self, socket: Socket, connection: Connection, hello: Hello) -> None:
        if (name := room_in(connection.path)) is None:
            raise Refused(detail="room")
        name = "" if self._most_rooms == 1 else name  # Any path leads into a hosted game.
        room, is_new = self.rooms.get(name), name not in self.rooms
        if hello.token:
            token, members = hello.token.encode(), room.members if room else []
            member = next(
                (m for m in members if hmac.compare_digest(m.token.encode(), token)), None
            )
            if not (room and member and member.link.can_resume(hello.ack)):
                raise Refused("expired")
            member.hang_up()
        else:
            if is_new and len(self.rooms) >= self._most_rooms:
                raise Refused("full")
            room = room or Room(name, hello.password, self._games, self._worker, self._has_room)
            member, self.rooms[name] = room.admit(hello), room
        connection.place, member.socket = (room, member), socket
        ack = member.link.received
        socket.send(
            encoded(Welcome(ack=ack, member=member.number, token=member.token, made_room=is_new))
        )
        member.link.connect(socket.send, hello.ack)

    def _has_room(self, boards: int, bots: int) -> bool:
        referees = [room.referee for room in self.rooms.values() if room.referee]
        boards += sum(len(referee.runner.players) for referee in referees)
        return boards <= limits.BOARDS and bots + sum(r.bots for r in referees) <= limits.BOTS

    def advance(self, seconds: float) -> None:
        """This much time has passed. No tick is ever dropped, since the clients' clocks go on."""
        self._seconds += seconds
        ticks = int(self._seconds * TICKS_PER_SECOND + 1e-6) - self._ticks
        self._ticks += ticks
        for name, room in list(self.rooms.items()):
            try:
                room.advance(ticks, seconds)
            except Exception:  # Whatever is wrong with one room, the others play on.
                log.exception("%r has failed", name)
                self._close(room, Refused("failed"))
            if not room.members:
                del self.rooms[name]
        for socket, connection in list(self._connections.items()):
            if not connection.place and self._seconds - connection.opened > limits.GREETING_SECONDS:
                socket.close()
                self.disconnect(socket)

    def stop(self) -> None:
        for room in self.rooms.values():
            self._close(room, Refused("stopped"))

    def _close(self, room: Room, why: Refused) -> None:
        while room.members:
            room.members.pop().hang_up(why)

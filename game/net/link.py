"""Numbers the messages of one end, so that none is lost or doubled when a connection is resumed."""

from collections import deque
from collections.abc import Callable

from game.net import limits
from game.net.protocol import Beat, Packet, Refused, encoded

BEAT_SECONDS = 0.25


class Link:
    def __init__(self) -> None:
        self.received = 0
        self._sent = 0
        self._unanswered: deque[str] = deque()
        self._write: Callable[[str], None] | None = None
        self._quiet_seconds = 0.0

    @property
    def is_connected(self) -> bool:
        return self._write is not None

    @property
    def is_clogged(self) -> bool:
        return len(self._unanswered) > limits.UNANSWERED_MESSAGES

    def can_resume(self, ack: int) -> bool:
        return 0 <= self._sent - ack <= len(self._unanswered)

    def connect(self, write: Callable[[str], None], ack: int) -> None:
        """Send again all after the `ack` that the other end has. Raises Refused."""
        self._answered(ack)
        self._write = write
        for text in self._unanswered:
            write(text)

    def disconnect(self) -> None:
        self._write = None

    def send(self, packet: Packet | str) -> None:
        """Text is a packet that has been `encoded`."""
        self._sent, self._quiet_seconds = self._sent + 1, 0
        body = packet if isinstance(packet, str) else encoded(packet)
        self._unanswered.append(text := f'{{"n":{self._sent},"ack":{self.received},{body[1:]}')
        if self._write:
            self._write(text)

    def keep_alive(self, seconds: float) -> None:
        """This much time has passed."""
        self._quiet_seconds += seconds
        if self._write and self._quiet_seconds >= BEAT_SECONDS:
            self.send(Beat())

    def accept(self, packet: Packet) -> None:
        """Raises Refused if it is not the next."""
        if packet.n != self.received + 1:
            raise Refused(detail="n")
        self.received += 1
        # One that is sent again has the `ack` of its first sending.
        self._answered(max(packet.ack, self._sent - len(self._unanswered)))

    def _answered(self, ack: int) -> None:
        if not self.can_resume(ack):
            raise Refused(detail="ack")
        while len(self._unanswered) > self._sent - ack:
            self._unanswered.popleft()

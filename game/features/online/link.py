"""Numbers the messages of one end, so that none is lost or doubled when a connection is resumed.

Only about WINDOW_BYTES may be on their way at one time. Other messages wait here, where a newer
state can still replace an older one. So an end that has vanished costs little memory.
"""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from game.features.online import limits
from game.features.online.protocol import Beat, Packet, Refused, encoded

BEAT_SECONDS = 0.25
WINDOW_BYTES = 128_000  # how much may be sent before the other end confirms that it has arrived
OVERHEAD_BYTES = 100  # the memory that Python needs for a message, besides its text


class _Message(NamedTuple):
    text: str  # the JSON without `n` and `ack`, so that many links can share it
    own_bytes: int  # how much the message adds to this link's backlog


_LATEST_STATE = _Message("", own_bytes=0)
"""A placeholder among the waiting messages. The newest state is sent in its place."""


class Link:
    def __init__(self) -> None:
        self.received = 0
        self._sent = 0
        self._unanswered: deque[_Message] = deque()
        self._waiting: deque[_Message] = deque()
        self._waiting_state = ""
        self._unanswered_bytes = 0
        self._backlog_bytes = 0
        self._write: Callable[[str], None] | None = None
        self._quiet_seconds = 0.0

    @property
    def is_connected(self) -> bool:
        return self._write is not None

    @property
    def is_backed_up(self) -> bool:
        """Whether a message that is sent now would have to wait."""
        return not self._write or self._unanswered_bytes >= WINDOW_BYTES

    @property
    def is_clogged(self) -> bool:
        return self._backlog_bytes > limits.BACKLOG_BYTES

    def can_resume(self, ack: int) -> bool:
        return 0 <= self._sent - ack <= len(self._unanswered)

    def connect(self, write: Callable[[str], None], ack: int) -> None:
        """Start to send through `write`, and resend every message after number `ack`.

        Raises Refused.
        """
        self._answered(ack)
        self._write = write
        for number, message in enumerate(self._unanswered, start=ack + 1):
            self._write_numbered(number, message.text)
        self._flush()

    def disconnect(self) -> None:
        self._write = None

    def send(self, packet: Packet | str, *, is_shared: bool = False) -> None:
        """Send a packet, or the text that `encoded` has made from one.

        If all of a room's links share the text, pass `is_shared`. Its length is then not counted in
        this link's backlog.
        """
        text = packet if isinstance(packet, str) else encoded(packet)
        message = _Message(text, OVERHEAD_BYTES + (0 if is_shared else len(text)))
        self._waiting.append(message)
        self._backlog_bytes += message.own_bytes
        self._flush()

    def send_state(self, text: str) -> None:
        """Send this in place of any earlier state that is still waiting."""
        if not self._waiting_state:
            self._waiting.append(_LATEST_STATE)
        self._waiting_state = text
        self._flush()

    def keep_alive(self, seconds: float) -> None:
        """Note that this much time has passed, and send a Beat if the link has been quiet.

        A Beat has no number, so it never waits behind other messages.
        """
        self._quiet_seconds += seconds
        if self._write and self._quiet_seconds >= BEAT_SECONDS:
            self._quiet_seconds = 0
            self._write(encoded(Beat(ack=self.received)))

    def accept(self, packet: Packet) -> None:
        """Count a packet that has arrived. Raises Refused if its number or its `ack` is wrong."""
        if not isinstance(packet, Beat):
            if packet.n != self.received + 1:
                raise Refused(detail="n")
            self.received += 1
        self._answered(max(packet.ack, self._sent - len(self._unanswered)))
        self._flush()

    def _flush(self) -> None:
        while self._waiting and not self.is_backed_up:
            message = self._waiting.popleft()
            if message is _LATEST_STATE:
                message = message._replace(text=self._waiting_state)
                self._waiting_state = ""
            self._sent += 1
            self._unanswered.append(message)
            self._unanswered_bytes += OVERHEAD_BYTES + len(message.text)
            self._write_numbered(self._sent, message.text)

    def _write_numbered(self, number: int, text: str) -> None:
        assert self._write
        self._quiet_seconds = 0
        self._write(f'{{"n":{number},"ack":{self.received},{text[1:]}')

    def _answered(self, ack: int) -> None:
        if not self.can_resume(ack):
            raise Refused(detail="ack")
        while len(self._unanswered) > self._sent - ack:
            message = self._unanswered.popleft()
            self._unanswered_bytes -= OVERHEAD_BYTES + len(message.text)
            self._backlog_bytes -= message.own_bytes

"""The address of a room, as people type it."""

from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import quote, unquote, urlsplit

from game.config.problems import BadInput
from game.language import tr
from game.net import limits

PORT = 7420


class Address(NamedTuple):
    host: str
    port: int = PORT
    room: str = ""
    is_secure: bool = False

    @property
    def url(self) -> str:
        """Every spelling of a room gives one path, which is what a proxy in front goes by."""
        return f"{'wss' if self.is_secure else 'ws'}://{self._place}/{quote(self.room)}"

    @property
    def _place(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def __str__(self) -> str:
        return "wss://" * self.is_secure + self._place + f"/{self.room}" * bool(self.room)


def room_in(path: str) -> str | None:
    """None if no room can have that name."""
    name = unquote(path).strip("/ ").casefold()
    return name if len(name) <= limits.ROOM_LETTERS and name.isprintable() else None


def address_from(text: str) -> Address:
    """`ws[s]://HOST[:PORT][/ROOM]`, or that without its start. Raises BadInput."""
    typed = normalize("NFKC", text[:500]).replace("。", ".").strip()  # as a Chinese keyboard types
    try:
        url = urlsplit(typed if "://" in typed else f"ws://{typed}", allow_fragments=False)
        host, port, room = url.hostname or "", url.port, room_in(url.path)
        is_host = host.encode("idna") and host.isprintable() and " " not in host
    except ValueError:
        is_host = False
    if not is_host or url.scheme not in ("ws", "wss") or url.query or "@" in url.netloc:
        raise BadInput(tr("an address is HOST, HOST:PORT/ROOM, or that after ws:// or wss://"))
    if room is None:
        raise BadInput(tr("a room's name has at most {most} letters", most=limits.ROOM_LETTERS))
    is_secure = url.scheme == "wss"
    return Address(host, port or (443 if is_secure else PORT), room, is_secure)

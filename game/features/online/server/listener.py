"""Gives a Server its WebSockets and its clock."""

import asyncio
import contextlib
import gc
import ipaddress
import logging
import signal
import socket
import sys
import time
from collections.abc import Callable
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from game.engine.bot.worker import Worker
from game.features.online import limits
from game.features.online.addresses import EVERYWHERE
from game.features.online.link import WINDOW_BYTES
from game.features.online.server.games import Games
from game.features.online.server.server import Server

BEAT_SECONDS = 1 / 30
MAX_UNSENT_BYTES = limits.SERVER_MESSAGE_BYTES + 2 * WINDOW_BYTES
MAX_SOCKETS = 400 if sys.platform == "win32" else limits.CONNECTIONS + 20
"""This counts sockets that have not sent Hello too. On Windows, select() fails beyond 512."""


class _CountedConnection(ServerConnection):
    """A connection that closes at once if too many sockets are open."""

    open_sockets = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        _CountedConnection.open_sockets += 1
        if self.open_sockets > MAX_SOCKETS:
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        _CountedConnection.open_sockets -= 1
        super().connection_lost(exc)


class WebSocket:
    def __init__(self, connection: ServerConnection) -> None:
        self._connection = connection
        self._closing: asyncio.Task[None] | None = None

    def send(self, text: str) -> None:
        transport = self._connection.transport
        if transport.get_write_buffer_size() > MAX_UNSENT_BYTES:  # The client is not reading.
            transport.abort()
        elif not transport.is_closing():
            broadcast([self._connection], text)  # Unlike `send`, this does not wait.

    def close(self) -> None:
        self._closing = self._closing or asyncio.create_task(self._connection.close())


def _address_of(connection: ServerConnection) -> str:
    """Return the client's address.

    The X-Real-IP header is trusted only if it comes from a proxy on this computer.
    """
    address = ipaddress.ip_address(connection.remote_address[0])
    address = getattr(address, "ipv4_mapped", None) or address
    if address.is_loopback and connection.request:
        return "".join(connection.request.headers.get_all("X-Real-IP")[:1])
    return str(address)


def _place(host: str, port: int) -> dict[str, Any]:
    """Return where `serve` is to listen. EVERYWHERE means IPv6 too, if this computer has it."""
    if host in (EVERYWHERE, "::") and socket.has_dualstack_ipv6():
        both = socket.create_server(("::", port), family=socket.AF_INET6, dualstack_ipv6=True)
        return {"sock": both}
    return {"host": host, "port": port}


class _Stopwatch:
    """Measures the time between beats.

    It also reads the wall clock, because on most systems `monotonic` stands still while the
    computer sleeps.
    """

    def __init__(self) -> None:
        self.steady = time.monotonic()
        self._wall = time.time()

    def lap(self) -> float:
        steady = self.steady
        wall = self._wall
        self.steady = time.monotonic()
        self._wall = time.time()
        has_slept = self._wall - wall > self.steady - steady + 1
        return self._wall - wall if has_slept else self.steady - steady


def listen(
    games: Games,
    host: str,
    port: int,
    ready: Callable[[int], object],
    maker_has_gone: Callable[[], bool] | None = None,
) -> None:
    """Serve until interrupted. `ready` is called with the port. Raises OSError.

    A game that hosts a server passes `maker_has_gone`. Such a server holds only one room. It also
    ends when that function returns True, or when everyone has left the room.
    """
    logging.getLogger("websockets").setLevel(logging.CRITICAL)  # It would log every port scan.
    with Worker() as worker, contextlib.suppress(KeyboardInterrupt):
        server = Server(games, worker, time.perf_counter, 1 if maker_has_gone else limits.ROOMS)
        # Windows' usual loop closes the listening socket if a client resets while it is accepted.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(_serve(server, host, port, ready, maker_has_gone))


async def _serve(
    server: Server,
    host: str,
    port: int,
    ready: Callable[[int], object],
    maker_has_gone: Callable[[], bool] | None,
) -> None:
    async def attend(connection: ServerConnection) -> None:
        assert connection.request
        web_socket = WebSocket(connection)
        server.connect(web_socket, connection.request.path, _address_of(connection))
        try:
            with contextlib.suppress(ConnectionClosed):
                async for text in connection:
                    server.receive(web_socket, text)
        finally:
            server.disconnect(web_socket)

    stopping = asyncio.Event()
    with contextlib.suppress(NotImplementedError):  # as on Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)
    # Refuse any request with an Origin header, since such a request comes from a web page.
    async with serve(
        attend,
        **_place(host, port),
        create_connection=_CountedConnection,
        origins=[None],
        compression=None,
        ping_interval=None,
        close_timeout=1,
        max_size=limits.CLIENT_MESSAGE_BYTES,
    ) as listener:
        await asyncio.to_thread(ready, next(iter(listener.sockets)).getsockname()[1])
        gc.freeze()
        stopwatch = _Stopwatch()
        was_used = False
        try:
            while not stopping.is_set():
                if maker_has_gone and (maker_has_gone() or (was_used and not server.rooms)):
                    break
                was_used |= bool(server.rooms)
                await asyncio.sleep(max(0.002, stopwatch.steady + BEAT_SECONDS - time.monotonic()))
                server.advance(stopwatch.lap())
        finally:
            server.stop()

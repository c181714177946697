"""Gives a Server its WebSockets and its clock."""

import asyncio
import contextlib
import gc
import ipaddress
import logging
import signal
import time
from collections.abc import Callable

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from game.bot.worker import Worker
from game.net import limits
from game.net.server.games import Games
from game.net.server.server import Server

BEAT_SECONDS = 1 / 30
MOST_UNSENT_BYTES = 16_000_000


class WebSocket:
    def __init__(self, connection: ServerConnection) -> None:
        self._connection = connection
        self._closing: asyncio.Task[None] | None = None

    def send(self, text: str) -> None:
        transport = self._connection.transport
        if transport.get_write_buffer_size() > MOST_UNSENT_BYTES:  # It is not reading.
            transport.abort()
        elif not transport.is_closing():
            broadcast([self._connection], text)  # Unlike `send`, this does not wait.

    def close(self) -> None:
        self._closing = self._closing or asyncio.create_task(self._connection.close())


def _address_of(connection: ServerConnection) -> str:
    """Only a proxy on this computer is believed about whom it speaks for."""
    address: str = connection.remote_address[0]
    if ipaddress.ip_address(address).is_loopback and connection.request:
        return "".join(connection.request.headers.get_all("X-Real-IP")[:1])
    return address


def listen(
    games: Games,
    host: str,
    port: int,
    ready: Callable[[int], object],
    maker_has_gone: Callable[[], bool] | None = None,
) -> None:
    """Until it is interrupted. `ready` gets the port. Raises OSError.

    A server that has a maker holds one room, and also ends once that is empty.
    """
    logging.getLogger("websockets").setLevel(logging.CRITICAL)  # It would log every port scan.
    with Worker() as worker, contextlib.suppress(KeyboardInterrupt):
        server = Server(games, worker, 1 if maker_has_gone else limits.ROOMS)
        asyncio.run(_serve(server, host, port, ready, maker_has_gone))


async def _serve(
    server: Server,
    host: str,
    port: int,
    ready: Callable[[int], object],
    maker_has_gone: Callable[[], bool] | None,
) -> None:
    async def attend(connection: ServerConnection) -> None:
        assert connection.request
        server.connect(
            socket := WebSocket(connection), connection.request.path, _address_of(connection)
        )
        try:
            with contextlib.suppress(ConnectionClosed):
                async for text in connection:
                    server.receive(socket, text)
        finally:
            server.disconnect(socket)

    stopping = asyncio.Event()
    with contextlib.suppress(NotImplementedError):  # as on Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)
    # A request that has an Origin is from a web page, which has no business here.
    async with serve(
        attend,
        host,
        port,
        origins=[None],
        compression=None,
        ping_interval=None,
        close_timeout=1,
        max_size=limits.CLIENT_MESSAGE_BYTES,
    ) as listener:
        await asyncio.to_thread(ready, next(iter(listener.sockets)).getsockname()[1])
        gc.freeze()
        last, was_used = time.monotonic(), False
        try:
            while not stopping.is_set():
                if maker_has_gone and (maker_has_gone() or (was_used and not server.rooms)):
                    break
                was_used |= bool(server.rooms)
                await asyncio.sleep(max(0.002, last + BEAT_SECONDS - time.monotonic()))
                before, last = last, time.monotonic()
                server.advance(min(last - before, limits.RESUME_SECONDS))
        finally:
            server.stop()

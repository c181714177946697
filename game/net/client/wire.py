"""One WebSocket to a server, in a thread of its own, so that no frame waits for the network."""

import asyncio
import atexit
import contextlib
import queue
import ssl
import threading

import truststore
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from game.net import limits

MOST_WAITING = 64  # messages that the game has not taken; the server's next ones then wait


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """A server may not send us to an address that the player did not give."""
        return exc


class WebSocketWire:
    def __init__(self, url: str) -> None:
        self.failure: str | None = None
        self._arrived: queue.Queue[str | bytes] = queue.Queue(MOST_WAITING)
        self._leaving: asyncio.Queue[str | None] = asyncio.Queue()
        self._loop, self._is_closing = asyncio.new_event_loop(), False
        self._thread = threading.Thread(target=self._run, args=[url], name="network", daemon=True)
        self._thread.start()

    def send(self, text: str | None) -> None:
        with contextlib.suppress(RuntimeError):  # The loop has ended.
            self._loop.call_soon_threadsafe(self._leaving.put_nowait, text)

    def receive(self) -> list[str | bytes]:
        return [self._arrived.get() for _ in range(self._arrived.qsize())]

    def close(self) -> None:
        """After what has been sent."""
        self._is_closing = True
        self.send(None)
        if self._thread.is_alive():
            atexit.register(self._thread.join, 1)  # If the game ends, our last message still goes.

    def _run(self, url: str) -> None:
        failure = ""
        try:
            self._loop.run_until_complete(self._talk(url))
        except (OSError, ValueError, EOFError, WebSocketException) as error:
            failure = str(getattr(error, "strerror", None) or error)
        finally:
            self._loop.close()
            self.failure = failure

    async def _talk(self, url: str) -> None:
        async with _Connect(
            url,
            ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if url.startswith("wss") else None,
            proxy=None,
            compression=None,
            ping_interval=None,
            open_timeout=limits.GREETING_SECONDS,
            close_timeout=1,
            max_size=limits.SERVER_MESSAGE_BYTES,
        ) as socket:
            if self._is_closing:  # A greeting this late would unseat the connection that followed.
                return
            writing = asyncio.create_task(self._write(socket))
            try:
                async for text in socket:
                    while self._arrived.full() and not self._is_closing:
                        await asyncio.sleep(0.005)
                    if not self._is_closing:
                        self._arrived.put(text)
            finally:
                writing.cancel()

    async def _write(self, socket: ClientConnection) -> None:
        with contextlib.suppress(ConnectionClosed):
            while (text := await self._leaving.get()) is not None:
                await socket.send(text)
            await socket.close()

"""A TCP proxy on loopback that delays, stalls and cuts."""

import asyncio
import contextlib
import random
import subprocess
import sys
import threading
import time

COMMAND = [sys.executable, "-m", "game"]


@contextlib.contextmanager
def serving(*words):
    """A real server. Yields its process and its port."""
    command = [*COMMAND, "serve", "--port", "0", *words]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield server, int(server.stdout.readline().rpartition(b":")[2])
        finally:
            server.kill()


class Proxy:
    """`delay` and `jitter` are in seconds, each way."""

    def __init__(self, port, delay=0.0, jitter=0.0):
        self.delay, self.jitter, self.bytes = delay, jitter, 0
        self._to, self._writers, self._dice = port, set(), random.Random(0)
        self._stalled_until = self._cut_until = 0.0
        self._loop = asyncio.new_event_loop()
        self._server = self._loop.run_until_complete(asyncio.start_server(self._join, "127.0.0.1"))
        self.port = self._server.sockets[0].getsockname()[1]
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def stall(self, seconds):
        self._stalled_until = time.monotonic() + seconds

    def cut(self, seconds):
        """Break every connection, and any that is made meanwhile."""
        self._cut_until = time.monotonic() + seconds
        self._loop.call_soon_threadsafe(lambda: [w.transport.abort() for w in self._writers])

    def close(self):
        self.cut(10**9)
        self._loop.call_soon_threadsafe(self._server.close)

    async def _join(self, reader, writer):
        ends = [writer]
        with contextlib.suppress(OSError):
            if time.monotonic() >= self._cut_until:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._to)
                self._writers |= {*(ends := [writer, far_writer])}
                await asyncio.gather(self._pass(reader, far_writer), self._pass(far_reader, writer))
        for end in ends:
            end.close()
            self._writers.discard(end)

    async def _pass(self, reader, writer):
        on_its_way = asyncio.Queue()

        async def read():
            with contextlib.suppress(OSError):
                while data := await reader.read(65536):
                    self.bytes += len(data)
                    due = time.monotonic() + self.delay + self._dice.uniform(0, self.jitter)
                    on_its_way.put_nowait((due, data))
            on_its_way.put_nowait(None)

        reading = asyncio.create_task(read())
        while piece := await on_its_way.get():
            while (wait := max(piece[0], self._stalled_until) - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            if not writer.is_closing():
                writer.write(piece[1])
        await reading
        writer.close()

"""The server behind Host, in a process of its own so that it never holds up a frame.

It lasts while its maker's game is open and anyone is in its room.
"""

import contextlib
import multiprocessing
import socket
from multiprocessing.connection import Connection

from game.config.problems import BadInput
from game.engine.bot.worker import end_with_parent
from game.features.online.addresses import PORT
from game.modding.errors import ModError


class Hosting:
    def __init__(self, name: str, interface: str, mods: list[str]) -> None:
        context = multiprocessing.get_context("spawn")
        self._answer, its_end = context.Pipe()
        self._process = context.Process(target=_host, args=(name, interface, mods, its_end))
        self._process.start()
        its_end.close()

    def port(self) -> int | None:
        """Return the server's port, or None until it is listening.

        Stop asking once it is. Raises BadInput if it cannot listen.
        """
        try:
            answer = self._answer.recv() if self._answer.poll() else None
        except (EOFError, OSError) as error:
            answer = repr(error)
        if isinstance(answer, str):
            raise BadInput(answer)
        return answer

    def stop(self) -> None:
        with contextlib.suppress(OSError):  # On Windows, a signal would let it tell nobody.
            self._answer.send("stop")
        self._process.join(2)
        self._process.kill()


def _host(name: str, interface: str, mods: list[str], answer: Connection) -> None:
    from game.features.online.discovery import announced
    from game.features.online.server.games import Games
    from game.features.online.server.listener import listen

    def ready(port: int) -> None:
        answer.send(port)
        stack.enter_context(announced(name, interface, port))

    end_with_parent()
    with contextlib.ExitStack() as stack:
        try:
            games = Games(mods)
            try:
                # Windows and macOS let two servers share a port, if one has only loopback.
                socket.create_server(("127.0.0.1", PORT)).close()
                listen(games, interface, PORT, ready, answer.poll)
            except OSError:  # The usual port is taken.
                listen(games, interface, 0, ready, answer.poll)
        except (OSError, BadInput, ModError) as error:
            answer.send(str(error))

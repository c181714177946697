"""Runs the server for "Host a game" in its own process, so that it never holds up a frame.

The server runs as long as the game that started it is open and someone is in its room.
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
        """Return the server's port, or None if the server is not listening yet.

        Do not call this again after it has returned a port. Raises BadInput if the server cannot
        listen.
        """
        try:
            answer = self._answer.recv() if self._answer.poll() else None
        except (EOFError, OSError) as error:
            answer = repr(error)
        if isinstance(answer, str):
            raise BadInput(answer)
        return answer

    def stop(self) -> None:
        # Ask through the pipe. On Windows, a signal would end the server before it told its
        # clients.
        with contextlib.suppress(OSError):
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
                # Check first that the port is free. Windows and macOS let two servers share a port
                # if one of them listens only on loopback.
                socket.create_server(("127.0.0.1", PORT)).close()
                listen(games, interface, PORT, ready, answer.poll)
            except OSError:  # The usual port is taken.
                listen(games, interface, 0, ready, answer.poll)
        except (OSError, BadInput, ModError) as error:
            answer.send(str(error))

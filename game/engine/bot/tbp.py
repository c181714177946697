"""Talks to an outside bot in the Tetris Bot Protocol.

Each message is one line of JSON on the bot's stdin or stdout.
"""

import contextlib
import json
import os
import queue
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from game.base.language import tr
from game.engine.bot.brain import Forfeit
from game.engine.bot.finders import grid_for
from game.engine.bot.processes import Program
from game.engine.bot.tbp_moves import NORTH, decision_for, nearest, read_move
from game.engine.bot.view import Decision, View, rules_from
from game.rules.ruleset import Rules

THINK_SECONDS = 0.1
ANSWER_SECONDS = 5.0
MAX_LINE_BYTES = 1_000_000

Message = dict[str, Any]


class TbpBot:
    """A Bot that is another program.

    It is spoken to from a separate thread, so a slow bot does not delay the game.
    """

    def __init__(self, command: str) -> None:
        self.command = command
        self._talker = ThreadPoolExecutor(1)
        self._lines: queue.Queue[bytes] = queue.Queue(maxsize=1000)
        self._program: Program | None = None
        self.substituted: set[int] = set()
        """The numbers of the blocks for which our rules allowed only a move near the bot's move."""
        self._closed = False
        # The board, hold and queue that the bot believes in, once it has started.
        self._belief: tuple[int, str | None, list[str]] | None = None

    def think(self, view: View) -> Future[Decision | None]:
        return self._talker.submit(self._ask, view)

    def close(self) -> None:
        self._closed = True
        if self._program:
            threading.Thread(target=self._say_goodbye, daemon=True).start()
            self._program.end(grace_seconds=0.5)
        self._talker.shutdown(wait=False, cancel_futures=True)

    def _say_goodbye(self) -> None:
        with contextlib.suppress(Forfeit):
            self._send("stop")
            self._send("quit")

    def _ask(self, view: View) -> Decision | None:
        # A write waits for ever if the bot never reads, so a timer closes the bot at the deadline.
        watchdog = threading.Timer(4 * ANSWER_SECONDS, self.close)
        watchdog.daemon = True
        watchdog.start()
        try:
            if self._program is None:
                self._launch(rules_from(view.rules_json))
            self._describe(view)
            moves = self._suggestions()
            for move in moves:
                if decision := decision_for(view, move):
                    self._play(view, decision, move)
                    return decision
            if (wanted := next(filter(None, map(read_move, moves)), None)) is None:
                raise Forfeit(tr("the bot suggested no move that can be played"))
            self.substituted.add(view.blocks)
            self._belief = -1, None, []  # This makes `_describe` send the whole board next time.
            return nearest(view, *wanted)
        finally:
            watchdog.cancel()

    def _suggestions(self) -> list[Any]:
        """Ask the bot for its moves.

        A bot that has only just started to think may have none, so ask again until the deadline.
        """
        deadline = time.monotonic() + ANSWER_SECONDS
        while True:
            time.sleep(THINK_SECONDS)
            self._send("suggest")
            moves = self._receive("suggestion").get("moves")
            if moves != [] or time.monotonic() > deadline:
                return moves[:50] if isinstance(moves, list) else []

    def _launch(self, rules: Rules) -> None:
        try:
            self._program = program = Program(self.command)
        except (OSError, ValueError, IndexError) as error:
            raise Forfeit(tr("the bot could not be started: {reason}", reason=error)) from None
        if self._closed:
            program.end()
        threading.Thread(target=self._listen, args=[program.process.stdout], daemon=True).start()
        self._receive("info")
        kinds = {"bag": "seven_bag", "uniform": "uniform"}
        self._send("rules", randomizer=kinds.get(rules.randomiser, "unknown"))
        self._receive("ready")

    def _describe(self, view: View) -> None:
        """Tell the bot about new blocks.

        If garbage or a mod has changed anything else, send the whole position again.
        """
        board = grid_for(view.rules_json).pack(view.rows)
        held = view.held.name if view.held else None
        names = [shape.name for shape in (view.shape, *view.previews)]
        known = self._belief[2] if self._belief else []
        if self._belief == (board, held, names[: len(known)]):
            for name in names[len(known) :]:
                self._send("new_piece", piece=name)
            return
        if self._belief:
            self._send("stop")
        rows = [*view.rows, *[0] * 40][:40]
        randomiser = rules_from(view.rules_json).randomiser
        bag = {"type": "seven_bag", "bag_state": list(view.bag or NORTH)}
        self._send(
            "start",
            hold=held,
            queue=names,
            combo=view.combo,
            back_to_back=view.back_to_back > 0,
            board=[["G" if row >> x & 1 else None for x in range(10)] for row in rows],
            randomizer={"bag": bag, "uniform": {"type": "uniform"}}.get(
                randomiser, {"type": "unknown"}
            ),
        )

    def _play(self, view: View, decision: Decision, move: Message) -> None:
        self._send("play", move=move)
        grid = grid_for(view.rules_json)
        board = grid.pack(view.rows) | grid.bits(decision.cells)
        held = view.shape if decision.hold else view.held
        coming = [shape.name for shape in view.previews]
        if decision.hold and not view.held:  # The block that was played came from the queue.
            del coming[0]
        self._belief = grid.cleared(board), held.name if held else None, coming

    def _listen(self, output: Any) -> None:
        with output:
            while line := output.readline(MAX_LINE_BYTES):
                self._lines.put(line)
        self._lines.put(b"")

    def _send(self, kind: str, **fields: Any) -> None:
        pipe = self._program and self._program.process.stdin
        assert pipe
        try:
            os.write(pipe.fileno(), json.dumps({"type": kind, **fields}).encode() + b"\n")
        except (OSError, ValueError):
            raise Forfeit(tr("the bot's process has stopped")) from None

    def _receive(self, kind: str) -> Message:
        deadline = time.monotonic() + ANSWER_SECONDS
        while (left := deadline - time.monotonic()) > 0:
            try:
                line = self._lines.get(timeout=left)
            except queue.Empty:
                break
            if not line:
                raise Forfeit(tr("the bot's process has stopped"))
            message = parse(line)
            if message.get("type") == "error":
                raise Forfeit(
                    tr("the bot refused to play: {reason}", reason=repr(message.get("reason"))[:80])
                )
            if message.get("type") == kind:
                return message
        raise Forfeit(tr("the bot did not answer in time"))


def parse(line: bytes) -> Message:
    """Read one line from the bot. Raises Forfeit unless it is a JSON object or blank."""
    try:
        message = json.loads(line) if line.strip() else {}
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Forfeit(
            tr("the bot sent something that is not a message: {line}", line=repr(line[:60])[1:])
        )
    return message

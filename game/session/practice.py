"""Undo, redo and editing by hand. Each goes through the board's timeline."""

from game.board.recording import Recording
from game.board.timeline import TimelineSnapshot
from game.components.board import Occupancy
from game.components.events import Fault
from game.components.inputs import Paint, SetQueue
from game.rules.geometry import field_cells
from game.session.session import Session


class Practice:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._undone: list[TimelineSnapshot] = []
        self._redo_needs: tuple[int, Recording | None] = (0, None)

    def undo(self) -> bool:
        """Take the last block back, if there is one."""
        board = self.session.board
        tick = board.before_last_block()
        if tick is None:
            return False
        if not self._can_redo():
            self._undone.clear()
        if not board.attempt(lambda: self._undone.append(board.snapshot())):
            return False
        board.pending.clear()
        if not board.attempt(lambda: board.seek(tick)):
            return False
        board.cut()
        self._jumped()
        return True

    def redo(self) -> bool:
        """Put it back, unless another has been played since."""
        if not (self._undone and self._can_redo()):
            return False
        self.session.board.restore(self._undone.pop())
        self._jumped()
        return True

    def take_back_fault(self, events: list[object]) -> Fault | None:
        """Undo a block that these events show to have wasted key presses."""
        fault = next((event for event in events if isinstance(event, Fault)), None)
        return fault if fault and self.session.plan.mode.edit and self.undo() else None

    def paint(self, x: int, y: int, letter: str) -> None:
        self._edit(Paint(((x, y, letter),)))

    def set_field(self, rows: tuple[str, ...]) -> None:
        stack = self.session.board.sim.one(Occupancy)
        rubbed = [(x, y, ".") for y, row in enumerate(stack.rows) for x in sorted(row)]
        self._edit(Paint((*rubbed, *field_cells(rows))))

    def set_queue(self, names: tuple[str, ...]) -> None:
        self._edit(SetQueue(names))

    def _edit(self, edit: Paint | SetQueue) -> None:
        self.session.marks.add("edit")
        self.session.board.push(edit)
        self._undone.clear()

    def _can_redo(self) -> bool:
        board = self.session.board
        locks, sealed = self._redo_needs
        return len(board.recording.digests) == locks and board.sealed is sealed

    def _jumped(self) -> None:
        board = self.session.board
        self.session.marks.add("undo")
        self.session.take_control()
        self._redo_needs = len(board.recording.digests), board.sealed

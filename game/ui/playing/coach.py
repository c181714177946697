"""Help for a player on their own: hints, undo, finesse, and editing the board by hand."""

from game.components.board import Board, Occupancy
from game.config.problems import BadInput
from game.language import tr, unknown
from game.rules.ruleset import Rules
from game.session.hints import Hint
from game.session.practice import Practice
from game.session.session import Session
from game.storage.fumen import WIDTH, read_fumen, write_fumen
from game.ui.app import App
from game.ui.labels import name_of
from game.ui.paint.look import Look
from game.ui.view.seat import Seat


class Coach:
    def __init__(self, app: App, session: Session, seat: Seat) -> None:
        self.app, self.session, self.seat = app, session, seat
        self.practice = Practice(session)
        self._hint: Hint | None = None
        self._brush = 0
        self._hover: tuple[int, int] | None = None
        self._stroke: str | None = None  # the letter being dragged
        self._painted: tuple[int, int] | None = None

    def act(self, action: str) -> bool:
        """Says whether the action has moved the game in time."""
        if action == "hint":
            self._hint = Hint(self.session, self.app.worker)
            return False
        jumped = (
            self.session.plan.mode.undo
            and (self.practice.undo if action == "undo" else self.practice.redo)()
        )
        if jumped:
            self._hint = None
            self.seat.reset()
            self.app.audio.play("hold", -5 if action == "undo" else 2)
        return jumped

    def hear(self, events: list[object]) -> bool:
        """Take a badly placed block back, if the player has asked for that."""
        fault = (
            self.practice.take_back_fault(events) if self.app.config.practice.retry_faults else None
        )
        if fault:
            way = " → ".join(map(name_of, [*fault.shortest, "hard_drop"]))
            self.app.notices.post("finesse", tr("There is a shorter way"), [way], "accent")
            self.seat.reset()
        return fault is not None

    def paint(self, look: Look) -> None:
        surface = self.seat.surface
        if self._hint and not self._hint.stale and (decision := self._hint.decision):
            for x, y in decision.cells:
                surface.outline(x, y, look["text"])
            if decision.hold and surface.hold:
                self.app.canvas.box(surface.hold.grown(-3), None, 8, look["text"], 2)
        if self._hover:
            block = self._rules.blocks.get(self._letter)
            surface.outline(*self._hover, look[block.colour if block and self._brush else "muted"])

    # Painting with the mouse

    @property
    def _rules(self) -> Rules:
        return self.session.board.sim.one(Rules)

    @property
    def _letter(self) -> str:
        letters = ["X", *self._rules.blocks]
        return letters[self._brush % len(letters)]

    def point(self, x: float, y: float) -> None:
        place = self.seat.place
        inside = place and place.field.holds(x, y) and self.session.plan.mode.edit
        self._hover = place.coordinates(x, y) if place and inside else None

    def click(self, x: float, y: float, *, primary: bool) -> None:
        """A stroke that begins on a cell rubs out; any other paints."""
        self.point(x, y)
        self._stroke = self._painted = None
        if self._hover:
            rows, (column, row) = self.session.board.sim.one(Occupancy).rows, self._hover
            filled = row < len(rows) and column in rows[row]
            self._stroke = "." if filled or not primary else self._letter
            self.drag(x, y)

    def drag(self, x: float, y: float) -> None:
        self.point(x, y)
        if self._stroke and self._hover and self._hover != self._painted:
            (x0, y0), (x1, y1) = self._painted or self._hover, self._hover
            steps = max(abs(x1 - x0), abs(y1 - y0), 1)  # A quick drag jumps over cells.
            for step in range(self._painted is not None, steps + 1):
                at = round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps)
                self.practice.paint(*at, self._stroke)
            self._painted = self._hover

    def scroll(self, step: int) -> None:
        self._brush += step

    # Sharing

    def set_queue(self, text: str) -> None:
        """Raises BadInput."""
        words = text.upper().replace(",", " ").split()
        blocks = self._rules.blocks
        names = tuple(name for word in words for name in ([word] if word in blocks else word))
        for name in names:
            if name not in blocks:
                raise BadInput(unknown(name, blocks))
        self.practice.set_queue(names)

    def copy(self) -> None:
        try:
            self.app.host.set_clipboard_text(write_fumen(self.session.board.sim.rows()))
            self.app.notices.post("fumen", tr("Board copied as a fumen"))
        except BadInput as error:
            self.app.notices.post_problems("fumen", tr("Not copied"), error.problems)

    def paste(self) -> None:
        try:
            if self.session.board.sim.one(Board).width != WIDTH:
                raise BadInput(tr("a fumen holds a board 10 wide and at most 23 high"))
            self.practice.set_field(read_fumen(self.app.host.get_clipboard_text()))
            self.app.notices.post("fumen", tr("Board pasted"))
        except BadInput as error:
            self.app.notices.post_problems("fumen", tr("Not pasted"), error.problems)

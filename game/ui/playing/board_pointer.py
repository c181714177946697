"""The pointer that a mod can ask for. The mouse moves it, and so do the keys and a pad."""

from game.components.inputs import FARTHEST_POINTER, Button, Pointer
from game.modding.mod import CURSOR
from game.ui.app import App
from game.ui.devices.press import Press
from game.ui.view.frame import KeyCursor
from game.ui.view.match_view import MatchView

STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
REPEAT_AFTER_SECONDS = 0.25
REPEAT_EVERY_SECONDS = 0.06
SEAT = 0  # There is one mouse, and it is the first player's.


class BoardPointer:
    def __init__(self, app: App, view: MatchView) -> None:
        self.app = app
        self.view = view
        self._cell: tuple[int, int] | None = None
        self._is_steered = False  # whether the keys moved it last
        self._down: dict[object, Button] = {}  # by mouse button or key
        self._cursor_key: object = None  # the key that lends the direction keys to the cursor
        self._repeating: tuple[Press, float] | None = None

    @property
    def is_on(self) -> bool:
        board = self.view.boards[0]
        return board.seat == SEAT and SEAT in self.view.host.source.people and board.sim.has_pointer

    def refresh(self) -> None:
        """Repeat a held direction, and tell the scene where the pointer is."""
        if self._repeating and self.app.seconds >= self._repeating[1]:
            self._steer(self._repeating[0], REPEAT_EVERY_SECONDS)
        scene = self.view.scene
        if SEAT not in scene.seats or not (self._cell or self._is_steered):
            return
        scene.take_away(Pointer, SEAT)
        scene.take_away(KeyCursor, SEAT)
        if self.is_on and self._cell and self._is_over_the_board:
            button: Button = "right" if "right" in self._down.values() else "left"
            scene.put(Pointer(*self._cell, button, down=bool(self._down)), SEAT)
            if self._is_steered:
                scene.put(KeyCursor(), SEAT)

    @property
    def _is_over_the_board(self) -> bool:
        width, height = self.view.boards[0].size
        return self._cell is not None and 0 <= self._cell[0] < width and 0 <= self._cell[1] < height

    # The mouse

    def point(self, x: float, y: float) -> None:
        if self.is_on and (cell := self.view.boards[0].cell_under(self.app.look, x, y)):
            x, y = (max(-FARTHEST_POINTER, min(part, FARTHEST_POINTER)) for part in cell)
            self._cell = x, y
            self._is_steered = False

    def click(self, x: float, y: float, button: Button) -> bool:
        """Press a mouse button, and say whether the board has taken it."""
        self.point(x, y)
        return self.is_on and self._press(button, button)

    def _press(self, key: object, button: Button) -> bool:
        if self._cell is None or not self._is_over_the_board:
            return False
        self._down[key] = button
        self.view.host.click(SEAT, Pointer(*self._cell, button, down=True))
        return True

    def release(self, key: object) -> None:
        """Release a key by its identity, or a mouse button by its name."""
        if (button := self._down.pop(key, None)) and self._cell:
            self.view.host.click(SEAT, Pointer(*self._cell, button, down=False))
        if key == self._cursor_key:
            self._cursor_key = None
            self._repeating = None
        if self._repeating and key == self._repeating[0].identity:
            self._repeating = None

    def release_all(self) -> None:
        for key in list(self._down):
            self.release(key)
        self._cursor_key = None
        self._repeating = None

    # Keys and pads

    def press(self, press: Press, action: str) -> bool:
        """Use a key for the cursor if it is meant for that, and say whether it was.

        In a game with blocks, the keys are the block's unless the cursor's own key is down.
        """
        if not self.is_on:
            return False
        if action == CURSOR:
            self._cursor_key = press.identity
            self._show_cursor()
            return True
        if self.view.boards[0].sim.has_blocks and self._cursor_key is None:
            return False
        if press.menu_move in STEPS:
            self._steer(press, REPEAT_AFTER_SECONDS)
        elif press.menu_move in ("accept", "back"):
            self._show_cursor()
            is_right = press.shift or press.menu_move == "back"
            self._press(press.identity, "right" if is_right else "left")
        else:
            return False
        return True

    def _show_cursor(self) -> tuple[int, int]:
        """Have the keys take the pointer over, and return its cell."""
        width, height = self.view.boards[0].size
        if self._cell is None or not self._is_over_the_board:
            self._cell = width // 2, height // 2
        self._is_steered = True
        return self._cell

    def _steer(self, press: Press, next_seconds: float) -> None:
        x, y = self._show_cursor()
        dx, dy = STEPS[str(press.menu_move)]
        width, height = self.view.boards[0].size
        self._cell = max(0, min(x + dx, width - 1)), max(0, min(y + dy, height - 1))
        self._repeating = press, self.app.seconds + next_seconds

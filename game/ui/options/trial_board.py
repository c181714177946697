"""A small board on which to try the handling. Until someone does, it shows it by itself."""

from game.components.match import MatchRules
from game.config.library import Library
from game.config.resolving import resolve_strictly
from game.config.settings import Request
from game.match.clock import Clock
from game.match.players import KeyPlayer
from game.match.runner import Runner
from game.rules.handling import Handling
from game.rules.ruleset import BLOCK_ACTIONS
from game.rules.timing import ticks
from game.ui.app import App
from game.ui.devices.press import Press
from game.ui.paint.look import Look
from game.ui.paint.rect import Rect
from game.ui.view.layout import place_board
from game.ui.view.match import MatchView

RULES = {"height": 14, "fall_ms": "never", "spawn_row": "top"}
REST_TICKS = 30  # at each wall


class TrialBoard:
    def __init__(self, app: App) -> None:
        self.app, self._keys, self._clock = app, KeyPlayer(), Clock()
        settings = resolve_strictly(
            Request("modern", "zen", rules=RULES), Library(bundled_only=True)
        )
        self.runner = Runner(MatchRules(), [self._keys], settings.board, seed=3)
        self._view = MatchView(app, self.runner)
        self.is_tried = False
        self._way, self._turns_at = "right", 0

    def toggle(self) -> None:
        self.is_tried = not self.is_tried
        self._keys.release_all()

    def press(self, press: Press) -> None:
        action = self.app.action_of(press)
        if action in BLOCK_ACTIONS:
            self._keys.press(press.identity, action)
        elif action == "pause" or press.menu_move in ("back", "accept", "next"):
            self.toggle()

    def release(self, press: Press) -> None:
        self._keys.release(press.identity)

    def update(self, seconds: float, handling: Handling) -> None:
        board = self._keys.board
        board.retune([handling])
        for _ in range(self._clock.due(seconds)):
            if not self.is_tried and board.sim.now >= self._turns_at:
                self._keys.release_all()
                self._way = "left" if self._way == "right" else "right"
                self._keys.press(self._way, self._way)
                crossing = ticks(handling.das_ms + 7 * handling.arr_ms)
                self._turns_at = board.sim.now + crossing + REST_TICKS
            events = self.runner.tick()
            if self.is_tried:
                self._view.hear(events)

    def paint(self, look: Look, area: Rect) -> None:
        self._view.advance()
        view = self._view.boards[0]
        view.paint_board(
            look, place_board(area, view.size, self.app.canvas.scale, 0, beside=0, headroom=0)
        )

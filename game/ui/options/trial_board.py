"""A small board on which to try the handling and the look. Left alone, it plays by itself."""

from game.components.match import MatchRules
from game.config.library import Library
from game.config.resolver import resolve_strictly
from game.config.settings import Request
from game.engine.match.host import MatchHost
from game.engine.match.players import KeyPlayer
from game.engine.match.runner import Runner
from game.engine.match.source import Source
from game.rules.handling import Handling
from game.rules.ruleset import BLOCK_ACTIONS
from game.rules.timing import ticks
from game.systems.match import MATCH_SYSTEMS
from game.ui.app import App
from game.ui.devices.press import Press
from game.ui.paint.look import Look
from game.ui.paint.rect import Rect
from game.ui.view.frame import Placed
from game.ui.view.layout import place_board
from game.ui.view.match_view import MatchView

RULES = {"height": 14, "fall_ms": "never", "spawn_row": "top"}
STACK = ("J........S", "JJJ.ZZ..SS", "LLOO.ZZTS.", "L.OOIIIITT")  # to show the look of cells
REST_TICKS = 30  # how long the demonstration's block waits at each wall


class TrialBoard:
    def __init__(self, app: App) -> None:
        self.app = app
        self._keys = KeyPlayer()
        settings = resolve_strictly(
            Request("modern", "zen", rules=RULES, board=STACK), Library(bundled_only=True)
        )
        self.runner = Runner(
            MatchRules(), [self._keys], settings.board, seed=3, systems=MATCH_SYSTEMS
        )
        self._host = MatchHost(Source(self.runner, {0: self._keys}))
        self._view = MatchView(app, self._host)
        self.is_tried = False
        self._way = "right"
        self._turns_at = 0

    def toggle(self) -> None:
        self.is_tried = not self.is_tried
        self._keys.release_all()

    def press(self, press: Press) -> None:
        action = self.app.action_of(press)
        if action in BLOCK_ACTIONS:
            self._host.press(0, press.identity, action)
        elif action == "pause" or press.menu_move in ("back", "accept", "next"):
            self.toggle()

    def release(self, press: Press) -> None:
        self._keys.release(press.identity)

    def update(self, seconds: float, handling: Handling) -> None:
        timeline = self._keys.timeline
        timeline.retune([handling])
        if not self.is_tried and timeline.sim.now >= self._turns_at:
            self._keys.release_all()
            self._way = "left" if self._way == "right" else "right"
            self._keys.press(self._way, self._way)
            crossing = ticks(handling.das_ms + 7 * handling.arr_ms)
            self._turns_at = timeline.sim.now + crossing + REST_TICKS
        self._view.is_silent = not self.is_tried
        self._host.advance(seconds)

    def refresh(self, area: Rect) -> None:
        self._view.refresh()
        board = self._view.boards[0]
        board.put(
            Placed(place_board(area, board.size, self.app.canvas.scale, 0, beside=0, headroom=0))
        )

    def paint(self, look: Look) -> None:
        self._view.paint_only_boards(look)

"""Shows how far Continue has come with a long game."""

from collections.abc import Callable

from game.board.timeline import Timeline
from game.language import tr
from game.match.continuing import Continuing
from game.modding.errors import ModError
from game.storage.replays import Replay
from game.storage.unfinished import SavedGame
from game.ui import reports
from game.ui.app import App
from game.ui.dialog import Dialog
from game.ui.paint.canvas import Canvas
from game.ui.paint.rect import Rect
from game.ui.widgets.widgets import Button, Widget

SECONDS_A_FRAME = 0.04


class Loading(Dialog):
    def __init__(
        self, app: App, game: Continuing, play_on: Callable[[SavedGame, Replay, Timeline], None]
    ) -> None:
        super().__init__(app, "cancel")
        self.game, self._play_on = game, play_on

    @property
    def busy(self) -> bool:
        return True

    @property
    def _card(self) -> Rect:
        return self.app.canvas.area.centred(480, 228)

    def update(self, seconds: float) -> None:
        self.work(SECONDS_A_FRAME)

    def work(self, seconds: float) -> None:
        game = self.game
        try:
            if not game.work(seconds):
                return
        except ModError as error:
            reports.mod_stops_replay(self.app.notices, error)
            game.give_up()
        self.back()
        if game.found:
            self._play_on(*game.found)

    def widgets(self) -> list[Widget]:
        card = self._card
        return [
            Button("cancel", Rect(card.cx - 90, card.bottom - 72, 180, 44), tr("Cancel"), self.back)
        ]

    def paint(self, canvas: Canvas) -> None:
        card, look, progress = self._card, self.look, self.game.progress
        self.paint_card(canvas, card, tr("Loading your game…"))
        track = Rect(card.x + 40, card.y + 92, card.w - 80, 10)
        canvas.box(track, look["panel"], 5)
        canvas.box(track._replace(w=max(10, track.w * progress)), look["accent"], 5)
        canvas.text(f"{progress:.0%}", card.cx, card.y + 126, 16, look["muted"], align="centre")

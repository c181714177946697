"""Watching the rest of a royale, after being knocked out of it."""

from game.components.match import Standing
from game.language import tr
from game.match.live import LiveMatch
from game.ui.app import App
from game.ui.devices.press import Press
from game.ui.paint.canvas import Canvas
from game.ui.paint.rect import Rect
from game.ui.screen import Screen
from game.ui.view.match import MatchView
from game.ui.widgets.widgets import Button, Widget


class Spectator(Screen):
    """It follows whoever knocked the player out, and then whoever knocks that one out."""

    app: App
    busy = True

    def __init__(self, app: App, match: LiveMatch) -> None:
        super().__init__(app)
        self.match, self.seat = match, 0
        self._follow_the_winner()

    def _follow_the_winner(self) -> None:
        runner = self.match.runner
        attacker = runner.of_seat(self.seat, Standing).last_attacker
        self._show(attacker if attacker and attacker in runner.playing else runner.playing[0])

    def _show(self, seat: int) -> None:
        self.seat, self.view = seat, MatchView(self.app, self.match.runner, live=True, first=seat)
        self.view.heading = tr("Watching"), tr("Board {number}", number=seat + 1)
        self.view.keys = [[("←  →", tr("Another board")), ("Esc", tr("Back"))]]
        self.view.legend = "shown"

    def update(self, seconds: float) -> None:
        runner = self.match.runner
        if failure := self.view.take_failure():
            runner.recover(*failure)
        for events in self.match.advance(seconds):
            self.view.hear(events)
        if runner.playing and self.seat not in runner.playing:
            self._follow_the_winner()

    def press(self, press: Press) -> None:
        playing = self.match.runner.playing
        if press.menu_move in ("left", "right") and self.seat in playing:
            step = 1 if press.menu_move == "right" else -1
            self._show(playing[(playing.index(self.seat) + step) % len(playing)])
        elif press.menu_move in ("back", "accept"):
            self.back()

    def widgets(self) -> list[Widget]:
        corner = Rect(self.app.canvas.area.right - 60, 22, 38, 38)
        return [Button("back", corner, "×", self.back, "round")]

    def paint(self, canvas: Canvas) -> None:
        self.view.paint(self.look, canvas.area)
        super().paint(canvas)

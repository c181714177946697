"""Watching the rest of a royale, after being knocked out of it."""

from game.components.match import Standing
from game.language import tr
from game.match.live import LiveMatch
from game.match.runner import Runner
from game.ui.app import App
from game.ui.devices.press import Press
from game.ui.paint.canvas import Canvas
from game.ui.screen import Screen
from game.ui.view.match import MatchView
from game.ui.widgets.widgets import Widget, corner_button


def successor_of(runner: Runner, seat: int) -> int:
    """Whom to watch once this seat is out: the one who knocked it out, if they are still in."""
    attacker = runner.of_seat(seat, Standing).last_attacker
    return attacker if attacker is not None and attacker in runner.playing else runner.playing[0]


def neighbour_of(runner: Runner, seat: int, press: Press) -> int | None:
    """Whom to watch after this press, if it is Left or Right."""
    if press.menu_move not in ("left", "right") or not (playing := runner.playing):
        return None
    index = playing.index(seat) if seat in playing else 0
    return playing[(index + (1 if press.menu_move == "right" else -1)) % len(playing)]


class Spectator(Screen):
    """It follows whoever knocked the player out, and then whoever knocks that one out."""

    app: App
    busy = True

    def __init__(self, app: App, match: LiveMatch) -> None:
        super().__init__(app)
        self.match, self.seat = match, 0
        self._follow_the_winner()

    def _follow_the_winner(self) -> None:
        self._show(successor_of(self.match.runner, self.seat))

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
        if (seat := neighbour_of(self.match.runner, self.seat, press)) is not None:
            self._show(seat)
        elif press.menu_move in ("back", "accept"):
            self.back()

    def widgets(self) -> list[Widget]:
        return [corner_button("back", self.app.canvas.area, "×", self.back)]

    def paint(self, canvas: Canvas) -> None:
        self.view.paint(self.look, canvas.area)
        super().paint(canvas)

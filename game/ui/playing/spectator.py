"""Watching the rest of a royale, after being knocked out of it."""

from game.base.language import tr
from game.components.match import Standing
from game.engine.match.host import MatchHost
from game.engine.match.live import LiveMatch
from game.engine.match.runner import Runner
from game.ui.app import App
from game.ui.devices.press import Press
from game.ui.playing.match_screen import MatchScreen
from game.ui.widgets.widgets import Widget, corner_button


def successor_of(runner: Runner, seat: int) -> int:
    """Return whom to watch once this seat is out: whoever knocked it out, if they are still in."""
    attacker = runner.of_seat(seat, Standing).last_attacker
    return attacker if attacker is not None and attacker in runner.playing else runner.playing[0]


def neighbour_of(runner: Runner, seat: int, press: Press) -> int | None:
    """Return whom to watch after this press, if it is Left or Right."""
    if press.menu_move not in ("left", "right") or not (playing := runner.playing):
        return None
    index = playing.index(seat) if seat in playing else 0
    return playing[(index + (1 if press.menu_move == "right" else -1)) % len(playing)]


class Spectator(MatchScreen):
    """Shows the board that knocked the player out, then the one that knocks that out, and so on."""

    busy = True

    def __init__(self, app: App, match: LiveMatch) -> None:
        super().__init__(app)
        self.runner = match.runner
        self.host = MatchHost(match)
        self._look_at(successor_of(self.runner, 0))

    def _look_at(self, seat: int) -> None:
        self.seat = seat
        self.show(self.host, first=seat)
        captions = self.view.captions
        captions.heading = tr("Watching"), tr("Board {number}", number=seat + 1)
        captions.keys = [[("←  →", tr("Another board")), ("Esc", tr("Back"))]]
        captions.legend = "shown"

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.runner.playing and self.seat not in self.runner.playing:
            self._look_at(successor_of(self.runner, self.seat))

    def press(self, press: Press) -> None:
        if (seat := neighbour_of(self.runner, self.seat, press)) is not None:
            self._look_at(seat)
        elif press.menu_move in ("back", "accept"):
            self.back()

    def widgets(self) -> list[Widget]:
        return [corner_button("back", self.app.canvas.area, "×", self.back)]

"""Keeps a set of Cards open for each person whose board is asking, and passes on their answers."""

from game.config.keymap import SIDES
from game.ui.app import App
from game.ui.devices.press import Press
from game.ui.labels import caps
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look
from game.ui.playing.cards import Cards
from game.ui.view.match_view import MatchView


class Questions:
    def __init__(self, app: App, view: MatchView) -> None:
        self.app = app
        self.view = view
        self.open: dict[int, Cards] = {}
        """The cards that are on show, by seat."""

    def refresh(self) -> None:
        asked = self.view.host.questions()
        before = self.open
        self.open = {}
        for board in self.view.boards:
            if board.seat in asked:
                ask, mod = asked[board.seat]
                cards = before.get(board.seat)
                if not cards or (cards.ask, cards.asked_at) != (ask, board.sim.now):
                    cards = Cards(self.app, board, ask, mod)
                self.open[board.seat] = cards

    def press(self, press: Press, seat: int, action: str) -> bool:
        """Give a key to the seat's open cards, and return whether the seat has any.

        A keyboard key that has no action goes to the first seat that has open cards.
        """
        self.refresh()
        if not action and press.pad is None:
            seat = min(self.open, default=0)
        if cards := self.open.get(seat):
            self._answer(seat, cards.press(press, action))
        return cards is not None

    def point(self, x: float, y: float, *, click: bool = False) -> bool:
        """Pass the mouse's position, or a click, to the open cards. Return whether any are open."""
        self.refresh()
        for seat, cards in self.open.items():
            index = cards.point(x, y)
            self._answer(seat, index if click else None)
        return bool(self.open)

    def paint(self, canvas: Canvas, look: Look) -> None:
        for seat, cards in self.open.items():
            accept = self.app.accept_key
            if len(self.view.host.source.people) > 1:
                accept = caps(
                    self.app.settings.shared_keys.keys.get(f"{SIDES[seat]}.hard_drop", ())
                )
            cards.paint(canvas, look, accept)

    def _answer(self, seat: int, index: int | None) -> None:
        if index is not None:
            self.app.audio.play("confirm")
            self.view.host.answer(seat, index)

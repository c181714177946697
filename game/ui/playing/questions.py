"""Keeps a set of Cards open for each person whose board is asking, and passes on their answers."""

from collections.abc import Mapping

from game.config.keymap import SIDES
from game.match.players import Player
from game.ui.app import App
from game.ui.devices.press import Press
from game.ui.labels import caps
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look
from game.ui.playing.cards import Cards
from game.ui.view.match import MatchView


class Questions:
    def __init__(self, app: App, people: Mapping[int, Player], view: MatchView) -> None:
        self.app, self.people, self.view = app, people, view
        self._cards: dict[int, Cards] = {}

    @property
    def open(self) -> dict[int, Cards]:
        """By seat."""
        before, self._cards = self._cards, {}
        for seat, person in self.people.items():
            if self.view.runner.round.stage == "playing" and (asked := person.board.sim.asking):
                cards = before.get(seat)
                if not cards or (cards.ask, cards.asked_at) != (asked[0], person.board.sim.now):
                    cards = Cards(self.app, self.view.boards[seat], *asked)
                self._cards[seat] = cards
        return self._cards

    def press(self, press: Press, seat: int, action: str) -> bool:
        """Says whether it was for the cards. A key that is nobody's is for the first of them."""
        seat = seat if action or press.pad is not None else min(self.open, default=0)
        if cards := self.open.get(seat):
            self._answer(seat, cards.press(press, action))
        return cards is not None

    def point(self, x: float, y: float, *, click: bool = False) -> bool:
        """Says whether any cards are open."""
        for seat, cards in (showing := self.open).items():
            index = cards.point(x, y)
            self._answer(seat, index if click else None)
        return bool(showing)

    def paint(self, canvas: Canvas, look: Look) -> None:
        for seat, cards in self.open.items():
            accept = self.app.accept_key
            if len(self.people) > 1:
                accept = caps(
                    self.app.settings.shared_keys.keys.get(f"{SIDES[seat]}.hard_drop", ())
                )
            cards.paint(canvas, look, accept)

    def _answer(self, seat: int, index: int | None) -> None:
        if index is not None:
            self.people[seat].board.choose(index)
            self.app.audio.play("confirm")

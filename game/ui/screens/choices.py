"""Asks which of a card's games is to be played."""

from collections.abc import Callable
from functools import partial

from game.base.language import tr
from game.ui.app import App
from game.ui.dialog import Dialog
from game.ui.offer import Offer
from game.ui.paint.canvas import Canvas
from game.ui.paint.medals import paint_medal
from game.ui.paint.rect import Rect
from game.ui.widgets.pages import Pages
from game.ui.widgets.widgets import Button, Widget

ROW, GAP = 58, 8


class Choices(Dialog):
    def __init__(self, app: App, offer: Offer, play: Callable[[Offer], None]) -> None:
        usual = (
            c.id for c in offer.choices if c.id == offer.id or c.bot == app.config.opponents.bot
        )
        super().__init__(app, next(usual, offer.choices[0].id))
        self._offer, self._play, self._pages = offer, play, Pages("choices")

    @property
    def _card(self) -> Rect:
        return self.app.canvas.area.centred(
            560, 166 + (ROW + GAP) * min(len(self._offer.choices), 7)
        )

    def _rows(self) -> tuple[list[tuple[Offer, Rect]], list[Widget]]:
        card = self._card
        area = Rect(card.x + 28, card.y + 84, card.w - 56, card.h - 165)
        return self._pages.lay_out(self._offer.choices, area, ROW, GAP)

    def widgets(self) -> list[Widget]:
        rows, turner = self._rows()
        back = Rect(self._card.cx - 75, self._card.bottom - 68, 150, 44)
        return [
            *(Button(offer.id, rect, "", partial(self._pick, offer)) for offer, rect in rows),
            *turner,
            Button("back", back, tr("Back"), self.back),
        ]

    def _pick(self, offer: Offer) -> None:
        self.back()
        self._play(offer)

    def paint(self, canvas: Canvas) -> None:
        look = self.look
        heading = " · ".join(filter(None, [self._offer.title, self._offer.rules]))
        self.paint_card(canvas, self._card, heading)
        for offer, row in self._rows()[0]:
            x, y, end = (
                row.x + 16,
                row.cy - 10 * bool(offer.about),
                row.right - 16 - 32 * bool(offer.medal),
            )
            canvas.text(offer.title, x, y, 20, look["text"], bold=True, most=row.w * 0.55)
            canvas.text(offer.about, x, y + 23, 14, look["muted"], most=end - x)
            canvas.text(offer.status, end, y, 15, look["muted"], align="right", most=row.w * 0.3)
            paint_medal(canvas, offer.medal, row.right - 26, row.cy - 3, 12)

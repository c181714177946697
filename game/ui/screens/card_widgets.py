"""The widgets of the home screen: a game's card, and the large button that plays at once."""

from collections.abc import Callable
from dataclasses import dataclass

from game.rules.geometry import drawn_rows
from game.ui.offer import Offer
from game.ui.paint import lights
from game.ui.paint.canvas import Canvas
from game.ui.paint.drawings import paint_drawing
from game.ui.paint.look import WHITE, Look, faded, ink_on, mixed
from game.ui.paint.medals import paint_medal
from game.ui.paint.rect import Rect
from game.ui.widgets.widgets import Widget, paint_primary

USUAL_ART = "..T../.TTT./...../SS.LL/XSSXL"


@dataclass
class GameCard(Widget):
    offer: Offer
    action: Callable[[], object]
    own_look: Look | None = None  # the look for the card's picture, if that has its own theme

    def accept(self) -> None:
        self.action()

    def paint(self, canvas: Canvas, look: Look, focused: bool) -> None:
        rect = self.rect
        offer = self.offer
        tint = look[self.offer.card.colour]
        if not -rect.h < rect.y < canvas.area.bottom:
            return
        if focused and look.theme.glow:
            canvas.glow(rect.grown(-10), faded(tint, 0.8), 34)
        top = mixed(look["panel"], tint, 0.42 if focused else 0.26)
        canvas.fade(rect, faded(top, 0.94), faded(mixed(look["field"], top, 0.25), 0.94), 12)
        canvas.box(
            rect, None, 12, look["text"] if focused else faded(tint, 0.5), 2.5 if focused else 1
        )
        if rect.h > 120:
            art = Rect(rect.x + 9, rect.y + 9, rect.w - 18, rect.h - 72)
            x = rect.x + 13
            y = art.bottom + 21
            size = 22
            below = 25
        else:
            art = Rect(rect.x + 9, rect.y + 9, rect.h - 18, rect.h - 18)
            x = art.right + 11
            y = rect.cy - 13
            size = 20
            below = 27
        paint_art(canvas, look, look if self.own_look is None else self.own_look, offer, art)
        if offer.rules:
            self._paint_rules(canvas, look)
        room = rect.right - 8 - x
        canvas.text(
            offer.title,
            x,
            y,
            size,
            look["text"],
            bold=True,
            max_width=room - 26 if offer.medal and rect.h > 120 else room,
        )
        is_long = rect.h <= 120 and offer.medal
        canvas.text(
            offer.status, x, y + below, 15, look["muted"], max_width=room - 26 if is_long else room
        )
        paint_medal(canvas, offer.medal, rect.right - 19, y + (below - 3 if is_long else 0), 10.5)

    def _paint_rules(self, canvas: Canvas, look: Look) -> None:
        """Draw a tag on the card's upper edge, clear of its badge and its title."""
        width = min(canvas.measure(self.offer.rules, 13, True) + 14, self.rect.w - 24)
        tag = Rect(self.rect.right - 10 - width, self.rect.y - 5, width, 19)
        canvas.box(tag, look["accent"], 6)
        ink = ink_on(look["accent"])
        canvas.text(
            self.offer.rules,
            tag.cx,
            tag.cy,
            13,
            ink,
            bold=True,
            align="centre",
            max_width=tag.w - 6,
        )


def paint_art(canvas: Canvas, look: Look, own: Look, offer: Offer, rect: Rect) -> None:
    """Paint a card's picture. `own` is the look for its cells."""
    card = offer.card
    canvas.box(rect, own["field"], 8)
    if own.theme.glow:
        lights.light(canvas, rect, faded(look[card.colour], 0.4))
    if texture := offer.picture and canvas.textures.get(offer.picture, 0, 1):
        canvas.picture(rect.grown(-4), texture, WHITE)
    elif rows := drawn_rows(card.art) or drawn_rows(USUAL_ART):
        across = max(map(len, rows))
        side = (
            int(min((rect.w - 6) / across, (rect.h - 6) / len(rows)) * canvas.scale) / canvas.scale
        )
        top = rect.bottom - min(3, (rect.h - side * len(rows)) / 2) - side * len(rows)
        paint_drawing(canvas, own, "/".join(rows), rect.cx - side * across / 2, top, side)
    ink = mixed(look[card.colour], look["text"], 0.45)
    canvas.text(card.badge, rect.x + 9, rect.y + 20, 23, ink, bold=True, max_width=rect.w * 0.6)


@dataclass
class PlayButton(Widget):
    label: str
    detail: str
    key: str  # the name of the key that presses this button while it has the focus
    action: Callable[[], object]

    def accept(self) -> None:
        self.action()

    def paint(self, canvas: Canvas, look: Look, focused: bool) -> None:
        rect = self.rect
        ink = ink_on(look["accent"])
        paint_primary(canvas, look, rect, focused)
        y = rect.cy - 3
        x = rect.x + 74
        max_width = rect.w - 162
        canvas.text("▶", rect.x + 42, y, 32, ink, align="centre")
        canvas.text(self.label, x, y - 11, 35, ink, bold=True, max_width=max_width)
        canvas.text(
            self.detail, x, y + 21, 16, faded(ink, 0.8), bold=True, max_width=max_width + 70
        )
        if focused:
            cap = Rect(rect.right - 76, y - 22, 56, 26)
            canvas.box(cap, None, 6, faded(ink, 0.6), 1.5)
            canvas.text(self.key, cap.cx, cap.cy, 14, ink, bold=True, align="centre")

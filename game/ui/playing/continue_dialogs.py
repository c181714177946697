"""The dialogs of Continue: how far a long game has loaded, and why one cannot go on."""

from collections.abc import Callable

from game.base.language import tr
from game.engine.match.save_loader import SaveLoader
from game.ui.app import App
from game.ui.dialog import Confirm, Dialog
from game.ui.paint.canvas import Canvas
from game.ui.paint.rect import Rect
from game.ui.widgets.widgets import Button, Widget
from game.wording.words import clock_text

SECONDS_A_FRAME = 0.04
MAX_LINES = 6


class Loading(Dialog):
    def __init__(self, app: App, loader: SaveLoader, play_on: Callable[[], None]) -> None:
        super().__init__(app, "cancel")
        self.loader = loader
        self._play_on = play_on

    @property
    def busy(self) -> bool:
        return True

    @property
    def _card(self) -> Rect:
        return self.app.canvas.area.centred(480, 228)

    def update(self, seconds: float) -> None:
        self.work(SECONDS_A_FRAME)

    def work(self, seconds: float) -> None:
        if not self.loader.work(seconds):
            return
        self.back()
        if self.loader.obstacles:
            self.app.archive.saved.unplayable.add(self.loader.path)
            self.app.open(CannotContinue(self.app, self.loader, self._play_on))
        else:
            self._play_on()

    def widgets(self) -> list[Widget]:
        card = self._card
        return [
            Button("cancel", Rect(card.cx - 90, card.bottom - 72, 180, 44), tr("Cancel"), self.back)
        ]

    def paint(self, canvas: Canvas) -> None:
        card, look, progress = self._card, self.look, self.loader.progress
        self.paint_card(canvas, card, tr("Loading your game…"))
        track = Rect(card.x + 40, card.y + 92, card.w - 80, 10)
        canvas.box(track, look["panel"], 5)
        canvas.box(track._replace(w=max(10, track.w * progress)), look["accent"], 5)
        canvas.text(f"{progress:.0%}", card.cx, card.y + 126, 16, look["muted"], align="centre")


class CannotContinue(Dialog):
    """Says why, and asks what is to become of the game. Only Discard touches its file."""

    def __init__(self, app: App, loader: SaveLoader, play_a_copy: Callable[[], None]) -> None:
        super().__init__(app, "keep")
        self.loader = loader
        self._play_a_copy = play_a_copy

    @property
    def _width(self) -> float:
        return min(640, self.app.canvas.area.w - 32)

    def _lines(self) -> list[tuple[str, str]]:
        """Return each line of text with the name of its colour."""
        wrap, width = self.app.canvas.wrap, self._width - 56
        reasons = " ".join(_as_sentence(text) for text in self.loader.obstacles)
        lines = [(line, "text") for line in wrap(reasons, 17, width)][:MAX_LINES]
        if board := self.loader.board:
            time = clock_text(board.sim.now, hundredths=False)
            offer = tr(
                "It stays as it is. A copy can go on from {time}, with no record.", time=time
            )
        else:
            offer = tr("It stays as it is, under Saved games.")
        return lines + [(line, "muted") for line in wrap(offer, 17, width)]

    @property
    def _card(self) -> Rect:
        return self.app.canvas.area.centred(self._width, 184 + 25 * len(self._lines()))

    def widgets(self) -> list[Widget]:
        card = self._card
        buttons = [("discard", tr("Discard"), self._ask_to_discard)]
        if self.loader.board:
            buttons.append(("copy", tr("Play a copy"), self._copy))
        row = Rect(card.x + 28, card.bottom - 72, card.w - 56, 44)
        *places, last = row.columns(len(buttons) + 1, 12)
        return [
            *(
                Button(name, place, label, action)
                for (name, label, action), place in zip(buttons, places, strict=True)
            ),
            Button("keep", last, tr("Keep it"), self.back, "primary"),
        ]

    def _copy(self) -> None:
        self.back()
        self._play_a_copy()

    def _ask_to_discard(self) -> None:
        def discard() -> None:
            self.app.archive.discard_saved(self.loader.path)
            self.back()

        warning = tr("It cannot be brought back.")
        self.app.open(Confirm(self.app, tr("Saved game"), warning, tr("Discard"), discard))

    def paint(self, canvas: Canvas) -> None:
        card, look = self._card, self.look
        self.paint_card(canvas, card, tr("This game cannot be continued"))
        for row, (line, colour) in enumerate(self._lines()):
            y = card.y + 96 + 25 * row
            canvas.text(line, card.cx, y, 17, look[colour], align="centre", most=card.w - 40)


def _as_sentence(clause: str) -> str:
    return tr("{sentence}.", sentence=clause[:1].upper() + clause[1:300].rstrip(".。"))

"""What every screen that runs a match has: a host, its view, and mods' cards and pointer."""

from collections.abc import Sequence
from contextlib import AbstractContextManager

from game.engine.match.host import MatchHost
from game.engine.match.runner import Events
from game.ui import reports
from game.ui.app import App
from game.ui.devices.press import Press
from game.ui.paint.canvas import Canvas
from game.ui.playing.board_pointer import BoardPointer
from game.ui.playing.questions import Questions
from game.ui.screen import Screen
from game.ui.view.match_view import MatchView


class MatchScreen(Screen):
    """A subclass calls `show` in its `__init__`, and decides what each key means."""

    app: App

    def show(
        self, host: MatchHost, *, first: int = 0, figures: Sequence[str] | None = None
    ) -> None:
        """Run this match from now on. The options are those of a MatchView."""
        self.host = host
        self.view = MatchView(self.app, host, first=first, figures=figures)
        self.questions = Questions(self.app, self.view)
        self.pointer = BoardPointer(self.app, self.view)
        host.on_tick = self.hear

    def closed(self) -> None:
        reports.mods_off(self.app.notices, "scene", [])

    def hear(self, events: Events) -> None:
        """Receive the events of a tick that has just been played. A subclass may override this."""

    @property
    def music(self) -> str | None:
        return self.view.music

    def leaving_if_a_mod_fails(self) -> AbstractContextManager[None]:
        """Return a context manager that closes this screen if a mod fails inside it.

        A replay or an exercise cannot go on without its mods. A live game only switches the failed
        mod off.
        """
        return reports.stopping_for_mods(self.app.notices, self.back)

    # Time

    def update(self, seconds: float) -> None:
        with self.leaving_if_a_mod_fails():
            self.host.advance(seconds)

    def refresh(self) -> None:
        scene = self.view.scene
        scene.own_mods = self.app.settings.scene_mods
        scene.own_settings = self.app.settings.scene_settings
        self.pointer.refresh()
        self.view.refresh()
        reports.mods_off(self.app.notices, "scene", scene.mods.failures)
        self.lay_out()
        self.questions.refresh()

    def lay_out(self) -> None:
        self.view.lay_out(self.app.canvas.area)

    # Input

    def play(self, press: Press, seat: int, action: str) -> None:
        """Give a key to the cards if any are open, or else to the cursor or the seat's board."""
        if self.questions.press(press, seat, action):
            return
        if not (seat == 0 and self.pointer.press(press, action)) and action:
            self.host.press(seat, press.identity, action)

    def release(self, press: Press) -> None:
        self.host.release(press.identity)
        self.pointer.release(press.identity)

    def let_go(self) -> None:
        self.host.release_all()
        self.pointer.release_all()

    def point(self, x: float, y: float) -> None:
        self.form.focus = None
        self.form.point(x, y)
        if self.playing:
            self.questions.point(x, y)
            self.pointer.point(x, y)

    def click(self, x: float, y: float, *, primary: bool) -> None:
        if primary and self.form.click(x, y):
            return
        if self.playing and self.questions.point(x, y, click=primary):
            return
        if not (self.playing and self.pointer.click(x, y, "left" if primary else "right")):
            self.click_board(x, y, primary=primary)

    def drag(self, x: float, y: float) -> None:
        super().drag(x, y)
        self.pointer.point(x, y)

    def unclick(self, *, primary: bool) -> None:
        self.pointer.release("left" if primary else "right")

    def click_board(self, x: float, y: float, *, primary: bool) -> None:
        """Handle a click that is not on a button or a card. A subclass may override this."""

    # Painting

    def paint(self, canvas: Canvas) -> None:
        self.paint_match(canvas)
        self.paint_over_the_match(canvas)
        if self.playing:
            self.questions.paint(canvas, self.look)
        self.form.paint(canvas, self.look)

    def paint_match(self, canvas: Canvas) -> None:
        self.view.paint(self.look)

    def paint_over_the_match(self, canvas: Canvas) -> None:
        """A subclass draws its hints and its own words here."""

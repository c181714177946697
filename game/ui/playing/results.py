"""The screen after any match: its outcome, and a row of things to do next."""

from collections.abc import Callable
from typing import Protocol

from game.ui.action import Action
from game.ui.app import App
from game.ui.devices.press import Press
from game.ui.page import Page
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look
from game.ui.paint.rect import Rect
from game.ui.widgets.widgets import Widget, button_for

BUTTON_WIDTH = 200
DEAF_SECONDS = 1  # Space is ignored for this long, so that a late hard drop presses no button.


class Summary(Protocol):
    """The outcome of a match, as the results screen shows it."""

    @property
    def headline(self) -> str: ...

    def paint(self, canvas: Canvas, look: Look, body: Rect) -> None: ...


class Results(Page):
    def __init__(
        self,
        app: App,
        summary: Summary,
        actions: Callable[[], list[Action]],
        leave: Callable[[], None],
        take_key: Callable[[Press], bool] = lambda press: False,
    ) -> None:
        """Start with the focus on the last action.

        `take_key` sees each key first. If it returns True, the screen does nothing more with the
        key.
        """
        super().__init__(app, actions()[-1].id)
        self.summary = summary
        self._actions = actions
        self._leave = leave
        self._take_key = take_key
        self._opened = app.seconds

    def back(self) -> None:
        self._leave()

    def press(self, press: Press) -> None:
        is_too_soon = press.name == "Space" and self.app.seconds - self._opened <= DEAF_SECONDS
        if not (self._take_key(press) or is_too_soon):
            super().press(press)

    def widgets(self) -> list[Widget]:
        actions = self._actions()
        row = self.frame.foot(46).right_end(BUTTON_WIDTH * len(actions))
        return list(map(button_for, actions, row.columns(len(actions), 12)))

    def paint(self, canvas: Canvas) -> None:
        self.paint_page(canvas, self.summary.headline)
        self.summary.paint(canvas, self.look, self.body)

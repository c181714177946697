"""A board to try something on, with words and buttons beside it. It leaves no replay."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from game.components.match import MatchRules
from game.config.keys import WINDOW_ACTIONS
from game.engine.board.timeline import Timeline
from game.engine.match.host import MatchHost
from game.engine.match.players import KeyPlayer
from game.engine.match.runner import Events, Runner
from game.engine.match.source import Source
from game.systems.match import MATCH_SYSTEMS
from game.ui.action import Action
from game.ui.devices.press import Press
from game.ui.labels import caps
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import faded
from game.ui.paint.rect import Rect
from game.ui.playing.match_screen import MatchScreen
from game.ui.view.layout import hold_box
from game.ui.widgets.widgets import Widget, button_for, corner_button


class Panel(NamedTuple):
    heading: str
    text: str
    colour: str = "text"


class _Steered(Source):
    """A source that calls the exercise's own function to run each tick."""

    def __init__(self, runner: Runner, keys: KeyPlayer, tick: Callable[[], Events]) -> None:
        super().__init__(runner, {0: keys})
        self._tick = tick

    def tick(self) -> Events:
        return self._tick()


class Exercise(MatchScreen):
    """The base class of exercise screens. Enter presses the primary button, if there is one."""

    has_fixed_rules = True
    busy = True

    def begin(self, timeline: Timeline) -> None:
        keys = KeyPlayer(timeline)
        self.timeline = timeline
        self.runner = Runner(
            MatchRules(), [keys], timeline.recording.settings, 0, systems=MATCH_SYSTEMS
        )
        self.show(MatchHost(_Steered(self.runner, keys, self.tick)), figures=())

    def panel(self) -> Panel:
        raise NotImplementedError

    def choices(self) -> list[Action]:
        raise NotImplementedError

    def tick(self) -> Events:
        return self.runner.tick()

    def key_of(self, action: str) -> str:
        return caps(self.app.bindings.keys.get(action, ())[:1])

    def click(self, x: float, y: float, *, primary: bool) -> None:
        with self.leaving_if_a_mod_fails():
            super().click(x, y, primary=primary)

    def press(self, press: Press) -> None:
        with self.leaving_if_a_mod_fails():
            self._press(press, self.app.action_of(press))

    def _press(self, press: Press, action: str) -> None:
        action = "undo" if press.ctrl and press.name == "Z" else action
        is_accept = press.menu_move == "accept" and press.name != "Space" and not self.playing
        for choice in self.choices():
            if choice.id == action or (is_accept and choice.is_primary):
                choice.run()
                return
        if action == "pause" or (press.menu_move == "back" and not (action and self.playing)):
            self.back()
        elif action and action not in WINDOW_ACTIONS and self.playing:
            self.play(press, 0, action)

    def _places(self) -> tuple[Rect, list[Rect]]:
        """Return the places of the words, and of up to four buttons."""
        area = self.app.canvas.area
        layout = self.view.arrange(self.app.canvas.area)
        place = layout.stations[0].place
        room = layout.stations[0].room
        if layout.stations[0].style == "tall":
            row = Rect(24, place.columns.bottom + 24, area.w - 48, 46)
            return Rect(20, 70, area.w - 40, place.columns.y - 130), row.columns(4, 10)
        top = hold_box(place).bottom + 14
        right = hold_box(place).right
        rows = Rect(right - room, place.columns.bottom - 4 * 46 + 6, room, 0)
        return Rect(rows.x, top, room, rows.y - 12 - top), [rows.row(i, 40, 6) for i in range(4)]

    def widgets(self) -> list[Widget]:
        widgets: list[Widget] = []
        for choice, rect in zip(self.choices(), self._places()[1], strict=False):
            key = self.key_of(choice.id)
            if choice.is_primary and not key:
                key = self.app.accept_key
            label = f"{choice.label}  ({key})" if key else choice.label
            widgets.append(button_for(replace(choice, label=label), rect))
        return [*widgets, corner_button("back", self.app.canvas.area, "×", self.back)]

    def paint_over_the_match(self, canvas: Canvas) -> None:
        look = self.look
        area = self._places()[0]
        panel = self.panel()
        self.paint_over_the_board(canvas)
        max_width = area.w - 28
        headings = canvas.wrap(panel.heading, 23, max_width * 0.92)[:3]
        for size in (18, 16, 14):
            lines = canvas.wrap(panel.text, size, max_width) if panel.text else ()
            height = 24 + 30 * len(headings) + 1.4 * size * len(lines) + (6 if lines else 0)
            if height <= area.h:
                break
        edge = faded(look["edge" if panel.colour == "text" else panel.colour], 0.8)
        canvas.box(area._replace(h=min(height, area.h)), look.glass, 12, edge, 1.5)
        x, y = area.x + 14, area.y + 27
        for line in headings:
            canvas.text(line, x, y, 23, look[panel.colour], bold=True, max_width=max_width)
            y += 30
        for row, line in enumerate(lines):
            if (middle := y + 1.4 * size * row + 2) < area.bottom - size / 2:
                canvas.text(line, x, middle, size, look["text"], max_width=max_width)

    def paint_over_the_board(self, canvas: Canvas) -> None:
        """A subclass draws its outlines and hints here."""

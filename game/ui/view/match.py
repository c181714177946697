"""The play screen: the boards of a match over their backdrop, with a heading and the keys."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from game.components.board import Stats
from game.components.effects import ModEffects
from game.components.events import Sound
from game.components.match import Standing
from game.components.scene import Flight, Mood, Shown
from game.match.players import PERSON
from game.match.runner import Events, Runner
from game.match.scene import Scene
from game.rules.goal import Goal
from game.ui import legend
from game.ui.app import App
from game.ui.paint.lights import Point
from game.ui.paint.look import Look, faded
from game.ui.paint.rect import Rect
from game.ui.view import crowd, outside
from game.ui.view.arranging import Arrangement, Needs, arrange
from game.ui.view.board import BoardView
from game.ui.view.layout import gutter
from game.ui.view.scoreboard import TEAM_COLOURS, nameplate_top, paint_nameplate, paint_scoreboard
from game.wording import clock_text


class MatchView:
    def __init__(
        self,
        app: App,
        runner: Runner,
        *,
        live: bool = False,
        silent: bool = False,
        first: int = 0,
        figures: Sequence[str] | None = None,
    ) -> None:
        """Of a royale, the seat `first` is shown large. `figures` are in place of the mode's."""
        self._figures = figures
        self.app, self.runner, self._silent, self._live = app, runner, silent, live
        self.scene = Scene(runner, standings=live, first=first)
        self.boards = [BoardView(app, self.scene, seat) for seat in self.scene.seats]
        self.heading = ("", "")
        self.keys: list[list[legend.Entry]] = []
        """One list for all, or one for each board."""
        self.legend: Literal["none", "room", "shown"] = "none"
        """Room is kept for keys that are no longer shown, so that the board does not jump."""
        self.crowd_names: dict[int, str] = {}
        """By seat, for the small boards that have people."""
        self.round_number = 0
        self.arrangement: Arrangement | None = None
        self._minis: tuple[object, dict[int, Rect]] = (None, {})
        for board in self.boards if runner.rules.kind in ("versus", "teams") else ():
            board.surface.frame_colour = TEAM_COLOURS[runner.rules.team_of(board.seat)]

    def hear(self, events: Events) -> None:
        self._with_sound(lambda: self.scene.hear(events, self.app.seconds))

    def advance(self) -> None:
        """Bring the scene up to date, for painting."""
        for seat in self.scene.seats:
            self.scene.of_seat(seat, Shown).figures = (
                self.app.figures if self._figures is None else self._figures
            )
        self._with_sound(lambda: self.scene.advance(self.app.seconds))

    @property
    def music(self) -> str | None:
        """That which a mod has last asked for on the first board."""
        effects = self.boards[0].sim.one(ModEffects)
        for mod, name in reversed(effects.music.items()):
            if mod not in effects.off:
                return None if name == "music" else self._file_of(name, mod) or "silence"
        return None

    def take_failure(self) -> tuple[int, Exception, Callable[[], object]] | None:
        """The seat that could not be shown, why, and a way to try it again."""
        failures = [(board.seat, *board.failure) for board in self.boards if board.failure]
        for board in self.boards:
            board.failure = None
        return failures[0] if failures else None

    def paint(self, look: Look, area: Rect) -> None:
        self.advance()
        canvas, first = self.app.canvas, self.boards[0].seat
        self.arrangement = layout = self.arrange(area)
        stations = list(zip(self.boards, layout.stations, strict=True))
        self._set_the_scenery(look, layout)
        minis = self._mini_places(layout)
        if minis:
            crowd.paint_aims(
                canvas, look, self.runner, first, minis, layout.stations[0].place.frame
            )
            crowd.paint_crowd(canvas, look, self.runner, first, minis)
            crowd.paint_names(canvas, look, self.crowd_names, minis)
        for board, station in stations:
            board.paint_outside(look, station.place)
        for flight, life in self.scene.effects(Flight):
            ends = (
                self._end(layout, life.seat, flight.to_seat),
                self._end(layout, flight.to_seat, None),
            )
            is_ours = self.runner.rules.team_of(life.seat) == self.runner.rules.team_of(first)
            outside.paint_flight(canvas, look, flight, life, ends, look[TEAM_COLOURS[not is_ours]])
        state = (
            layout,
            self.heading,
            self.keys,
            self.legend,
            self._score,
            [b.name for b in self.boards],
        )
        canvas.keep("surroundings", state, partial(self._paint_surroundings, look, layout))
        if layout.scoreboard:
            self._paint_clock(look, layout.scoreboard)
        for board, station in stations:
            board.paint(look, station)
        for board in self.boards:
            board.paint_banner(look, "count", "verdict")

    def _with_sound(self, run_scene: Callable[[], tuple[Sound, ...]]) -> None:
        def run() -> None:
            for sound in run_scene():
                if not self._silent:
                    self.app.audio.play(self._file_of(sound.name), sound.semitones)

        self.boards[0].attempt(run)

    def _file_of(self, sound: str, mod: str = "") -> str:
        """A bundled sound keeps its name."""
        if "." not in sound:
            return sound
        sim = self.boards[0].sim
        mod = mod or sim.one(ModEffects).sounds.get(sound, "")
        return str(self.app.mod_files.find(sim.mods, mod, sound) or "")

    def arrange(self, area: Rect) -> Arrangement:
        app, runner = self.app, self.runner

        def is_small(seat: int) -> bool:
            return (
                runner.rules.kind == "teams" and bool(seat) and runner.players[seat].name != PERSON
            )

        needs = tuple(Needs(b.size, b.lanes, is_small(b.seat), b.spare_rows) for b in self.boards)
        wanted_px = app.settings.ruleset.cell_px or app.config.display.cell_px
        return arrange(
            area, runner.rules, needs, app.canvas.scale, wanted_px, self.legend != "none"
        )

    def _set_the_scenery(self, look: Look, layout: Arrangement) -> None:
        canvas, mood = self.app.canvas, self.scene.world.one(Mood)
        area, frame, board = canvas.area, layout.stations[0].place.frame, (0.0, 0.0, 0.0, 0.0)
        if len(self.boards) == 1:
            board = frame.x / area.w, 1 - frame.bottom / area.h, frame.w / area.w, frame.h / area.h
        canvas.scenery = canvas.scenery._replace(
            board=board,
            level=mood.level,
            energy=mood.energy * look.strength,
            danger=mood.danger,
            pulse=mood.pulse * look.strength,
        )
        if self.app.screens[-1].busy:
            outside.paint_motes(canvas, look, mood)

    @property
    def _score(self) -> tuple[tuple[int, int], int, int]:
        """Each team's wins, the wins that are needed, and the round's number."""
        runner = self.runner
        if not self._live or runner.rules.kind not in ("versus", "teams"):
            return (0, 0), 0, self.round_number + 1
        ours, theirs = (runner.of_seat(s, Standing).wins for s in (0, runner.rules.team_size))
        return (ours, theirs), runner.rules.rounds_to_win, runner.round.number + 1

    def _paint_surroundings(self, look: Look, layout: Arrangement) -> None:
        canvas, (title, detail), first = self.app.canvas, self.heading, layout.stations[0].place
        if layout.scoreboard:
            paint_scoreboard(canvas, look, layout.scoreboard, *self._score)
            self._paint_names(look, layout, layout.scoreboard)
        room = first.frame.x - (140 * first.k if first.frame.y < 110 else 0) - 40
        if layout.crowd or room < 150:
            most = first.frame.x - 28 if layout.scoreboard else first.frame.cx - 110
            canvas.text(title, 16, 24, 20, look["text"], bold=True, most=most)
            canvas.text(detail, 16, 46, 14, look["muted"], most=most)
        else:
            canvas.text(title, 38, 44, 29, look["text"], bold=True, most=room)
            for row, line in enumerate(canvas.wrap(detail, 16, room)[:2]):
                canvas.text(line, 38, 73 + 21 * row, 16, look["muted"], most=room)
        if self.legend == "shown":
            is_column = layout.legend.h > layout.legend.w
            if is_column and self.keys:
                height = min(33 * len(self.keys[0]), layout.legend.h)
                card = layout.legend._replace(y=layout.legend.bottom - height + 6, h=height - 6)
                canvas.box(card.grown(10), faded(look.glass, 0.7), 12)
            paint = legend.paint_column if is_column else legend.paint_strip
            for keys, lane in zip(
                self.keys, layout.legend.columns(len(self.keys) or 1, 20), strict=False
            ):
                paint(canvas, look, keys, lane)

    def _paint_names(self, look: Look, layout: Arrangement, scoreboard: Rect) -> None:
        for board, station in zip(self.boards, layout.stations, strict=True):
            frame = station.place.columns
            most = frame.w + 20
            if nameplate_top(station) < scoreboard.bottom:  # They are level with each other.
                free = (
                    frame.right - scoreboard.right if station.mirrored else scoreboard.x - frame.x
                )
                most = min(most, free - 66)
            if station.style == "duel" and most > 30:
                paint_nameplate(self.app.canvas, look, station, board.name, most)

    def _paint_clock(self, look: Look, scoreboard: Rect) -> None:
        sim = max((board.sim for board in self.boards), key=lambda sim: sim.now)
        left = sim.one(Goal).ticks_left(sim.one(Stats))
        text = clock_text(sim.now if left is None else left, hundredths=False)
        x, y = scoreboard.cx, scoreboard.y + 21
        self.app.canvas.text(text, x, y, 25, look["text"], bold=True, align="centre", most=84)

    def _mini_places(self, layout: Arrangement) -> dict[int, Rect]:
        if layout.crowd and self._minis[0] is not layout:
            seats = [seat for seat in range(len(self.runner.boards)) if seat != self.boards[0].seat]
            size, scale = self.boards[0].size, self.app.canvas.scale
            places = crowd.mini_places(len(seats), layout.crowd, size, scale)
            self._minis = layout, dict(zip(seats, places, strict=True))
        return self._minis[1]

    def _end(self, layout: Arrangement, seat: int, towards: int | None) -> Point:
        """Where an attack leaves a board for another, or else where it arrives."""
        if mini := self._minis[1].get(seat):
            return mini.cx, mini.cy
        place = layout.stations[self.scene.seats.index(seat)].place
        if towards is None:
            return gutter(place).cx, place.field.bottom - 3 * place.cell
        is_rightwards = self._end(layout, towards, None)[0] > place.frame.cx
        return (
            place.frame.right if is_rightwards else place.frame.x,
            place.field.bottom - 3 * place.cell,
        )

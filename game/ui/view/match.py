"""The play screen: one board, two, two teams, or one in a crowd, with a heading and the keys."""

from collections.abc import Callable, Sequence
from functools import partial

from game.components.effects import ModEffects
from game.components.events import Sound
from game.components.scene import Flight
from game.match.players import PERSON
from game.match.runner import Events, Runner
from game.match.scene import Scene
from game.ui import legend
from game.ui.app import App
from game.ui.paint.look import Look
from game.ui.paint.rect import Rect
from game.ui.view.board import BoardView
from game.ui.view.crowd import mini_places, paint_crowd
from game.ui.view.effects import paint_flights
from game.ui.view.layout import COLUMN, BoardLayout, place_board

MARGIN = 220
"""On the left of a wide window, for the heading and the keys."""

SMALL_WIDTH, TEAM_GAP = 240, 36


class MatchView:
    def __init__(
        self, app: App, runner: Runner, *, live: bool = False, silent: bool = False
    ) -> None:
        self.app, self.runner, self._silent = app, runner, silent
        self.scene = Scene(runner, standings=live)
        self.boards = [BoardView(app, self.scene, seat) for seat in self.scene.seats]
        self.heading = ("", "")
        self.keys: list[list[legend.Entry]] = []
        """One list for all, or one for each board."""
        self._minis: tuple[object, list[Rect]] = (None, [])

    def hear(self, events: Events) -> None:
        self._with_sound(lambda: self.scene.hear(events, self.app.seconds))

    def advance(self) -> None:
        """Bring the scene up to date, for painting."""
        self._with_sound(lambda: self.scene.advance(self.app.seconds))

    @property
    def music(self) -> str:
        """That which a mod has last asked for on the first board."""
        effects = self.boards[0].sim.one(ModEffects)
        for mod, name in reversed(effects.music.items()):
            if mod not in effects.off:
                return self._file_of(name, mod) or "silence"
        return "music"

    def take_failure(self) -> tuple[int, Exception, Callable[[], object]] | None:
        """The seat that could not be shown, why, and a way to try it again."""
        failures = [(board.seat, *board.failure) for board in self.boards if board.failure]
        for board in self.boards:
            board.failure = None
        return failures[0] if failures else None

    def paint(self, look: Look, area: Rect) -> None:
        self.advance()
        canvas = self.app.canvas
        in_margin, places = self._lay_out(area)
        state = area, in_margin, self.heading, self.keys, places
        surroundings = partial(self._paint_surroundings, look, area, in_margin, places)
        canvas.keep("surroundings", state, surroundings)
        for board, place in zip(self.boards, places, strict=True):
            (board.paint_small if self._is_small(board) else board.paint)(look, place)
        if self.runner.rules.kind == "royale":
            paint_crowd(canvas, look, self.runner, self._mini_places(area, places[0]))
        paint_flights(canvas, look, self.scene.effects(Flight), self._spot)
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

    def _is_small(self, board: BoardView) -> bool:
        is_watched = board.seat == 0 or self.runner.players[board.seat].name == PERSON
        return self.runner.rules.kind == "teams" and not is_watched

    def _place(self, board: BoardView, area: Rect) -> BoardLayout:
        app = self.app
        wanted_px = app.settings.ruleset.cell_px or app.config.display.cell_px
        if self._is_small(board):
            area, beside = Rect(area.x + 16, area.y + 20, area.w - 32, area.h - 64), 0
        else:
            beside = COLUMN
        size, scale = board.size, app.canvas.scale
        return place_board(area, size, scale, wanted_px, beside=beside, lanes=board.lanes)

    def _team_areas(self, area: Rect) -> list[Rect]:
        """The teams side by side or, in a tall window, the first below the second."""
        widths = [
            (SMALL_WIDTH if self._is_small(board) else 2 * COLUMN + 312) + 26 * sum(board.lanes)
            for board in self.boards
        ]
        size = self.runner.rules.team_size
        if area.h > area.w:
            rows = (
                Rect(area.x, area.y + area.h * 0.46, area.w, area.h * 0.54),
                area._replace(h=area.h * 0.42),
            )
        else:
            first = (area.w - TEAM_GAP) * sum(widths[:size]) / sum(widths)
            second = area.x + first + TEAM_GAP
            rows = area._replace(w=first), Rect(second, area.y, area.right - second, area.h)
        return [*rows[0].shared(widths[:size]), *rows[1].shared(widths[size:])]

    def _lay_out(self, area: Rect) -> tuple[bool, list[BoardLayout]]:
        """Whether the heading and keys fit in the left margin, and each board's place."""
        top, foot = (104 if area.h > 900 else 62), (90 if area.h > 900 else 62)
        between = Rect(area.x + 8, area.y + top, area.w - 16, area.h - top - foot)
        if self.runner.rules.kind == "versus":
            halves = between._replace(y=between.y + 14, h=between.h - 14).columns(2, 0)
            if area.h > 1.4 * area.w:  # One above the other.
                halves = [between.row(i, between.h / 2 - 26, 52) for i in (1, 0)]
            return False, [
                self._place(board, half) for board, half in zip(self.boards, halves, strict=True)
            ]
        if self.runner.rules.kind == "teams":
            areas = self._team_areas(between._replace(y=between.y + 14, h=between.h - 14))
            return False, list(map(self._place, self.boards, areas))
        if self.runner.rules.kind == "royale":
            if area.w < area.h:
                return False, [
                    self._place(
                        self.boards[0], between._replace(y=between.cy - 120, h=between.h / 2 + 120)
                    )
                ]
            return False, [self._place(self.boards[0], between.centred(between.w * 0.5, between.h))]
        narrow = self._place(self.boards[0], between)
        if area.w >= 2 * (MARGIN + COLUMN) + 312:
            wide = self._place(
                self.boards[0], Rect(MARGIN, area.y + 56, area.w - 2 * MARGIN, area.h - 108)
            )
            if wide.cell >= narrow.cell * 0.85:
                return True, [wide]
        return False, [narrow]

    def _paint_surroundings(
        self, look: Look, area: Rect, in_margin: bool, places: Sequence[BoardLayout]
    ) -> None:
        canvas, (title, detail) = self.app.canvas, self.heading
        if in_margin:
            canvas.text(title, 32, 42, 24, look["text"], bold=True, most=MARGIN)
            for row, line in enumerate(canvas.wrap(detail, 15, MARGIN - 10)[:3]):
                canvas.text(line, 32, 67 + 20 * row, 15, look["muted"], most=MARGIN)
            for keys in self.keys:
                legend.paint_column(canvas, look, keys, Rect(32, 130, MARGIN - 24, area.h - 182))
            return
        versus = self.runner.rules.kind in ("versus", "teams")
        most = 260 if versus else places[0].frame.x + places[0].frame.w * 0.25 - 28
        canvas.text(title, 20, 20, 19, look["text"], bold=True, most=most)
        canvas.text(
            detail,
            20,
            41,
            14,
            look["muted"],
            most=min(most, places[0].frame.x - 24) if versus else most,
        )
        if self.runner.rules.kind == "teams" and area.w >= area.h:
            size = self.runner.rules.team_size
            middle = (places[size - 1].whole.right + places[size].whole.x) / 2 - 4
            canvas.text(
                "VS", middle, places[0].field.cy, 22, look["muted"], bold=True, align="centre"
            )
        top = max(place.columns.bottom for place in places) + 9
        strip = Rect(area.x + 52, top, area.w - 104, min(area.bottom - top, 84))
        for keys, lane in zip(self.keys, strip.columns(len(self.keys) or 1, 20), strict=False):
            legend.paint_strip(canvas, look, keys, lane)

    def _mini_places(self, area: Rect, place: BoardLayout) -> list[Rect]:
        if self._minis[0] != (area, place):
            if area.w < area.h:
                areas = [Rect(16, 64, area.w - 32, place.columns.y - 120)]
            else:
                width = min(place.whole.x, area.w - place.whole.right) - 8
                areas = [Rect(x, 58, width, area.h - 120) for x in (10, area.w - 10 - width)]
            count = len(self.runner.boards) - 1
            self._minis = (
                (area, place),
                mini_places(count, areas, self.boards[0].size, self.app.canvas.scale),
            )
        return self._minis[1]

    def _spot(self, index: int, arriving: bool) -> tuple[float, float]:
        if index >= len(self.boards):
            rect = self._minis[1][index - 1]
            return rect.cx, rect.cy
        place = self.boards[index].place
        assert place
        return (
            (place.frame.x - 8, place.field.bottom - 20)
            if arriving
            else (place.field.cx, place.field.cy)
        )

"""The usual play screen: one board, two, or one in a crowd, with a heading and the keys."""

from collections.abc import Sequence
from functools import partial

from game.board.timeline import Timeline
from game.components.events import Attacked
from game.play.match import Match
from game.ui.app import App
from game.ui.paint.look import Look, faded
from game.ui.paint.rect import Rect
from game.ui.view import legend
from game.ui.view.crowd import mini_places, paint_crowd
from game.ui.view.layout import COLUMN, BoardLayout, place_board
from game.ui.view.seat import Seat

FLIGHT_SECONDS = 0.45
MARGIN = 220
"""On the left of a wide window, for the heading and the keys."""


class Stage:
    def __init__(
        self, app: App, boards: list[Timeline], match: Match | None = None, *, heard: int = 1
    ) -> None:
        """The first `heard` boards make sounds."""
        self.app, self.match = app, match
        self.crowd = len(boards) > 2
        self.seats = [
            Seat(board, app.canvas, 1 + index, app.audio if index < heard else None)
            for index, board in enumerate(boards[: 1 if self.crowd else 2])
        ]
        self.heading = ("", "")
        self.keys: list[list[legend.Entry]] = []
        """One list for all, or one for each board."""
        self._minis: tuple[object, list[Rect]] = (None, [])
        self._flights: list[tuple[float, int, int, int]] = []  # when, from whom, to whom, rows

    def hear(self, events: dict[int, list[object]], now: float) -> None:
        for index, seat in enumerate(self.seats):
            seat.hear(events.get(index, []), now)
        if len(events) > 1:
            self._flights = [flight for flight in self._flights if now - flight[0] < FLIGHT_SECONDS]
            for index, happened in events.items():
                target = self.match.targets[index] if self.match and self.crowd else 1 - index
                for event in happened:
                    if type(event) is Attacked and 0 in (index, target):
                        self._flights.append((now, index, target, event.rows))
                        if self.seats[0].audio:
                            self.app.audio.play("attack", 0 if index == 0 else -7)

    def paint(self, look: Look, area: Rect, now: float) -> None:
        canvas = self.app.canvas
        in_margin, places = self._lay_out(area)
        state = area, in_margin, self.heading, self.keys, places
        canvas.keep(
            "stage", state, partial(self._paint_surroundings, look, area, in_margin, places)
        )
        for seat, place in zip(self.seats, places, strict=True):
            seat.paint(look, place, now, versus=self.crowd or len(self.seats) > 1)
        if self.crowd and self.match:
            paint_crowd(canvas, look, self.match, self._mini_places(area, places[0]))
        self._paint_flights(look, now)

    def _place(self, seat: Seat, area: Rect) -> BoardLayout:
        app = self.app
        wanted_px = app.plan.ruleset.cell_px or app.config.display.cell_px
        return place_board(area, seat.size, app.canvas.scale, wanted_px)

    def _lay_out(self, area: Rect) -> tuple[bool, list[BoardLayout]]:
        """Whether the heading and keys fit in the left margin, and each board's place."""
        top, foot = (104 if area.h > 900 else 62), (90 if area.h > 900 else 62)
        between = Rect(area.x + 8, area.y + top, area.w - 16, area.h - top - foot)
        if len(self.seats) > 1:
            halves = between._replace(y=between.y + 14, h=between.h - 14).columns(2, 0)
            if area.h > 1.4 * area.w:  # One above the other.
                halves = [between.row(i, between.h / 2 - 26, 52) for i in (1, 0)]
            return False, [
                self._place(seat, half) for seat, half in zip(self.seats, halves, strict=True)
            ]
        if self.crowd:
            if area.w < area.h:
                return False, [
                    self._place(
                        self.seats[0], between._replace(y=between.cy - 120, h=between.h / 2 + 120)
                    )
                ]
            return False, [self._place(self.seats[0], between.centred(between.w * 0.5, between.h))]
        narrow = self._place(self.seats[0], between)
        if area.w >= 2 * (MARGIN + COLUMN) + 312:
            wide = self._place(
                self.seats[0], Rect(MARGIN, area.y + 56, area.w - 2 * MARGIN, area.h - 108)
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
        most = 260 if len(places) > 1 else places[0].frame.x + places[0].frame.w * 0.25 - 28
        canvas.text(title, 20, 20, 19, look["text"], bold=True, most=most)
        canvas.text(
            detail,
            20,
            41,
            14,
            look["muted"],
            most=min(most, places[0].frame.x - 24) if len(places) > 1 else most,
        )
        top = max(place.columns.bottom for place in places) + 9
        strip = Rect(area.x + 52, top, area.w - 104, min(area.bottom - top, 84))
        for keys, lane in zip(self.keys, strip.columns(len(self.keys) or 1, 20), strict=False):
            legend.paint_strip(canvas, look, keys, lane)

    def _mini_places(self, area: Rect, place: BoardLayout) -> list[Rect]:
        assert self.match
        if self._minis[0] != (area, place):
            if area.w < area.h:
                areas = [Rect(16, 64, area.w - 32, place.columns.y - 120)]
            else:
                width = place.frame.x - COLUMN * place.k - 8
                areas = [Rect(x, 58, width, area.h - 120) for x in (10, area.w - 10 - width)]
            count = len(self.match.boards) - 1
            self._minis = (
                (area, place),
                mini_places(count, areas, self.seats[0].size, self.app.canvas.scale),
            )
        return self._minis[1]

    def _spot(self, index: int, arriving: bool) -> tuple[float, float]:
        if index >= len(self.seats):
            rect = self._minis[1][index - 1]
            return rect.cx, rect.cy
        place = self.seats[index].place
        assert place
        return (
            (place.frame.x - 8, place.field.bottom - 20)
            if arriving
            else (place.field.cx, place.field.cy)
        )

    def _paint_flights(self, look: Look, now: float) -> None:
        for born, sender, target, rows in self._flights:
            (x0, y0), (x1, y1) = self._spot(sender, False), self._spot(target, True)
            colour = look["accent" if sender == 0 else "bad"]
            for tail in range(8):
                part = (now - born) / FLIGHT_SECONDS - 0.025 * tail
                if 0 <= part < 1 and now - born < FLIGHT_SECONDS:
                    x, y = x0 + (x1 - x0) * part, y0 + (y1 - y0) * part - 480 * part * (1 - part)
                    radius = (6 + min(rows, 8)) * (1 - tail / 10)
                    self.app.canvas.box(
                        Rect(x, y, 0, 0).grown(radius), faded(colour, 1 - tail / 8), radius
                    )

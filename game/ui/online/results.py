"""The results of a match online."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.components.match import Standing
from game.language import tr
from game.net.client.client import Client
from game.net.client.match import OnlineMatch
from game.ui.app import App
from game.ui.devices.press import Press
from game.ui.learning.review import ReviewScreen
from game.ui.navigation import watch
from game.ui.page import Page
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import faded
from game.ui.paint.rect import Rect
from game.ui.playing.captions import name_for
from game.ui.playing.comparison import paint_comparison
from game.ui.view.scoreboard import Name
from game.ui.widgets.widgets import Button, Widget

LISTED = 10


def name_at(match: OnlineMatch, seat: int) -> Name:
    seated = match.seats[seat]
    if seated.is_bot:
        return name_for(seated.name, seat)
    return Name(seated.name, tr("You") if match.player and not seat else "")


class OnlineResults(Page):
    def __init__(
        self,
        app: App,
        client: Client,
        match: OnlineMatch,
        replay: Path | None,
        to_the_room: Callable[[], None],
        rematch: Callable[[], None],
    ) -> None:
        super().__init__(app, "rematch" if match.player else "room")
        self.match, self._replay, self._opened = match, replay, app.seconds
        self._client, self._to_the_room, self._rematch = client, to_the_room, rematch

    def back(self) -> None:
        self._to_the_room()

    def press(self, press: Press) -> None:
        # A late hard drop must not press a button here.
        if press.name != "Space" or self.app.seconds - self._opened > 1:
            super().press(press)

    def _review(self) -> None:
        self.app.open(ReviewScreen(self.app, self.match.replay()))

    def widgets(self) -> list[Widget]:
        frame, width = self.frame, min(self.frame.w, 800)
        room, replay, review, rematch = Rect(
            frame.right - width, frame.bottom - 46, width, 46
        ).columns(4, 12)
        if not self.match.player:
            return [Button("room", rematch, tr("Back to the room"), self.back, "primary")]
        watch_it = partial(watch, self.app, self._replay or Path())
        return [
            Button("room", room, tr("Back to the room"), self.back),
            Button("replay", replay, tr("Watch replay"), watch_it, enabled=bool(self._replay)),
            Button("review", review, tr("Review"), self._review),
            Button("rematch", rematch, tr("Rematch"), self._rematch, "primary"),
        ]

    def _team_name(self, team: int) -> str:
        size = self.match.runner.rules.team_size
        return " & ".join(name_at(self.match, team * size + place).text for place in range(size))

    @property
    def headline(self) -> str:
        runner, winners = self.match.runner, self.match.winners
        if self.match.player and 0 in winners:
            return tr("Victory")
        if self.match.player and runner.rules.kind == "royale":
            place = runner.of_seat(0, Standing).place
            return tr("#{place} of {count}", place=place, count=len(runner.players))
        if not winners:
            return tr("Draw")
        winner = self._team_name(runner.rules.team_of(winners[0]))
        return tr("Defeat") if self.match.player else tr("Winner: {name}", name=winner)

    def paint(self, canvas: Canvas) -> None:
        runner = self.match.runner
        self.paint_page(canvas, self.headline)
        members, frame = self._client.room.members if self._client.room else [], self.frame
        if ready := [entry.name for entry in members if entry.state == "ready"]:
            text, ink = (
                tr("Ready for a rematch: {names}", names=", ".join(ready)),
                self.look["good"],
            )
            canvas.text(text, frame.right, frame.y + 24, 18, ink, align="right", most=frame.w / 2)
        if runner.rules.kind == "royale":
            self._paint_places(canvas, self.body.centred(760, 640))
        else:
            teams, figures = (
                list(map(self._team_name, (0, 1))),
                self.app.settings.figures("results"),
            )
            paint_comparison(canvas, self.look, self.body, runner, teams, figures)

    def _paint_places(self, canvas: Canvas, area: Rect) -> None:
        look, match = self.look, self.match
        standings = [match.runner.of_seat(seat, Standing) for seat in range(len(match.seats))]
        seats = sorted(range(len(standings)), key=lambda seat: standings[seat].place)[:LISTED]
        if match.player and 0 not in seats:
            seats[-1] = 0
        for index, seat in enumerate(seats):
            row, is_own = (
                area.row(index, min(58, area.h / LISTED - 5), 5),
                match.player and not seat,
            )
            canvas.box(
                row, look.glass, look.radius, look["accent"] if is_own else faded(look["edge"], 0.6)
            )
            # Once every person is out, the bots that are left have no place.
            is_placed = standings[seat].place > 1 or seat in match.winners
            place = f"#{standings[seat].place}" if is_placed else "–"
            ink = look["accent" if seat in match.winners else "text"]
            canvas.text(place, row.x + 18, row.cy, 24, ink, bold=True)
            name, most = name_at(match, seat), row.w * 0.45
            canvas.text(name.text, row.x + 90, row.cy, 22, look["text"], bold=True, most=most)
            after = row.x + 102 + min(canvas.measure(name.text, 22, True), most)
            canvas.text(name.detail, after, row.cy + 1, 14, look["muted"])
            knockouts = tr("K.O. ×{count}", count=standings[seat].knockouts)
            canvas.text(knockouts, row.right - 18, row.cy, 18, look["muted"], align="right")

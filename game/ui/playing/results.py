"""What a finished game came to."""

import math
import random

from game.components.board import Stats
from game.components.match import Standing
from game.language import tr
from game.match.saving import Ending
from game.ui.app import App
from game.ui.devices.press import Press
from game.ui.labels import caps
from game.ui.page import Page
from game.ui.paint.canvas import Canvas
from game.ui.paint.chart import paint_chart
from game.ui.paint.look import ink_on
from game.ui.paint.rect import Rect
from game.ui.playing import captions
from game.ui.playing.game_actions import GameActions
from game.ui.widgets.widgets import Button, Widget
from game.wording import clear_name, clock_text, marks_text, pace_text

CONFETTI = ("cyan", "yellow", "purple", "green", "red", "blue", "orange")


class Results(Page):
    def __init__(self, app: App, game: GameActions, ending: Ending) -> None:
        super().__init__(app, "retry")
        self.game, self.ending, self._opened = game, ending, app.seconds
        if self.ending.new_best:
            app.audio.play("perfect")

    def widgets(self) -> list[Widget]:
        frame, game = self.frame, self.game
        menu, replay, retry = Rect(frame.right - 600, frame.bottom - 46, 600, 46).columns(3, 12)
        key = caps(self.app.settings.keys.keys.get("retry", ())[:1])
        return [
            Button("menu", menu, tr("Main menu"), game.leave),
            Button(
                "replay", replay, tr("Watch replay"), self._watch, enabled=bool(self.ending.replay)
            ),
            Button("retry", retry, tr("Retry") + f"  ({key})" * bool(key), self._retry, "primary"),
        ]

    def _retry(self) -> None:
        self.app.close_screen()
        self.game.retry()

    def _watch(self) -> None:
        if self.ending.replay:
            self.game.leave()
            self.game.watch(self.ending.replay)

    def back(self) -> None:
        self.game.leave()

    def press(self, press: Press) -> None:
        action = self.game.action_of(press)[1]
        if action == "retry":
            self._retry()
        elif action == "undo":
            self.app.close_screen()
            self.game.command(action)
            if self.game.ending:
                self.app.open(self)
        # Keys from the last frantic moments of the game must not press a button here.
        elif press.name != "Space" or self.app.seconds - self._opened > 1:
            super().press(press)

    def paint(self, canvas: Canvas) -> None:
        look, body, match = self.look, self.body, self.game.match
        stats = match.board.sim.one(Stats)
        self.paint_page(canvas, self._headline())
        canvas.text(
            " · ".join(captions.heading(match)),
            body.right,
            body.y - 38,
            17,
            look["muted"],
            align="right",
            most=body.w / 2,
        )

        time = clock_text(stats.ticks)
        by_time = match.category.rank_by == "time" and self.ending.result.won
        big = time if by_time else f"{stats.score:,}"
        canvas.text(big, body.x, body.y + 40, 76, look["accent"], bold=True, most=body.w * 0.6)
        self._paint_standing(
            canvas, body.x + min(canvas.measure(big, 76, True), body.w * 0.6) + 24, body.y + 44
        )

        figures = [
            (tr("Score"), f"{stats.score:,}") if by_time else (tr("Time"), time),
            (tr("Lines"), str(stats.lines)),
            (tr("Grade"), stats.grade) if stats.grade else (tr("Level"), str(stats.level)),
            (tr("Blocks / s"), pace_text(stats.blocks, stats.ticks)),
            (tr("Attack"), str(stats.attack)),
            (tr("Wasted keys"), str(stats.faults)),
        ]
        for (label, value), tile in zip(
            figures, Rect(body.x, body.y + 100, body.w, 84).columns(6, 10), strict=True
        ):
            canvas.box(tile, look["panel"], look.radius)
            canvas.text(
                label.upper(),
                tile.x + 14,
                tile.y + 22,
                14,
                look["muted"],
                bold=True,
                most=tile.w - 22,
            )
            canvas.text(
                value, tile.x + 14, tile.y + 54, 30, look["text"], bold=True, most=tile.w - 26
            )

        lower = Rect(body.x, body.y + 194, body.w, min(body.h - 194, 460))
        self._paint_clears(canvas, lower._replace(w=lower.w / 3 - 7), stats)
        trace = match.board.recording.trace
        series = [
            (
                tr("Stack height"),
                look["blue"],
                [(0, 0), *((tick, at[1]) for tick, at in trace.items())],
            ),
            (tr("Score"), look["accent"], [(0, 0), *((tick, at[0]) for tick, at in trace.items())]),
        ]
        chart = Rect(lower.x + lower.w / 3 + 3, lower.y, lower.w * 2 / 3 - 3, lower.h)
        paint_chart(
            canvas,
            look,
            chart,
            series,
            ("0:00", clock_text(max(trace, default=0), hundredths=False)),
        )
        if self.ending.new_best and not look.calm and self.app.seconds - self._opened < 2:
            self._paint_confetti(canvas, body.x + 200, body.y + 40)

    def _figure(self, spot: str) -> str:
        return "".join(figure.text for figure in self.game.view.scene.figures(0, spot))

    def _headline(self) -> str:
        match, runner = self.game.match, self.game.match.runner
        if runner.rules.kind in ("versus", "teams"):
            seats = 0, runner.rules.team_size
            wins = [runner.of_seat(seat, Standing).wins for seat in seats]
            if wins[0] != wins[1]:
                winner = captions.team_name(match, seats[wins.index(max(wins))])
                return tr("Winner: {name}", name=winner) + "   {} – {}".format(*wins)
        return self._figure("verdict") if runner.over else tr("Stopped early")

    def _paint_standing(self, canvas: Canvas, x: float, y: float) -> None:
        look, marks = self.look, self.ending.result.marks.split()
        if self.ending.new_best:
            label = tr("New best!")
            pill = Rect(x, y - 18, canvas.measure(label, 18, True) + 32, 36)
            canvas.box(pill, look["good"], 18)
            canvas.text(
                label, pill.cx, pill.cy, 18, ink_on(look["good"]), bold=True, align="centre"
            )
        else:
            note = (
                tr("No record: {reasons}", reasons=marks_text(marks))
                if marks
                else self._figure("note")
            )
            canvas.text(note, x, y, 17, look["muted"], most=self.body.right - x)

    def _paint_clears(self, canvas: Canvas, rect: Rect, stats: Stats) -> None:
        look = self.look
        sizes = sorted({1, 2, 3, 4} | {int(kind) for kind in stats.clears if kind.isdigit()})[:6]
        kinds = [(clear_name(size), str(size), "blue") for size in sizes]
        kinds += [(tr("Spins"), "spin", "purple"), (tr("Perfect clear"), "perfect", "accent")]
        most = max([1, *stats.clears.values()])
        canvas.box(rect, look["panel"], look.radius)
        for index, (label, kind, colour) in enumerate(kinds):
            row = rect.grown(-18).row(index, (rect.h - 36) / len(kinds), 0)
            count = stats.clears.get(kind, 0)
            canvas.text(label, row.x, row.cy - 8, 16, look["text"], most=row.w - 50)
            canvas.text(
                str(count), row.right, row.cy - 8, 16, look["text"], bold=True, align="right"
            )
            canvas.box(Rect(row.x, row.cy + 8, row.w, 5), look["background"], 2.5)
            if count:
                canvas.box(
                    Rect(row.x, row.cy + 8, max(5, row.w * count / most), 5), look[colour], 2.5
                )

    def _paint_confetti(self, canvas: Canvas, x: float, y: float) -> None:
        dice = random.Random(1)
        for name in CONFETTI * 12:
            speed, angle = dice.uniform(80, 520), dice.uniform(-3.4, 0.3)
            velocity = 1.4 * speed * math.cos(angle) + 90, 0.6 * speed * math.sin(angle)
            size, life = dice.uniform(5, 9), dice.uniform(1, 2)
            canvas.particle((x, y), size, velocity, self.look[name], self._opened, life)
        canvas.animate()

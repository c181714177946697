"""The results of a finished game."""

import math
import random
from dataclasses import replace

from game.components.match import Standing, WatchedOn
from game.components.scene import Mood, Shown
from game.config.presenting import Medals
from game.figures import Reading, readings
from game.language import later, tr
from game.match.saving import Ending
from game.rules.timing import ticks
from game.storage.medals import is_standard, medal_of, medals_for
from game.ui.app import App
from game.ui.devices.press import Press
from game.ui.labels import caps
from game.ui.learning.review import ReviewScreen
from game.ui.page import Page
from game.ui.paint import lights
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import ink_on
from game.ui.paint.medals import paint_medal
from game.ui.paint.rect import Rect
from game.ui.playing import captions
from game.ui.playing.comparison import paint_comparison
from game.ui.playing.game_actions import GameActions
from game.ui.playing.spectator import Spectator
from game.ui.playing.summary import paint_summary
from game.ui.view.words import RAINBOW
from game.ui.widgets.widgets import Button, Widget
from game.wording import clock_text, marks_text, word_for

METAL_NAMES = (later("Bronze"), later("Silver"), later("Gold"))


class Results(Page):
    def __init__(self, app: App, game: GameActions, ending: Ending) -> None:
        super().__init__(app, "retry")
        self.game, self.ending, self._opened = game, ending, app.seconds
        match, settings = game.match, game.match.settings
        self._is_duel = match.runner.rules.kind in ("versus", "teams")
        self._headline, self.figures = self._verdict(), self._figures()
        files = [each.file for each in settings.layers + settings.mode_layers if not each.prefix]
        has_medals = (
            is_standard(match.category, settings.mode, settings.mode_mods, files)
            and not match.marks
        )
        medals = medals_for(settings.ruleset, settings.mode_id, settings.mode)
        self._medals = medals if has_medals else Medals()
        self.medal = medal_of(self._medals, match.category, ending.result)
        # A game that was lost may be a best, but only a medal makes that worth confetti.
        self.celebrates = ending.new_best and (ending.result.won or bool(self.medal))
        if self.celebrates:
            app.audio.play("medal")

    def _verdict(self) -> str:
        match, runner = self.game.match, self.game.match.runner
        if not runner.over:
            return tr("Stopped early")
        if runner.rules.kind == "royale":
            return tr("Victory") if self.ending.result.won else tr("Knocked out")
        if not self._is_duel:
            return "".join(figure.text for figure in self.game.view.scene.figures(0, "verdict"))
        seats = 0, runner.rules.team_size
        wins = [runner.of_seat(seat, Standing).wins for seat in seats]
        if wins[0] == wins[1]:
            return tr("Draw")
        if match.shares_keys and runner.rules.team_size == 1:
            return tr("Winner: {name}", name=captions.team_name(match, wins.index(max(wins))))
        return tr("Victory") if wins[0] > wins[1] else tr("Defeat")

    def _figures(self) -> list[Reading]:
        match, result = self.game.match, self.ending.result
        best_ticks = self.game.view.scene.of_seat(0, Shown).best_ticks
        facts = replace(match.runner.facts(0), best_ticks=best_ticks)
        if facts.rivals:
            facts = replace(facts, rivals=replace(facts.rivals, place=result.place))
        names = match.settings.figures("results")
        if match.category.rank_by == "time" and not result.won:  # Its time is no result.
            names = "rows_left", *(name for name in names if name not in ("pace", "rows_left"))
        return readings(names, facts)

    def widgets(self) -> list[Widget]:
        frame, game = self.frame, self.game
        count = 5 if self._can_watch_on else 4
        row = Rect(frame.x, frame.bottom - 46, frame.w, 46)
        row = row._replace(x=row.right - min(row.w, 200 * count), w=min(row.w, 200 * count))
        *watch, menu, replay, review, retry = row.columns(count, 12)
        key = caps(self.app.settings.keys.keys.get("retry", ())[:1])
        widgets: list[Widget] = [
            Button("menu", menu, tr("Main menu"), game.leave),
            Button(
                "replay", replay, tr("Watch replay"), self._watch, enabled=bool(self.ending.replay)
            ),
            Button("retry", retry, tr("Retry") + f"  ({key})" * bool(key), self._retry, "primary"),
        ]
        widgets.insert(2, Button("review", review, tr("Review"), self._review))
        return [
            *(Button("watch_on", w, tr("Watch the rest"), self._watch_on) for w in watch),
            *widgets,
        ]

    @property
    def _can_watch_on(self) -> bool:
        runner = self.game.match.runner
        return runner.rules.kind == "royale" and len(runner.playing) > 1 and 0 not in runner.playing

    def _review(self) -> None:
        self.app.open(ReviewScreen(self.app, self.game.match.replay()))

    def _watch_on(self) -> None:
        self.game.match.runner.tell(WatchedOn())
        self.app.open(Spectator(self.app, self.game.match))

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
        # A late hard drop must not press a button here.
        elif press.name != "Space" or self.app.seconds - self._opened > 1:
            super().press(press)

    def paint(self, canvas: Canvas) -> None:
        look, body, match = self.look, self.body, self.game.match
        level, danger = self.game.view.scene.world.one(Mood).level, not self.ending.result.won
        canvas.scenery = canvas.scenery._replace(level=level, danger=danger / 2)
        self.paint_page(canvas, self._headline)
        game = " · ".join(filter(None, captions.heading(match)))
        canvas.text(
            game, body.right, body.y - 38, 17, look["muted"], align="right", most=body.w / 2
        )
        if self._is_duel:
            teams = [captions.team_name(match, s) for s in (0, match.runner.rules.team_size)]
            figures = match.settings.figures("results")
            paint_comparison(canvas, look, body, match.runner, teams, figures)
            paint_medal(
                canvas,
                self.medal,
                body.x + 40 + canvas.measure(self._headline, 34, True),
                body.y - 44,
                18,
            )
            return
        main = next((figure for figure in self.figures if not figure.rows), None)
        if main:
            self._paint_main(canvas, main)
        self._paint_medal(canvas)
        others = [figure for figure in self.figures if figure is not main]
        rest = Rect(body.x, body.y + 136, body.w, body.h - 136)
        paint_summary(canvas, look, rest, others, match.board.recording)
        if self.celebrates and look.strength and self.app.seconds - self._opened < 2:
            self._paint_confetti(canvas, body.x + 200, body.y + 60)

    def _paint_main(self, canvas: Canvas, main: Reading) -> None:
        look, body, result = self.look, self.body, self.ending.result
        most, ink = body.w * 0.45, look["accent" if result.won or self.celebrates else "text"]
        canvas.label(main.label, body.x + 4, body.y + 8, 16, look["muted"], most=most)
        canvas.text(main.text, body.x, body.y + 70, 108, ink, bold=True, most=most)
        x, y = body.x + min(canvas.measure(main.text, 108, True), most) + 24, body.y + 76
        if self.ending.new_best:
            label = tr("New best!")
            pill = Rect(x, y - 18, canvas.measure(label, 18, True) + 32, 36)
            canvas.box(pill, look["good"], 18)
            canvas.text(label, pill.cx, y, 18, ink_on(look["good"]), bold=True, align="centre")
        elif marks := result.marks.split():
            note = tr("No record: {reasons}", reasons=marks_text(marks))
            canvas.text(note, x, y, 17, look["muted"], most=body.right - x)

    def _paint_medal(self, canvas: Canvas) -> None:
        """And what the next one takes."""
        look, body, medals = self.look, self.body, self._medals
        wanted = [
            *(f"{score:,}" for score in medals.score),
            *(clock_text(ticks(ms)) for ms in medals.time_ms),
            *(f"#{place}" for place in medals.place),
            *map(word_for, medals.beat),
        ][:3]
        paint_medal(canvas, self.medal, body.right - 44, body.y + 44, 38)
        x, most = body.right - 100 * bool(self.medal), body.w * 0.18
        if self.medal:
            name = tr(METAL_NAMES[self.medal - 1])
            canvas.text(name, x, body.y + 30, 25, look["text"], bold=True, align="right", most=most)
        if self.medal < len(wanted):
            aim = tr(
                "{medal} at {target}", medal=tr(METAL_NAMES[self.medal]), target=wanted[self.medal]
            )
            canvas.text(
                aim,
                x,
                body.y + 116 - 56 * bool(self.medal),
                16,
                look["muted"],
                align="right",
                most=1.3 * most,
            )

    def _paint_confetti(self, canvas: Canvas, x: float, y: float) -> None:
        dice = random.Random(1)
        for name in RAINBOW * round(12 * self.look.strength):
            speed, angle = dice.uniform(80, 520), dice.uniform(-3.4, 0.3)
            velocity = 1.4 * speed * math.cos(angle) + 90, 0.6 * speed * math.sin(angle)
            times = self._opened, dice.uniform(1, 2)
            lights.particle(canvas, (x, y), dice.uniform(5, 9), velocity, self.look[name], times)
        canvas.animate()

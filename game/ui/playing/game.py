"""The screen on which a session is played: it gives the session time and keys, and shows it."""

import secrets
from dataclasses import dataclass

from game.board.timeline import Timeline
from game.config.keys import WINDOW_ACTIONS
from game.config.problems import BadInput
from game.language import tr
from game.match.clock import Clock
from game.play.match import AIMS
from game.play.plan import Choice
from game.session.session import PERSON, Session, players_for
from game.ui.app import App
from game.ui.devices.press import Press
from game.ui.paint.canvas import Canvas
from game.ui.paint.rect import Rect
from game.ui.playing import captions
from game.ui.playing.coach import Coach
from game.ui.playing.controls import Controls
from game.ui.playing.countdown import Countdown
from game.ui.playing.inspector import Inspector
from game.ui.playing.keeper import Ending, Keeper
from game.ui.playing.pause import Pause
from game.ui.playing.results import Results
from game.ui.screen import Screen
from game.ui.view.stage import Stage
from game.ui.widgets.widgets import Button, Widget

ENDING_SECONDS = 1.2  # between the end of a round and what follows it


@dataclass(frozen=True)
class Request:
    """A game to start, and to start again on Retry."""

    choice: Choice
    seed: int | None = None  # None is a new one each time
    bot: str | None = None


class GameScreen(Screen):
    def __init__(self, app: App, request: Request, resumed: Timeline | None = None) -> None:
        """The request's choice must be in force. Raises BadInput."""
        super().__init__(app)
        self.request = request
        self.inspector: Inspector | None = None
        self.paused = False
        """In place, without the pause menu."""
        self._controls = Controls()
        self._begin(resumed)

    def _begin(self, resumed: Timeline | None = None) -> None:
        app, seed = self.app, self.request.seed
        opponents = app.config.opponents
        app.session = self.session = Session(
            app.plan,
            [PERSON] if resumed else players_for(app.plan, opponents, self.request.bot),
            secrets.randbelow(2**31) if seed is None else seed,
            worker=app.worker,
            rounds_to_win=opponents.rounds,
            resumed=resumed,
        )
        self.keeper = Keeper(app.archive, self.session)
        self.ending: Ending | None = None
        self._sealed = self.paused = False
        self._begin_round(countdown=app.plan.mode.countdown or resumed is not None)

    def _begin_round(self, *, countdown: bool) -> None:
        session = self.session
        self.stage = Stage(
            self.app, session.match.boards, session.match, heard=session.players.count(PERSON) or 1
        )
        self.coach = Coach(self.app, session, self.stage.seats[0])
        self._clock = Clock()
        self._countdown = Countdown(self.app.audio, 3 if countdown else 0)
        self._since_end = 0.0
        self.let_go()
        self._describe()

    def retry(self) -> None:
        app = self.app
        try:
            players_for(app.plan, app.config.opponents, self.request.bot)
        except BadInput as error:  # The rules have changed to ones that this bot cannot play.
            app.notices.post_problems("start", tr("That cannot be played"), error.problems)
            return
        self.keeper.abandon()
        self.session.close()
        app.session = None
        app.reload()
        self._begin()

    def finish(self) -> None:
        """Store the game as it stands, if that has not been done."""
        self.ending = self.ending or self.keeper.finish(self.app.config.replays.keep)

    def show_results(self) -> None:
        self.finish()
        self.app.open(Results(self.app, self))

    def leave(self) -> None:
        self.app.close_down_to(self.app.screens.index(self))

    def closed(self) -> None:
        if not self.ending:
            self.keeper.save()
        self.session.close()
        self.app.session = None

    def reloaded(self) -> None:
        if self.stage.match is not self.session.match:  # It had not begun, so it was made anew.
            self.keeper = Keeper(self.app.archive, self.session)
            self._begin_round(countdown=self._countdown.count > 0)
        self._describe()

    # Time

    @property
    def playing(self) -> bool:
        return not (self.paused or self.session.round_over or self.ending)

    @property
    def busy(self) -> bool:
        return self.playing

    def update(self, seconds: float) -> None:
        self._report()
        if self.session.round_over:
            self._wind_down(seconds)
        elif self.playing and self._countdown.count:
            self._countdown.update(seconds)
            if not self._countdown.count:
                self._controls.deliver_directions(self.session)
        elif self.playing:
            for _ in range(self._clock.due(seconds)):
                self._tick()
            self._answer_keys()
            self.keeper.save_if_due()

    def _tick(self) -> None:
        events = self.session.tick()
        self.stage.hear(events, self.app.seconds)
        if self.inspector:
            self.inspector.hear(events.get(0, []), self.session.board.sim.now)
        if self.coach.hear(events.get(0, [])):
            self.let_go()
        if len(self.session.players) > 1:
            captions.note_standings(self.stage, self.session)

    def _answer_keys(self) -> None:
        """Run the next tick early if a key is waiting for it."""
        session = self.session
        people = zip(session.players, session.match.boards, strict=True)
        waiting = any(board.pending for player, board in people if player == PERSON)
        if waiting and not self._countdown.count and self._clock.borrow():
            self._tick()

    def _wind_down(self, seconds: float) -> None:
        if self.session.over:
            self.finish()
        self._since_end += seconds
        if not self.session.over and self._since_end >= 2 * ENDING_SECONDS:
            self.session.next_round()
            self._begin_round(countdown=True)
        elif self.session.over:
            self.after_game(self._since_end)

    def after_game(self, seconds: float) -> None:
        """The game ended this long ago."""
        if restart_ms := self.app.plan.ruleset.restart_after_ms:
            if seconds * 1000 >= restart_ms:
                self.retry()
        elif seconds >= ENDING_SECONDS:
            self.show_results()

    def _report(self) -> None:
        app, session = self.app, self.session
        for failure in session.take_failures():
            app.report_mod(failure)
        if session.board.sealed and not self._sealed:
            self._sealed = True
            self.keeper.save()
            lines = [tr("The mods have changed, so the replay and Continue stop at this point.")]
            app.notices.post("sealed", tr("Recording has ended"), lines, "accent")
        if session.forfeits:
            app.notices.post("forfeit", tr("A bot has forfeited"), session.forfeits, "bad")
            session.forfeits = []

    # Input

    def press(self, press: Press) -> None:
        app, session = self.app, self.session
        if press.ctrl and press.name in ("C", "V") and app.plan.mode.edit:
            (self.coach.copy if press.name == "C" else self.coach.paste)()
            return
        player, action = self._controls.action_of(press, app.in_force, session, app.pads) or (0, "")
        if action in WINDOW_ACTIONS:
            self.command(action)
        elif action and self.playing and session.players[player] == PERSON:
            self._controls.press(press, session, player, action, deliver=not self._countdown.count)
            self._answer_keys()

    def action_of(self, press: Press) -> str:
        found = self._controls.action_of(press, self.app.in_force, self.session, self.app.pads)
        return found[1] if found else ""

    def release(self, press: Press) -> None:
        self._controls.release(press, self.session)

    def let_go(self) -> None:
        """Release every key, since their real releases may go elsewhere."""
        self._controls.release_all(self.session)

    def command(self, action: str) -> None:
        session = self.session
        if action == "pause":
            self.toggle_pause()
        elif action == "retry":
            self.retry()
        elif action == "inspect":
            self.inspector = None if self.inspector else Inspector()
            session.board.sim.schedule.nanoseconds = None
        elif action == "step" and self.paused:
            self._tick()
        elif action == "target":
            match = session.match
            match.aims[0] = AIMS[(AIMS.index(match.aims[0]) + 1) % len(AIMS)]
            match.retarget(0)
        elif (
            action in ("hint", "undo", "redo")
            and session.players[0] == PERSON
            and self.coach.act(action)
        ):
            self.ending, self._since_end = None, 0
            self.let_go()
            self._tick()

    def toggle_pause(self) -> None:
        if self.paused:
            self.paused = False
        else:
            self.interrupt()

    def interrupt(self) -> None:
        self.let_go()
        if not self.ending:
            self.keeper.save()
            self.show_pause()

    def show_pause(self) -> None:
        if self.inspector:  # Nothing may cover the board that is being inspected.
            self.paused = True
        else:
            self.app.open(Pause(self.app, self))

    def point(self, x: float, y: float) -> None:
        self.form.focus = None
        self.form.point(x, y)
        self.coach.point(x, y)
        if self.inspector:
            self.inspector.pointer = x, y

    def click(self, x: float, y: float, *, primary: bool) -> None:
        if not (primary and self.form.click(x, y)):
            self.coach.click(x, y, primary=primary)

    def drag(self, x: float, y: float) -> None:
        self.coach.drag(x, y)

    def scroll(self, step: int) -> None:
        self.coach.scroll(step)

    # What is seen

    def widgets(self) -> list[Widget]:
        area = self.app.canvas.area
        corner = Rect(area.right - 48, area.bottom - 46, 34, 32)
        return [Button("pause", corner, "▶" if self.paused else "II", self.toggle_pause)]

    def _describe(self) -> None:
        self._described_for = self.app.using_pad, bool(self.session.marks)
        captions.describe(self.stage, self.app, self.session, self.keeper.best)

    def paint(self, canvas: Canvas) -> None:
        if self._described_for != (self.app.using_pad, bool(self.session.marks)):
            self._describe()
        self.paint_scene(canvas)
        self.coach.paint(self.look)
        self.form.paint(canvas, self.look)
        seat = self.stage.seats[0]
        if self.inspector and seat.place:
            step_key = " ".join(self.app.in_force.keys.keys.get("step", ()))
            self.inspector.paint(canvas, self.look, seat.board.sim, seat.place, step_key)

    def paint_scene(self, canvas: Canvas) -> None:
        self.stage.paint(self.look, canvas.area, self.app.seconds)
        self.paint_countdown(canvas)
        for index, seat in enumerate(self.stage.seats):
            if seat.place and self.session.round_over:
                verdict = captions.verdict(self.session, index)
                captions.paint_banner(canvas, self.look, seat.place, verdict, 30)

    def paint_countdown(self, canvas: Canvas) -> None:
        for seat in self.stage.seats:
            if seat.place and self._countdown.count:
                captions.paint_banner(canvas, self.look, seat.place, str(self._countdown.count), 56)

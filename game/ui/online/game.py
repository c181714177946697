"""Playing or watching a match online. It cannot be paused: it goes on behind its menu."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.config.problems import BadInput
from game.config.settings import Request, Settings
from game.language import tr
from game.match.players import KeyPlayer
from game.net.client.client import Client
from game.net.client.match import OnlineMatch
from game.net.client.storing import store
from game.net.protocol import Ask
from game.net.reasons import why_ended
from game.ui.app import App
from game.ui.devices.press import Press
from game.ui.dialog import Confirm
from game.ui.labels import title_of
from game.ui.legend import entries_for
from game.ui.online.dialogs import Item, Listing
from game.ui.online.results import OnlineResults, name_at
from game.ui.options.settings import SettingsScreen
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import ink_on
from game.ui.playing.questions import Questions
from game.ui.playing.spectator import neighbour_of, successor_of
from game.ui.screen import Screen
from game.ui.view.match import MatchView
from game.ui.widgets.widgets import Widget, corner_button

ENDING_SECONDS = 1.5


class OnlineGame(Screen):
    app: App
    busy = True

    def __init__(
        self,
        app: App,
        client: Client,
        match: OnlineMatch,
        leave: Callable[[], None],
        rematch: Callable[[], None],
    ) -> None:
        super().__init__(app)
        self.client, self.match, self._leave, self._rematch = client, match, leave, rematch
        self.results: OnlineResults | None = None
        self.replay: Path | None = None
        self._keys = match.player if isinstance(match.player, KeyPlayer) else None
        self._is_stored, self._idle_seconds = False, 0.0
        self._actions = set(match.runner.boards[0].sim.actions)
        self._show(0)

    def open(self) -> None:
        settings = self._settings()
        self.request = settings.request if settings else None
        self.app.open(self, settings)
        self.reloaded(())

    def _settings(self) -> Settings | None:
        """For its look and its keys. The rules are the server's."""
        began, library = self.match.began, self.app.files.library
        ruleset = began.ruleset if began.ruleset in library.files("rulesets") else "modern"
        is_known = began.mode in library.files("modes") and began.kind != "royale"
        mods = tuple(mod.path for mod in self.match.runner.boards[0].sim.mods)
        try:
            return self.app.files.resolve(
                Request(ruleset, began.mode if is_known else began.kind, mods)
            )
        except BadInput:
            return None

    def reloaded(self, saved: Sequence[Path]) -> None:
        self.match.handling = self.app.config.handling
        self._describe()

    def _show(self, seat: int) -> None:
        self.view = MatchView(self.app, self.match.runner, live=True, first=seat)
        self.questions = Questions(
            self.app, {0: self._keys} if self._keys and not seat else {}, self.view
        )
        self._describe()

    def _describe(self) -> None:
        view, began, settings = self.view, self.match.began, self.app.settings
        self._described_for_pad = self.app.using_pad
        mode = settings.mode if settings.mode_id == began.mode or began.kind == "royale" else None
        ruleset = settings.ruleset if settings.ruleset_id == began.ruleset else None
        rules = tr("{name} rules", name=title_of(began.ruleset, ruleset))
        view.heading = title_of(began.mode, mode), rules
        if not self._keys or self.match.looks_at:
            is_crowd = began.kind == "royale"
            view.heading = (
                tr("Watching"),
                name_at(self.match, self.match.looks_at).text if is_crowd else rules,
            )
            view.keys = [[("←  →", tr("Another board"))] * is_crowd + [("Esc", tr("Menu"))]]
            view.legend = "shown"
        else:
            table = self.app.bindings.keys
            own = {action: table[action] for action in table if action in self._actions}
            view.keys = [entries_for(own, settings.mod_actions)]
            wish = settings.config.display.legend
            view.legend = (
                "shown" if wish == "on" or (wish == "auto" and settings.mod_actions) else "none"
            )
        view.crowd_names = {n: s.name for n, s in enumerate(self.match.seats) if not s.is_bot}
        for board in view.boards:
            board.name = name_at(self.match, board.seat)

    def store(self, *, has_given_up: bool) -> None:
        if not self._is_stored:
            self._is_stored, most = True, self.app.config.replays.keep
            self.replay = store(self.app.archive, self.match, most, has_given_up=has_given_up)

    # Time. The room beneath runs the match.

    @property
    def playing(self) -> bool:
        return bool(self._keys) and not self.match.ended and 0 in self.match.runner.playing

    @property
    def music(self) -> str | None:
        return self.view.music

    def update(self, seconds: float) -> None:
        match, runner = self.match, self.match.runner
        if failure := self.view.take_failure():
            self.client.leave(why_ended("failed", repr(failure[1])[:200]))
            self.app.close_screen()
            return
        is_out = runner.rules.kind == "royale" and match.looks_at not in runner.playing
        self._idle_seconds = self._idle_seconds + seconds if match.ended or is_out else 0
        if match.ended and match.ended.reason:
            self.app.close_screen()
            reason = why_ended(match.ended.reason, match.ended.detail)
            self.app.notices.post("room", tr("No result"), [reason], "accent")
        elif self._idle_seconds > ENDING_SECONDS and match.ended:
            self.results = OnlineResults(
                self.app, self.client, match, self.replay, self._close, self._again
            )
            self.app.open(self.results)
        elif self._idle_seconds > ENDING_SECONDS and runner.playing:
            self._look_at(successor_of(runner, match.looks_at))

    def update_beneath(self, seconds: float) -> None:
        if (
            self.match.ended
            and isinstance(self.app.screens[-1], Listing | Confirm)
            and not self.results
        ):
            self.app.close_screen()  # The menu of a match that is over.

    def _look_at(self, seat: int) -> None:
        self.match.look_at(seat)
        self._show(seat)

    def _close(self) -> None:
        self.app.close_down_to(self.app.screens.index(self))

    def _again(self) -> None:
        self._close()
        self._rematch()

    # Input

    def press(self, press: Press) -> None:
        action = self.app.action_of(press)
        if action == "pause" or (press.menu_move == "back" and not self.playing):
            self._open_menu()
        elif self._keys and self.playing:
            if action == "target":
                self.client.send(Ask(to="aim"))
            elif not self.questions.press(press, 0, action) and action in self._actions:
                self._keys.press(press.identity, action, early=not self.match.is_playing)
            for events in self.client.advance():
                self.view.hear(events)
        elif self.match.began.kind == "royale":
            seat = neighbour_of(self.match.runner, self.match.looks_at, press)
            if seat is not None:
                self._look_at(seat)

    def release(self, press: Press) -> None:
        if self._keys:
            self._keys.release(press.identity)

    def interrupt(self) -> None:
        if self._keys:
            self._keys.release_all()

    def point(self, x: float, y: float) -> None:
        self.form.focus = None
        self.form.point(x, y)
        self.questions.point(x, y)

    def click(self, x: float, y: float, *, primary: bool) -> None:
        if primary and not self.form.click(x, y):
            self.questions.point(x, y, click=True)

    def _open_menu(self) -> None:
        self.interrupt()
        self.app.open(Listing(self.app, tr("The match goes on"), self._menu))

    def _menu(self) -> list[Item]:
        app = self.app
        items = [Item("settings", tr("Settings"), lambda: app.open(SettingsScreen(app)))]
        if self.client.is_host:
            abort = partial(self.client.send, Ask(to="abort"))
            items.append(Item("abort", tr("End the match for everyone"), abort))
        if not self._keys:
            return [*items, Item("room", tr("Back to the room"), self._close)]
        warning = tr("You will lose this match.")
        confirm = partial(Confirm, app, tr("Leave the room?"), warning, tr("Leave"), self._leave)
        return [*items, Item("leave", tr("Leave"), lambda: app.open(confirm()))]

    # What is seen

    def widgets(self) -> list[Widget]:
        return [corner_button("menu", self.app.canvas.area, "×", self._open_menu)]

    def paint(self, canvas: Canvas) -> None:
        look = self.look
        if self._described_for_pad != self.app.using_pad:
            self._describe()
        self.view.paint(look, canvas.area)
        self.questions.paint(canvas, look)
        self.form.paint(canvas, look)
        if text := self._trouble():
            pill = canvas.area.centred(canvas.measure(text, 18, True) + 40, 36)._replace(y=86)
            canvas.box(pill, look["accent"], 18)
            canvas.text(
                text, pill.cx, pill.cy, 18, ink_on(look["accent"]), bold=True, align="centre"
            )

    def _trouble(self) -> str:
        if self.match.is_waiting:
            return tr("Waiting for the server…")
        if self.client.is_cut:
            return tr("Reconnecting… Play on.") if self.playing else tr("Reconnecting…")
        members, seated = self.client.room.members if self.client.room else [], self.match.seats
        away = {entry.name for entry in members if entry.state == "away"} & {s.name for s in seated}
        is_few = self.match.began.kind != "royale"
        return tr("{name} is reconnecting…", name=min(away)) if away and is_few else ""

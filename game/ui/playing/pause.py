"""The pause menu."""

from collections.abc import Callable

from game.base.language import tr
from game.config.problems import BadInput
from game.engine.bot.view import look
from game.ui.app import App
from game.ui.devices.press import Press
from game.ui.dialog import Dialog
from game.ui.extras import BoardMoment, buttons_for
from game.ui.options.help import Help
from game.ui.options.settings import SettingsScreen
from game.ui.paint.canvas import Canvas
from game.ui.paint.rect import Rect
from game.ui.playing.game_actions import GameActions
from game.ui.widgets.widgets import Button, TextBox, Widget, button_for


class Pause(Dialog):
    def __init__(self, app: App, game: GameActions) -> None:
        super().__init__(app, "resume")
        self.game = game

    @property
    def _card(self) -> Rect:
        return self.app.canvas.area.centred(400, 430 + 162 * self.app.settings.mode.edit)

    def widgets(self) -> list[Widget]:
        app, game, card = self.app, self.game, self._card
        rows = Rect(card.x + 28, card.y + 86, card.w - 56, 0)
        items: list[tuple[str, str, Callable[[], object]]] = [
            ("resume", tr("Resume"), self.back),
            ("retry", tr("Retry"), self._then(game.retry)),
            ("settings", tr("Settings"), lambda: app.open(SettingsScreen(app))),
            ("help", tr("Help"), lambda: app.open(Help(app))),
            ("end", tr("End game"), self._then(game.show_results)),
            ("leave", tr("Main menu"), game.leave),
        ]
        widgets: list[Widget] = [
            Button(name, rows.row(index, 44, 10), label, action, "plain" if index else "primary")
            for index, (name, label, action) in enumerate(items)
        ]
        if app.settings.mode.edit:
            wipe, puzzle = rows.row(8, 44, 10).columns(2, 10)
            copy, paste = rows.row(7, 44, 10).columns(2, 10)
            widgets += [
                TextBox(
                    "queue",
                    rows.row(6, 44, 10),
                    "",
                    self._set_queue,
                    prompt=tr("Set the queue, such as TIOSZ"),
                    needs_enter=True,
                ),
                Button("copy", copy, tr("Copy fumen"), game.editor.copy),
                Button("paste", paste, tr("Paste fumen"), self._then(game.editor.paste)),
                Button("wipe", wipe, tr("Empty the board"), self._then(game.editor.wipe)),
            ]
            moment = BoardMoment(look(game.match.board.sim))
            widgets += map(button_for, buttons_for(app, moment), [puzzle])
        return widgets

    def back(self) -> None:
        super().back()
        self.game.resume()

    def _then(self, action: Callable[[], None]) -> Callable[[], None]:
        def close_and_act() -> None:
            self.app.close_screen()
            action()

        return close_and_act

    def _set_queue(self, text: str) -> None:
        try:
            self.game.editor.set_queue(text)
            self.back()
        except BadInput as error:
            self.app.notices.post_problems("queue", tr("Set the queue"), error.problems)

    def press(self, press: Press) -> None:
        action = None if self.wants_every_key else self.game.action_of(press)[1]
        if action == "pause":
            self.back()
        elif action in ("retry", "inspect", "step") and press.menu_move is None:
            self.app.close_screen()
            self.game.paused = action != "retry"
            self.game.command(action)
        else:
            super().press(press)

    def paint(self, canvas: Canvas) -> None:
        self.paint_card(canvas, self._card, tr("Paused"))

"""The first screen: the wordmark, the menu, and the bot playing beside them."""

import secrets
from collections.abc import Callable

from game.config.library import Library
from game.config.resolving import resolve_strictly
from game.config.settings import Request
from game.language import tr
from game.match.clock import Clock
from game.match.seating import match_of_bots
from game.ui import legend
from game.ui.app import App
from game.ui.labels import title_of
from game.ui.navigation import continue_game, start_game
from game.ui.options.help import About, Help
from game.ui.options.settings import SettingsScreen
from game.ui.paint.canvas import Canvas
from game.ui.paint.drawings import paint_drawing
from game.ui.paint.rect import Rect
from game.ui.screen import Screen
from game.ui.screens.picker import Picker
from game.ui.screens.records import Records
from game.ui.screens.saved import SavedScreen
from game.ui.view.layout import place_board
from game.ui.view.match import MatchView
from game.ui.widgets.widgets import Button, Widget

DEMO_TICKS = 36_000  # The recording of the bot's game need not grow for ever.
WORDMARK = """
III.O.O.TTT.SS..ZZZ.JJJ.L...P..
I.I.O.O.T.T.S.S.Z...J.J.L...P..
I.I.O.O.TTT.S.S.ZZ..JJJ.L...P..
I.I.O.O.T.T.S.S.Z...J.J.L...P..
III.OOO.T.T.SS..Z...J.J.LLL.PPP
..I............................
"""


class Title(Screen):
    app: App

    def __init__(self, app: App) -> None:
        super().__init__(app, "play")
        self._demo: MatchView | None = None
        self._clock = Clock()
        self.returned()

    def returned(self) -> None:
        self._saved = [path for path, _ in self.app.archive.saved.listed()]

    def update(self, seconds: float) -> None:
        demo = self._demo
        if demo is None or demo.runner.over or demo.runner.round.ticks > DEMO_TICKS:
            settings = resolve_strictly(Request("modern", "zen"), Library(bundled_only=True))
            runner = match_of_bots(settings, ["hard"], secrets.randbelow(2**31), self.app.worker)
            demo = self._demo = MatchView(self.app, runner, silent=True)
        for _ in range(self._clock.due(seconds)):
            demo.hear(demo.runner.tick())

    def back(self) -> None:
        self.form.focus = "quit"

    def _places(self) -> tuple[Rect, Rect]:
        """For the menu and for the bot's board."""
        area = self.app.canvas.area
        if area.h >= 1100:
            whole = area.centred(496, 1240)
            return whole._replace(h=560), Rect(whole.x, whole.y + 620, whole.w, whole.h - 720)
        whole = area.centred(min(940, area.w - 48), 570)._replace(y=area.cy - 300)
        menu = whole._replace(w=min(496, whole.w * 0.62))
        return menu, Rect(menu.right + 30, whole.y + 10, whole.w - menu.w - 30, whole.h - 10)

    def widgets(self) -> list[Widget]:
        app, menu = self.app, self._places()[0]
        settings = app.settings
        mode = title_of(settings.mode_id, settings.mode)
        game = f"{mode} · {title_of(settings.ruleset_id, settings.ruleset)}"
        rows: list[list[tuple[str, str, Callable[[], object]]]] = [
            [
                ("continue", tr("Continue"), self._continue),
                ("choose", tr("Choose a game"), lambda: app.open(Picker(app))),
            ],
            [
                ("records", tr("Records"), lambda: app.open(Records(app))),
                ("saved", tr("Saved games"), lambda: app.open(SavedScreen(app))),
                ("settings", tr("Settings"), lambda: app.open(SettingsScreen(app))),
            ],
            [
                ("help", tr("Help"), lambda: app.open(Help(app))),
                ("about", tr("About"), lambda: app.open(About(app))),
                ("quit", tr("Quit"), app.host.quit),
            ],
        ]
        if not self._saved:
            del rows[0][0], rows[1][1]
        top = Rect(menu.x, menu.y + 250, menu.w, 64)
        widgets: list[Widget] = [
            Button("play", top, tr("Play {game}", game=game), self._play, "primary")
        ]
        for index, row in enumerate(rows):
            lanes = Rect(menu.x, top.bottom + 16 + 62 * index, menu.w, 50).columns(len(row), 12)
            widgets += [
                Button(name, lane, label, act)
                for (name, label, act), lane in zip(row, lanes, strict=True)
            ]
        return widgets

    def _play(self) -> None:
        start_game(self.app, self.app.settings.request, wait=True)

    def _continue(self) -> None:
        """The latest. One that has turned out not to be playable is tried again only last."""
        self.returned()  # Another copy may have taken or saved one meanwhile.
        for path in sorted(self._saved, key=self.app.archive.saved.unplayable.__contains__)[:1]:
            continue_game(self.app, path)

    def paint(self, canvas: Canvas) -> None:
        look, (menu, board) = self.look, self._places()

        def paint_still() -> None:
            side = int(menu.w / 31 * canvas.scale) / canvas.scale
            paint_drawing(canvas, look, WORDMARK, menu.cx - side * 15.5, menu.y + 70, side)
            motto = tr("Play it. Mod it. Tweak it while it runs.")
            canvas.text(
                motto, menu.cx, menu.y + 196, 20, look["muted"], align="centre", most=menu.w
            )
            keys = [
                ("Enter", tr("Play")),
                *legend.entries_for(self.app.settings.keys.keys, self.app.settings.mod_actions),
            ]
            legend.paint_strip(
                canvas, look, keys, Rect(24, canvas.area.bottom - 70, canvas.area.w - 48, 56)
            )

        canvas.keep("title", menu, paint_still)
        if self._demo:
            self._demo.advance()
            view = self._demo.boards[0]
            view.paint_board(look, place_board(board, view.size, canvas.scale, 0, beside=0))
        super().paint(canvas)

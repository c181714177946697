"""A game with buttons and menus. It stays in view while it waits, is paused, or is over."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

from game.base.language import tr
from game.components.board import Stats
from game.components.scene import Words
from game.features.classics import menu_bar, panel
from game.features.classics.menu_bar import MenuItem, Menus, OpenMenu
from game.features.classics.menus import colour_items, menus_of
from game.rules.geometry import bounds
from game.rules.levels import level_reached
from game.rules.ruleset import Rules
from game.rules.timing import ROW, TICKS_PER_SECOND
from game.ui.app import App
from game.ui.devices.press import Press
from game.ui.extras import NewGame
from game.ui.labels import title_of
from game.ui.legend import Entry
from game.ui.options.settings import SettingsScreen
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import BLACK, Look, faded
from game.ui.paint.rect import Rect
from game.ui.paint.text_styles import CARD_TITLE, STATUS, write
from game.ui.playing import captions
from game.ui.playing.game_screen import GameScreen
from game.ui.view.frame import Placed
from game.ui.view.hud import paint_banner
from game.ui.view.layout import BoardLayout, place_board
from game.ui.view.words import paint_words
from game.ui.widgets.widgets import Button, Stepper, TextBox, Widget
from game.wording.words import name_of

SLOWEST_MS = 60_000


class ClassicScreen(GameScreen):
    def __init__(self, app: App, game: NewGame) -> None:
        super().__init__(app, game)
        if game.may_wait and "start" in game.match.settings.ruleset.panel:
            self.paused = True
            self.form.focus = "start"

    def notices_corner(self, area: Rect) -> tuple[float, float]:
        """Put notices over the list of keys, which is the least important part of the panel."""
        places = self._layout()[1]
        last = [*places.values()][-1] if places else area._replace(y=24)
        top = last.y if "keys" in places or not places else last.bottom + panel.GAP
        return min(last.right + 20, area.right - 8), min(top, area.bottom - 150)

    @property
    def look(self) -> Look:
        return self.app.window_look

    @property
    def caption(self) -> str:
        return f"{title_of(self.app.settings.ruleset_id, self.app.settings.ruleset)} - Quadfall"

    # Waiting, playing, paused or over

    @property
    def waiting(self) -> bool:
        return self.paused and not self.match.begun

    def show_pause(self) -> None:
        if not self.paused:
            self.form.focus = None  # Enter is to go on, whatever a stray key has chosen before.
        self.paused = True

    def toggle_pause(self) -> None:
        if not self.waiting:
            super().toggle_pause()

    def after_game(self, waited_ticks: int) -> None:
        if self.app.settings.ruleset.restart_after_ms:
            super().after_game(waited_ticks)

    def _start(self) -> None:
        if self.ending:
            self.retry()
        self.paused = False
        self.form.focus = None

    def _stop(self) -> None:
        self.finish()
        self.retry()
        self.paused = True

    def transport(self) -> dict[str, MenuItem]:
        under_way = not (self.waiting or self.ending)
        items = [
            MenuItem("start", tr("Start"), self._start, self.waiting or bool(self.ending)),
            MenuItem("pause", tr("Pause"), self.interrupt, self.playing),
            MenuItem("resume", tr("Resume"), self._start, self.paused and under_way),
            MenuItem("restart", tr("Restart"), self.retry, not self.waiting),
            MenuItem("stop", tr("Stop"), self._stop, under_way),
        ]
        if self.paused and under_way and "resume" not in self.app.settings.ruleset.panel:
            items[0] = replace(items[2], id="start")
        return {item.id: item for item in items}

    # Settings, which are saved for this ruleset

    def save(self, key: str, value: Any) -> None:
        self.app.save({("ruleset", self.app.settings.ruleset_id, key): value})

    @property
    def _speed_ms(self) -> int:
        rules = self.app.settings.board.rules
        speed = rules.speed(self.match.timeline.sim.one(Stats).level)
        return round(ROW * 1000 / TICKS_PER_SECOND / speed) if speed else 0

    def _enter_speed(self, text: str) -> None:
        try:
            ms = float(text.strip().lower().removesuffix("ms"))
        except ValueError:
            ms = math.nan
        if 1 <= ms <= SLOWEST_MS:
            self.app.notices.shown.pop("speed", None)
            self.save("fall_ms", int(ms) if ms.is_integer() else ms)
            self.form.focus = None  # So that Enter now starts the game.
        else:
            advice = tr("Type a number of milliseconds from 1 to {most}.", most=SLOWEST_MS)
            self.app.notices.post(
                "speed", tr("The speed stays at {ms} ms", ms=self._speed_ms), [advice], "bad"
            )

    def _step_speed(self, step: int) -> None:
        self.save("fall_ms", max(50, min(self._speed_ms + 50 * step, SLOWEST_MS)))

    def can_step_level(self, step: int) -> bool:
        rules = self.app.settings.ruleset
        return rules.first_level <= rules.start_level + step <= rules.last_level

    def step_level(self, step: int) -> None:
        if self.can_step_level(step):
            self.save("start_level", self.app.settings.ruleset.start_level + step)

    # Input

    def _open_settings(self) -> None:
        self.app.open(SettingsScreen(self.app))

    def _menus(self) -> Menus:
        steps = [
            MenuItem(name, label, partial(self.step_level, step), self.can_step_level(step))
            for name, label, step in (("harder", tr("Harder"), 1), ("easier", tr("Easier"), -1))
        ]
        keys = self.key_lists()[0]
        return menus_of(self.app, self, steps, list(self.transport().values())[1:], keys)

    def _then_act(self, item: MenuItem) -> None:
        self.host.release_all()
        item.action()

    def _open_menu(self, name: str) -> None:
        self.host.release_all()
        self.form.focus = None
        self.app.open(OpenMenu(self.app, self._menus, name))

    def press(self, press: Press) -> None:
        form = self.form
        action = self.action_of(press)[1]
        if form.typed is not None:
            form.press(press)
        elif self.is_picking:
            super().press(press)
        elif press.name in ("F10", "LAlt") and self.app.settings.ruleset.menu_bar and not action:
            self._open_menu("game")
        elif self.waiting and press.menu_move == "back":
            self.leave()
        elif action == "pause" or (action and (self.playing or not press.menu_move)):
            super().press(press)
        elif press.menu_move == "accept" and not form.focused() and not self.playing:
            self._start()
        elif not self.playing or press.name == "Tab" or (press.name == "Enter" and form.focused()):
            form.press(press)  # During play, a stray arrow or Space must not land in a control.
        if form.typed is not None:
            self.host.release_all()

    def point(self, x: float, y: float) -> None:
        if self.form.typed is None:
            super().point(x, y)

    def click(self, x: float, y: float, *, primary: bool) -> None:
        super().click(x, y, primary=primary)
        if self.form.typed is not None:
            self.host.release_all()

    # What is seen

    def key_lists(self) -> list[list[Entry]]:
        """List the keys, with the wording of the classic designs.

        Hint and Tweak are left out, and so is Retry if the panel has no Restart button.
        """
        controls = {*self.app.settings.ruleset.panel}
        without = ("hint", "tweak") if "restart" in controls else ("hint", "tweak", "retry")
        words = {name_of("soft_drop"): tr("Move down"), name_of("hard_drop"): tr("Drop at once")}
        lists = captions.key_lists(self.match, pad=self.app.using_pad, without=without)
        return [[(cap, words.get(what, what)) for cap, what in entries] for entries in lists]

    def _layout(self) -> tuple[BoardLayout, dict[str, Rect]]:
        app = self.app
        ruleset = self.app.settings.ruleset
        area = app.canvas.area
        (width, height) = self.view.boards[0].size
        rules = self.match.timeline.sim.one(Rules)
        tops = (
            rules.spawn(shape)[1] + bounds(shape.states[0])[3] for shape in rules.shapes.values()
        )
        headroom = max(0, max(tops) + 1 - height)  # the rows by which a new block may poke out
        top = 24 + (menu_bar.HEIGHT if ruleset.menu_bar else 0) + 30 * headroom
        room = Rect(24, top, area.w - 72 - panel.WIDTH, area.h - top - 24)
        wanted_px = ruleset.cell_px or app.config.display.cell_px
        fit = partial(
            place_board,
            size=(width, height),
            scale=app.canvas.scale,
            wanted_px=wanted_px,
            beside=0,
            headroom=headroom,
            lanes=self.view.boards[0].lanes,
        )
        place = fit(room)
        tall = max(place.frame.h, min(room.h, 600))
        controls = Rect(place.whole.right + 24, room.cy - tall / 2, panel.WIDTH, tall)
        return place, panel.lay_out(ruleset.panel, controls)

    def _banner(self, place: BoardLayout) -> Rect:
        return self.app.canvas.area.centred(280, 168)._replace(
            x=max(4, place.field.cx - 140), y=place.field.cy - 84
        )

    def widgets(self) -> list[Widget]:
        app = self.app
        (place, places) = self._layout()
        widgets: list[Widget] = []
        if rect := places.get("speed"):
            box = Rect(rect.x + 14, rect.bottom - 60, rect.w - 124, 44)
            less, more = Rect(box.right + 8, box.y, 88, box.h).columns(2, 6)
            widgets += [
                TextBox(
                    "speed", box, str(self._speed_ms), self._enter_speed, tr("ms"), self._step_speed
                ),
                Button("speed.less", less, "–", partial(self._step_speed, -1)),
                Button("speed.more", more, "+", partial(self._step_speed, 1)),
            ]
        if rect := places.get("colours"):
            labels = (tr("Block colour"), tr("Background"))
            lanes = rect.columns(2, panel.GAP)
            for item, label, lane in zip(colour_items(app), labels, lanes, strict=True):
                widgets.append(Button(item.id, lane, label, partial(self._then_act, item)))
        if rect := places.get("difficulty"):
            widgets.append(
                Stepper(
                    "difficulty",
                    rect,
                    tr("Difficulty"),
                    str(app.settings.ruleset.start_level),
                    self.step_level,
                )
            )
        for name, item in self.transport().items():
            if rect := places.get(name):
                style: Any = "primary" if name == "start" else "plain"
                widgets.append(
                    Button(name, rect, item.label, item.action, style, enabled=item.enabled)
                )
        if not self.playing and not self.inspector:
            banner = self._banner(place)
            left, right = banner.grown(-16).foot(40).columns(2, 8)
            if self.ending:
                widgets.append(Button("results", left, tr("Results"), self.show_results))
            else:
                widgets.append(Button("settings", left, tr("Settings"), self._open_settings))
            widgets.append(Button("leave", right, tr("Main menu"), self.leave))
        if "pause" not in places and not self.ending:
            widgets += super().widgets()
        if app.settings.ruleset.menu_bar:
            widgets += menu_bar.titles(app.canvas, self._menus(), self._open_menu)
        return widgets

    def lay_out(self) -> None:
        place, places = self._layout()
        slots = {name: rect.centred(170, rect.h - 16) for name, rect in places.items()}
        previews = [slots["next"]] if "next" in slots else []
        self.view.boards[0].put(Placed(place, previews, slots.get("hold")))

    def paint_match(self, canvas: Canvas) -> None:
        look = self.look
        board = self.view.boards[0]
        (place, places) = self._layout()
        if self.app.settings.ruleset.menu_bar:
            menu_bar.paint_bar(canvas, look)
        readouts = [(f.text, f.label) for f in self.view.scene.figures(0, "readout")]
        stats = board.sim.one(Stats)
        entries = readouts + self.view.captions.keys[0]
        if self.paused:  # The board hears of a new difficulty only on its next tick.
            stats = replace(
                stats, level=level_reached(self.app.settings.ruleset, stats.lines, stats.score)
            )
        self.host.attempt(0, partial(panel.paint_panel, canvas, look, places, stats, entries))
        self.view.paint_only_boards(look)
        # These designs have no callouts of their own, so those of mods go over the field.
        callouts = [line for line in self.view.scene.effects(Words) if line[0].from_mod]
        paint_words(canvas, look, place.field.inset(12, 60, 12, -36), callouts, "right")
        if self.playing or self.inspector:
            for figure in self.view.scene.figures(0, "count"):
                paint_banner(canvas, look, place, figure)
            return
        if self.ending:
            heading = tr("Game over")
            line = tr("Your score is {score}", score=self.ending.result.score)
            heading = tr("Finished") if self.ending.result.won else heading
        else:
            heading = tr("Ready") if self.waiting else tr("Paused")
            line = tr("Press Enter to play") if self.waiting else tr("Press Enter to go on")
        banner = self._banner(place)
        canvas.glow(banner.grown(-8), faded(BLACK, 0.5), 34)
        canvas.box(banner, look["background"], look.radius, look["muted"])
        words = banner.inset(12, 0, 12, 0)
        write(canvas, look, heading, words.head(76), CARD_TITLE, "centre")
        write(canvas, look, line, words.head(156), STATUS.in_colour("muted"), "centre")

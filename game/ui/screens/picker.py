"""Choosing a ruleset, a mode and mods."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import get_args

from game.config.documents import Ruleset, Theme
from game.config.problems import BadInput
from game.config.resolving import resolve
from game.config.schema import BotLevel
from game.config.settings import Request
from game.language import tr, tr_content
from game.modding.packs import has_code
from game.modding.skimming import description_of
from game.ui.app import App
from game.ui.labels import title_of
from game.ui.navigation import start_game
from game.ui.page import Page
from game.ui.paint.canvas import Canvas
from game.ui.paint.drawings import paint_drawing
from game.ui.paint.look import Look
from game.ui.paint.rect import Rect
from game.ui.widgets.paging import Paging
from game.ui.widgets.widgets import Button, Stepper, Widget
from game.wording import name_of, word_for

FEATURED = 3
EMBLEM = ".B../BBB./...B/BB.B"

Row = tuple[str, str, str, bool, Callable[[], object]]  # id, title, description, chosen, action


class Picker(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app, "start")
        self._pages = [Paging(name) for name in ("rulesets", "modes", "mods")]
        self._level: int | None = None
        self._read_files()

    def reloaded(self, saved: Sequence[Path]) -> None:
        if self.app.files.edition != self._edition:
            self._read_files()

    def _read_files(self) -> None:
        self._edition = self.app.files.edition
        self._rulesets, self._modes = (
            self.app.files.library.catalogue("rulesets"),
            self.app.files.library.catalogue("modes"),
        )
        themes = self.app.files.library.catalogue("themes")
        self._mods = {
            name: description_of(path)
            for name, path in self.app.files.library.mods().items()
            if has_code(path)
        }
        # Those with a window of their own are featured, each in its own colours.
        self._featured = {
            name: Look(theme, self.app.config.display)
            for name, ruleset in self._rulesets.items()
            if isinstance(ruleset, Ruleset)
            and ruleset.panel
            and isinstance(theme := themes.get(ruleset.theme), Theme)
        }
        self._featured = dict(list(self._featured.items())[:FEATURED])

    def _cards(self) -> list[Rect]:
        return self.body._replace(h=84).columns(FEATURED, 12)

    def _lanes(self) -> list[Rect]:
        body = self.body
        return Rect(body.x, body.y + 126, body.w, body.h - 126).columns(3, 12)

    def widgets(self) -> list[Widget]:
        app, settings = self.app, self.app.settings
        widgets: list[Widget] = []
        for name, card in zip(self._featured, self._cards(), strict=False):
            about = tr_content(self._rulesets[name].description)
            widgets.append(
                Button(
                    f"ruleset.{name}",
                    card,
                    "",
                    partial(self._pick_ruleset, name),
                    about=about,
                    chosen=name == settings.ruleset_id,
                )
            )

        rulesets: list[Row] = [
            (
                f"ruleset.{name}",
                title_of(name, doc),
                tr_content(doc.description),
                name == settings.ruleset_id,
                partial(self._pick_ruleset, name),
            )
            for name, doc in self._rulesets.items()
            if name not in self._featured
        ]
        modes: list[Row] = [
            (
                f"mode.{name}",
                title_of(name, doc),
                tr_content(doc.description),
                name == settings.mode_id,
                partial(self._pick_mode, name),
            )
            for name, doc in self._modes.items()
        ]
        enabled = [name.lower() for name in app.config.mods.enabled]
        mods: list[Row] = [
            (
                f"mod.{name}",
                name_of(name),
                tr_content(about),
                name in enabled,
                partial(self._toggle_mod, name),
            )
            for name, about in self._mods.items()
        ]
        lanes, options = self._lanes(), self._options()
        for index, option in enumerate(options):
            option.rect = Rect(
                lanes[0].x, lanes[0].bottom - 38 * (len(options) - index) + 4, lanes[0].w, 34
            )
        lanes[0] = lanes[0]._replace(h=lanes[0].h - 38 * len(options))
        for rows, lane, pages in zip((rulesets, modes, mods), lanes, self._pages, strict=True):
            height = max(30, min(64, int((lane.h + 4) / max(len(rows), 1)) - 4))
            shown, turner = pages.lay_out(rows, lane, height, 4)
            for (name, title, about, chosen, action), rect in shown:
                detail = about if lane.w > 340 or height >= 48 else ""
                widgets.append(
                    Button(
                        name,
                        rect,
                        title,
                        action,
                        "row",
                        detail,
                        chosen,
                        rows is not mods,
                        about=about,
                    )
                )
            widgets += turner
        start = Rect(self.frame.right - 200, self.frame.bottom - 46, 200, 46)
        about = tr_content(settings.mode.description)
        return [
            *widgets,
            *options,
            self.back_button(),
            Button("start", start, tr("Start"), self._start, "primary", about=about),
        ]

    def _options(self) -> list[Widget]:
        """Placed by the caller."""
        settings, nowhere = self.app.settings, Rect(0, 0, 0, 0)
        options: list[Widget] = []
        if (
            settings.ruleset.last_level > settings.ruleset.first_level
            and "difficulty" not in settings.ruleset.panel
        ):
            level = settings.ruleset.start_level if self._level is None else self._level
            options.append(
                Stepper("level", nowhere, tr("Level"), str(level), partial(self._step_level, level))
            )
        if settings.mode.opponents != "none":
            options.append(
                Stepper(
                    "bot",
                    nowhere,
                    tr("Opponent"),
                    word_for(self.app.config.opponents.bot),
                    self._step_bot,
                )
            )
        return options

    def _pick_ruleset(self, name: str) -> None:
        self._level = None
        is_tied = name in self._featured or self.app.settings.mode.ruleset
        keeps_mode = not (is_tied or self._refusal(name, self.app.config.start.mode))
        self.app.save(
            {("start", "ruleset"): name} | ({} if keeps_mode else {("start", "mode"): None})
        )

    def _pick_mode(self, name: str) -> None:
        if refusal := self._refusal(self.app.settings.ruleset_id, name):
            self.app.notices.post_problems("start", tr("That cannot be played"), refusal.problems)
        else:
            self.app.save({("start", "mode"): name})

    def _refusal(self, ruleset: str, mode: str) -> BadInput | None:
        try:
            resolve(
                self.app.files.library,
                Request(ruleset, None if mode == "auto" else mode),
                to_play=False,
            )
        except BadInput as error:
            return error
        return None

    def _toggle_mod(self, name: str) -> None:
        enabled = self.app.config.mods.enabled
        others = [other for other in enabled if other.lower() != name]
        self.app.save(
            {("mods", "enabled"): others if len(others) < len(enabled) else [*others, name]}
        )

    def _step_level(self, level: int, step: int) -> None:
        ruleset = self.app.settings.ruleset
        stride = 100 if ruleset.level_up == "counter" else 1
        if ruleset.first_level <= level + step * stride <= ruleset.last_level:
            self._level = level + step * stride

    def _step_bot(self, step: int) -> None:
        bots = [*get_args(BotLevel), "none"]
        self.app.save(
            {
                ("opponents", "bot"): bots[
                    (bots.index(self.app.config.opponents.bot) + step) % len(bots)
                ]
            }
        )

    def _start(self) -> None:
        settings, rules = (
            self.app.settings,
            {} if self._level is None else {"start_level": self._level},
        )
        start_game(
            self.app,
            Request(settings.ruleset_id, settings.mode_id, rules=rules),
            wait=True,
        )

    def paint(self, canvas: Canvas) -> None:
        look = self.look
        self.paint_page(canvas, tr("Choose a game"), self.frame.w - 360)
        for heading, lane in zip(
            (tr("Ruleset"), tr("Mode"), tr("Mods")), self._lanes(), strict=True
        ):
            canvas.text(heading.upper(), lane.x + 4, lane.y - 16, 14, look["muted"], bold=True)
        for (name, own), card in zip(self._featured.items(), self._cards(), strict=False):
            ruleset, side = self._rulesets[name], canvas.whole(14)
            emblem = Rect(canvas.whole(card.x + 14), canvas.whole(card.y + 14), 4 * side, 4 * side)
            canvas.box(emblem.grown(2), own["field"], 3, own["frame"])
            paint_drawing(canvas, own, EMBLEM, emblem.x, emblem.y, side)
            left, room = emblem.right + 16, card.right - emblem.right - 26
            canvas.text(tr("Classic").upper(), left, card.y + 16, 12, look["accent"], bold=True)
            canvas.text(
                title_of(name, ruleset), left, card.y + 36, 20, look["text"], bold=True, most=room
            )
            for row, line in enumerate(canvas.wrap(tr_content(ruleset.description), 13, room)[:2]):
                canvas.text(line, left, card.y + 58 + 15 * row, 13, look["muted"], most=room)

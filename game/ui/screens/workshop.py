"""The Workshop: any ruleset with any mode that can be played on it, and any mods."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.base.language import tr, tr_content
from game.config.documents import can_be_played
from game.config.problems import BadInput
from game.config.resolver import resolve
from game.config.settings import Request
from game.engine.storage.medals import BOTS
from game.modding.finder import name_meant
from game.modding.manifest import manifest_of
from game.modding.packs import has_code
from game.modding.source_reader import description_of
from game.ui import reports
from game.ui.app import App
from game.ui.labels import title_of
from game.ui.navigation import start_game
from game.ui.page import Page
from game.ui.paint.canvas import Canvas
from game.ui.paint.rect import Rect
from game.ui.screens.offers import Catalogue
from game.ui.widgets.layout import UNPLACED, Column, Slot
from game.ui.widgets.pages import Pages
from game.ui.widgets.widgets import Button, Stepper, Widget
from game.wording.words import name_of, word_for

Row = tuple[str, str, str, bool, Callable[[], object]]  # id, title, description, chosen, action


class Workshop(Page):
    def __init__(self, app: App, catalogue: Catalogue) -> None:
        super().__init__(app, "start")
        self._pages = [Pages(name) for name in ("rulesets", "modes", "mods")]
        self._level: int | None = None
        self._read_files(catalogue)

    def reloaded(self, saved: Sequence[Path]) -> None:
        if self.app.files.edition != self._edition:
            self._read_files(Catalogue(self.app.files.library))

    def _read_files(self, catalogue: Catalogue) -> None:
        self._edition, mods = self.app.files.edition, self.app.files.library.mods()
        self._rulesets = catalogue.rulesets
        # A stage that can be locked is started from its campaign's page.
        self._modes = {name: mode for name, mode in catalogue.modes.items() if not mode.after}
        self._mod_paths = mods
        self._mods = {
            name: (name_of(name, manifest_of(path).get("title", "")), description_of(path))
            for name, path in mods.items()
            if has_code(path)
        }
        self._playable: dict[str, list[str]] = {}

    def _playable_modes(self) -> list[str]:
        """Return the modes that can be played on the chosen ruleset."""
        name = self.app.config.start.ruleset
        if name not in self._playable:
            ruleset = self._rulesets.get(name, self.app.settings.ruleset)
            self._playable[name] = [n for n, m in self._modes.items() if can_be_played(m, ruleset)]
        return self._playable[name]

    def _lanes(self) -> list[Rect]:
        lanes = self.body.inset(-6, 24, -6, 0).shared([3, 4, 3])
        return [lane.inset(6, 0, 6, 0) for lane in lanes]

    def _rows(self) -> list[list[Row]]:
        settings = self.app.settings
        enabled = list(map(self._name_meant, self.app.config.mods.enabled))
        rulesets: list[Row] = [
            (
                f"ruleset.{name}",
                title_of(name, doc),
                doc.description,
                name == settings.ruleset_id,
                partial(self._pick_ruleset, name),
            )
            for name, doc in self._rulesets.items()
        ]
        modes: list[Row] = [
            (
                f"mode.{name}",
                title_of(name, doc),
                doc.description,
                name == settings.mode_id,
                partial(self._pick_mode, name),
            )
            for name, doc in self._modes.items()
            if name in self._playable_modes()
        ]
        mods: list[Row] = [
            (f"mod.{name}", title, about, name in enabled, partial(self._toggle_mod, name))
            for name, (title, about) in self._mods.items()
        ]
        return [rulesets, modes, mods]

    def widgets(self) -> list[Widget]:
        lanes = self._lanes()
        options = self._options()
        widgets = list[Widget]()
        if options:
            column = Column(*(Slot(option, 34) for option in options), gap=4)
            column.laid_out(self.app.canvas, lanes[0].foot(38 * len(options) - 4))
            lanes[0] = lanes[0].inset(0, 0, 0, 38 * len(options) + 8)
        for index, (rows, lane, pages) in enumerate(
            zip(self._rows(), lanes, self._pages, strict=True)
        ):
            columns = 2 if index == 1 else 1
            height = max(34, min(64, int((lane.h + 4) / max(-(-len(rows) // columns), 1)) - 4))
            shown, turner = pages.lay_out(rows, lane, height, 4, columns)
            for (name, title, about, chosen, action), rect in shown:
                detail = tr_content(about) if columns == 1 and height >= 48 else ""
                widgets.append(
                    Button(
                        name,
                        rect,
                        title,
                        action,
                        "row",
                        detail,
                        chosen,
                        index < 2,
                        about=tr_content(about),
                    )
                )
            widgets += turner
        start = self.frame.foot(46).right_end(200)
        about = tr_content(self.app.settings.mode.description)
        return [
            *widgets,
            *options,
            self.back_button(),
            Button("start", start, tr("Start"), self._start, "primary", about=about),
        ]

    def _options(self) -> list[Widget]:
        settings = self.app.settings
        options: list[Widget] = []
        if (
            settings.ruleset.last_level > settings.ruleset.first_level
            and "difficulty" not in settings.ruleset.panel
        ):
            level = settings.ruleset.start_level if self._level is None else self._level
            options.append(
                Stepper(
                    "level", UNPLACED, tr("Level"), str(level), partial(self._step_level, level)
                )
            )
        if settings.mode.opponents != "none":
            options.append(
                Stepper(
                    "bot",
                    UNPLACED,
                    tr("Opponent"),
                    word_for(self.app.config.opponents.bot),
                    self._step_bot,
                )
            )
        return options

    def _pick_ruleset(self, name: str) -> None:
        self._level = None
        is_tied = self._rulesets[name].panel or self.app.settings.mode.ruleset
        keeps_mode = not (is_tied or self._refusal(name, self.app.config.start.mode))
        self.app.save(
            {("start", "ruleset"): name} | ({} if keeps_mode else {("start", "mode"): None})
        )

    def _pick_mode(self, name: str) -> None:
        if refusal := self._refusal(self.app.settings.ruleset_id, name):
            reports.cannot_play(self.app.notices, refusal)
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

    def _name_meant(self, spelling: str) -> str | None:
        return name_meant(spelling, self._mod_paths)

    def _toggle_mod(self, name: str) -> None:
        enabled = self.app.config.mods.enabled
        others = [other for other in enabled if self._name_meant(other) != name]
        self.app.save(
            {("mods", "enabled"): others if len(others) < len(enabled) else [*others, name]}
        )

    def _step_level(self, level: int, step: int) -> None:
        ruleset = self.app.settings.ruleset
        stride = 100 if ruleset.level_up == "counter" else 1
        if ruleset.first_level <= level + step * stride <= ruleset.last_level:
            self._level = level + step * stride

    def _step_bot(self, step: int) -> None:
        bots = [*BOTS, "none"]
        self.app.save(
            {
                ("opponents", "bot"): bots[
                    (bots.index(self.app.config.opponents.bot) + step) % len(bots)
                ]
            }
        )

    def _start(self) -> None:
        settings = self.app.settings
        rules = {} if self._level is None else {"start_level": self._level}
        start_game(
            self.app,
            Request(settings.ruleset_id, settings.mode_id, rules=rules),
            wait=True,
        )

    def paint(self, canvas: Canvas) -> None:
        self.paint_page(canvas, tr("Workshop"), self.frame.w - 360)
        for heading, lane in zip(
            (tr("Ruleset"), tr("Mode"), tr("Mods")), self._lanes(), strict=True
        ):
            self.paint_label_over(canvas, heading, lane, indent=4)

"""The Workshop: any mode with any ruleset that it can be played on, and any mods."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.base.language import later, tr, tr_content
from game.config.controls.mod_settings import switch_of
from game.config.controls.setting import Setting
from game.config.controls.table_settings import table_settings
from game.config.documents import can_be_played
from game.config.problems import BadInput
from game.config.resolver import resolve
from game.config.settings import Request
from game.rules.fields import Document
from game.rules.levels import SECTION_LEVELS
from game.ui import reports
from game.ui.app import App
from game.ui.labels import game_title, title_of
from game.ui.navigation import start_game
from game.ui.offer import Offer
from game.ui.options.installed import Installed
from game.ui.page import Page
from game.ui.paint.canvas import Canvas
from game.ui.paint.drawings import paint_glass
from game.ui.paint.rect import Rect
from game.ui.paint.text_styles import BODY, CARD_TITLE, DETAIL, write, write_wrapped
from game.ui.screens.card_widgets import paint_art
from game.ui.screens.offers import Catalogue
from game.ui.widgets.pages import Pages
from game.ui.widgets.widgets import Button, Stepper, Widget

STEPS = {"mode": later("Mode"), "ruleset": later("Ruleset"), "mod": later("Mods")}
GROUP_ORDER = ("play", "none", "versus", "learn", "more", "own")
GAP = 8
LEAST_HEIGHT = 70
MOST_HEIGHT = 96


class Choice(NamedTuple):
    id: str
    title: str
    about: str
    is_chosen: bool
    choose: Callable[[], object]


class Workshop(Page):
    def __init__(self, app: App, catalogue: Catalogue) -> None:
        super().__init__(app, "start")
        self._step = "mode"
        self._pages = Pages("choices")
        self._level: int | None = None
        self._installed = Installed(app)
        self._read_files(catalogue)

    def reloaded(self, saved: Sequence[Path]) -> None:
        if self.app.files.edition != self._edition:
            self._installed = Installed(self.app)
            self._read_files(Catalogue(self.app.files.library))

    def _read_files(self, catalogue: Catalogue) -> None:
        def place_of(name: str) -> tuple[int, int, str, int]:
            """Modes keep the order of the home screen, and those of one card stay together."""
            card = modes[name].card
            head = card.under if card.under in modes else name
            group = modes[head].card.group
            rank = GROUP_ORDER.index(group) if group in GROUP_ORDER else len(GROUP_ORDER)
            return rank, modes[head].card.order, head, card.order

        self._edition = self.app.files.edition
        self._rulesets = catalogue.rulesets
        # A stage that can be locked is started from its campaign's page.
        modes = {name: mode for name, mode in catalogue.modes.items() if not mode.after}
        self._modes = {name: modes[name] for name in sorted(modes, key=place_of)}
        self._playable: dict[str, list[str]] = {}

    # What can be chosen

    def _playable_modes(self) -> list[str]:
        """Return the modes that can be played on the chosen ruleset."""
        name = self.app.config.start.ruleset
        if name not in self._playable:
            ruleset = self._rulesets.get(name, self.app.settings.ruleset)
            self._playable[name] = [n for n, m in self._modes.items() if can_be_played(m, ruleset)]
        return self._playable[name]

    def _choices(self) -> list[Choice]:
        settings = self.app.settings
        if self._step == "mod":
            mods = sorted(self._installed.mods, key=lambda mod: mod.name)
            return [
                Choice(f"mod.{mod.name}", mod.title, mod.description, switch.value, flip)
                for mod in mods
                for switch in [switch_of(mod, settings)]
                for flip in [partial(self._step_setting, switch, 1)]
            ]
        if self._step == "mode":
            modes = {name: self._modes[name] for name in self._playable_modes()}
            return self._choices_of(modes, settings.mode_id, self._pick_mode)
        rulesets = dict(sorted(self._rulesets.items(), key=lambda item: bool(item[1].panel)))
        return self._choices_of(rulesets, settings.ruleset_id, self._pick_ruleset)

    def _choices_of(
        self, documents: Mapping[str, Document], chosen: str, pick: Callable[[str], None]
    ) -> list[Choice]:
        return [
            Choice(
                f"{self._step}.{name}",
                title_of(name, document),
                tr_content(document.description),
                name == chosen,
                partial(pick, name),
            )
            for name, document in documents.items()
        ]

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
        request = Request(ruleset, None if mode == "auto" else mode)
        try:
            resolve(self.app.files.library, request, to_play=False)
        except BadInput as error:
            return error
        return None

    def _step_setting(self, setting: Setting, step: int) -> None:
        self.app.save(setting.changes_for(setting.stepped(step)))

    def _step_level(self, level: int, step: int) -> None:
        ruleset = self.app.settings.ruleset
        stride = SECTION_LEVELS if ruleset.level_up == "counter" else 1
        if ruleset.first_level <= level + step * stride <= ruleset.last_level:
            self._level = level + step * stride

    def _show(self, step: str) -> None:
        self._step = step
        self._pages.page = 0

    def _start(self) -> None:
        settings = self.app.settings
        rules = {} if self._level is None else {"start_level": self._level}
        start_game(self.app, Request(settings.ruleset_id, settings.mode_id, rules=rules), wait=True)

    # Layout

    def _places(self) -> tuple[Rect, Rect]:
        """Return the places of the choices, and of the game that they make."""
        side = self.body.right_end(300 if self.body.w > 900 else 230)
        return self.body.inset(0, 0, side.w + 16, 0), side

    def widgets(self) -> list[Widget]:
        area = self._places()[0]
        widgets: list[Widget] = [
            Button(f"tab.{step}", rect, tr(STEPS[step]), partial(self._show, step), chosen=is_open)
            for step, rect in zip(
                STEPS,
                area.head(42).left_end(min(460, area.w * 0.8)).columns(len(STEPS), 4),
                strict=True,
            )
            for is_open in [step == self._step]
        ]
        area = area.inset(0, 54, 0, 0)
        choices = self._choices()
        across = max(2, int(area.w // 270))
        lines = [choices[start : start + across] for start in range(0, len(choices), across)]
        height = max(LEAST_HEIGHT, min((area.h + GAP) // max(len(lines), 1) - GAP, MOST_HEIGHT))
        shown, turner = self._pages.lay_out(lines, area, height, GAP)
        for line, row in shown:
            for each, rect in zip(line, row.columns(across, GAP), strict=False):
                button = Button(
                    each.id, rect, each.title, each.choose, "row", each.about, each.is_chosen
                )
                button.one_of_many = self._step != "mod"
                button.about = each.about
                widgets.append(button)
        start = Button(
            "start", self.foot.right_end(self._places()[1].w), tr("Start"), self._start, "primary"
        )
        return [*widgets, *turner, *self._options(), self.back_button(), start]

    def _options(self) -> list[Widget]:
        settings = self.app.settings
        ruleset = settings.ruleset
        foot = self._places()[1].grown(-12).foot(40)
        options: list[Widget] = []
        if settings.mode.opponents != "none":
            bot = table_settings(settings, "opponents")[0]
            options.append(
                Stepper("bot", foot, bot.title, bot.text, partial(self._step_setting, bot))
            )
            foot = foot._replace(y=foot.y - 46)
        if ruleset.last_level > ruleset.first_level and "difficulty" not in ruleset.panel:
            level = ruleset.start_level if self._level is None else self._level
            step = partial(self._step_level, level)
            options.insert(0, Stepper("level", foot, tr("Level"), str(level), step))
        return options

    def paint(self, canvas: Canvas) -> None:
        look = self.look
        settings = self.app.settings
        side = self._places()[1]
        paint_glass(canvas, look, side)
        self.paint_page(canvas, tr("Workshop"), self.frame.w - side.w - 160)
        inside = side.grown(-14)
        card = settings.ruleset.card if settings.is_rulesets_own_game else settings.mode.card
        paint_art(canvas, look, look, Offer("", "", card=card), inside.head(190))
        words = inside.inset(2, 200, 2, 0)
        write(canvas, look, game_title(settings), words.head(40), CARD_TITLE)
        about = tr_content(settings.mode.description)
        write_wrapped(canvas, look, about, words.inset(0, 40, 0, 0).head(60), DETAIL, max_lines=3)
        rules = title_of(settings.ruleset_id, settings.ruleset)
        mods = [mod.title for mod in self._installed.mods if mod.name in settings.enabled_mods]
        for index, (label, text) in enumerate(
            [("ruleset", rules), ("mod", ", ".join(mods) or "–")]
        ):
            line = tr("{name}: {text}", name=tr(STEPS[label]), text=text)
            write(canvas, look, line, words.inset(0, 108, 0, 0).row(index, 28, 0), BODY)

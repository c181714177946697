"""The settings screen. Its rows come from the config schema, and each change is saved at once."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from game.base.language import later, tr
from game.config.descriptions import Schema, choices, part_of, schema_of, written
from game.config.schema import Config
from game.config.toml_reader import KeyPath
from game.rules.handling import Handling
from game.rules.ruleset import BLOCK_ACTIONS
from game.rules.timing import TICKS_PER_SECOND
from game.ui.app import App
from game.ui.devices.press import Press
from game.ui.dialog import Confirm
from game.ui.labels import caps, title_of
from game.ui.options.key_prompt import Rebinding, action_name, bound_to
from game.ui.options.mod_settings import ModSettings, mods_with_settings
from game.ui.options.trial_board import TrialBoard
from game.ui.page import Page
from game.ui.paint.canvas import Canvas
from game.ui.paint.rect import Rect
from game.ui.paint.text_styles import FINE_PRINT, write
from game.ui.widgets.pages import Pages
from game.ui.widgets.widgets import Button, Stepper, Widget
from game.wording.words import name_of, word_for

TABS = {
    "handling": (later("Handling"), ("handling",)),
    "keys": (later("Keys"), ("keys",)),
    "pad": (later("Gamepad"), ("pad",)),
    "display": (later("Display"), ("display",)),
    "sound": (later("Sound"), ("sound",)),
    "play": (later("Games"), ("opponents", "practice", "replays")),
    "sides": (later("Two players"), ("opponents.left_keys", "opponents.right_keys")),
    "mods": (later("Mods"), ()),
}
"""Each tab's title, and the tables of config.toml that it shows."""

_TIMES_MS = (0, 4, 8, *(round(ticks * 1000 / TICKS_PER_SECOND) for ticks in range(1, 31)))
_STRIDES = {"percent": 5, "px": 4, "keep": 50}


class SettingsScreen(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app, "tab.handling")
        self._tab = "handling"
        self._pages = Pages("settings")
        self._themes = self.app.files.library.catalogue("themes")
        self._mods: dict[str, tuple[type, str]] = {}
        self._edition = app.files.edition
        self.trial = TrialBoard(app)
        self._second_player = False

    @property
    def playing(self) -> bool:
        return self.trial.is_tried

    def update(self, seconds: float) -> None:
        if self._tab == "handling":
            self.trial.update(seconds, self._handling)

    def refresh(self) -> None:
        if self._tab == "handling":
            self.trial.refresh(self._handling_places()[1])

    @property
    def _handling(self) -> Handling:
        """Return the handling that is being edited, ignoring values that the ruleset fixes."""
        config = self.app.config
        own = config.opponents.right_handling.model_dump(exclude_unset=True)
        return config.handling.model_copy(update=own if self._second_player else {})

    def reloaded(self, saved: Sequence[Path]) -> None:
        if self._edition != self.app.files.edition:
            self._themes = self.app.files.library.catalogue("themes")
            self._edition = self.app.files.edition
            self._mods = mods_with_settings(self.app) if self._tab == "mods" else {}

    def _rows(self) -> list[tuple[KeyPath, Schema]]:
        root = schema_of(Config)
        rows = []
        is_second = self._tab == "handling" and self._second_player
        for table in ["opponents.right_handling"] if is_second else TABS[self._tab][1]:
            keys = tuple(table.split("."))
            schema = part_of(root, keys)
            if "properties" not in schema:  # A table of keys for one of two players.
                actions = [*BLOCK_ACTIONS, *self.app.settings.mod_actions]
                rows += [
                    ((*keys, a), {"type": "array", "description": schema["description"]})
                    for a in actions
                ]
            else:
                rows += [
                    ((*keys, key), row)
                    for key, row in schema["properties"].items()
                    if row.get("type") != "object"
                ]
        for action in self.app.settings.mod_actions if self._tab in ("keys", "pad") else ():
            rows.append(((self._tab, action), {"type": "array", "description": ""}))
        return rows

    def widgets(self) -> list[Widget]:
        body = self.body
        rows = self._rows()
        widgets: list[Widget] = [
            Button(
                f"tab.{name}", rect, tr(title), partial(self._show, name), chosen=name == self._tab
            )
            for (name, (title, _)), rect in zip(
                TABS.items(), body.head(40).columns(len(TABS), 8), strict=True
            )
        ]
        area = body.inset(0, 58, 0, 0)
        if self._tab == "mods":
            return [*widgets, *self._mod_buttons(area.centred(720, area.h)), self.back_button()]
        if self._tab == "handling":
            area, _, button = self._handling_places()
            player = tr("Player {number}", number=2 if self._second_player else 1)
            about = tr(
                "When two play at this computer, the one on the right can have other handling."
            )
            widgets.append(
                Stepper(
                    "player", area.row(0, 38, 6), tr("For"), player, self._step_player, about=about
                )
            )
            label = tr("Esc to stop") if self.trial.is_tried else tr("Try it")
            extra = [Button("try", button, label, self.trial.toggle, "primary")]
            shown, turner = self._pages.lay_out(
                rows, area._replace(y=area.y + 44, h=area.h - 44), 38, 6
            )
        else:
            many = len(rows) > 10
            extra = []
            area = area if many else area.centred(720, area.h)
            shown, turner = self._pages.lay_out(rows, area, 40 if many else 42, 6, 1 + many)
        for (keys, schema), rect in shown:
            name = ".".join(keys)
            about = tr(schema["description"])
            label = action_name(self.app, keys[-1])
            if schema.get("type") == "array":
                if len(keys) == 3:
                    label = (
                        tr("Player {number}", number=2 if keys[1] == "right_keys" else 1)
                        + " · "
                        + label
                    )
                main = rect.inset(0, 0, 46, 0)
                add = rect.right_end(40)
                bound = caps(bound_to(self.app, keys)) or "–"
                widgets.append(
                    Button(
                        name,
                        main,
                        label,
                        partial(self._rebind, keys, False),
                        "value",
                        bound,
                        about=about,
                    )
                )
                widgets.append(
                    Button(
                        f"{name}+",
                        add,
                        "+",
                        partial(self._rebind, keys, True),
                        about=tr("Add another key."),
                    )
                )
            else:
                if (
                    self._tab == "handling"
                    and keys[-1] in self.app.settings.ruleset.handling.model_fields_set
                ):
                    about += " " + tr("The ruleset in play fixes this.")
                value = self._shown(keys[-1], self._value(keys))
                widgets.append(
                    Stepper(
                        name, rect, label, value, partial(self._step, keys, schema), about=about
                    )
                )
        reset = self.foot.right_end(170)
        about = tr("Put everything on this page back to its default.")
        return [
            *widgets,
            *turner,
            *extra,
            self.back_button(),
            Button("reset", reset, tr("Reset"), self._reset, about=about),
        ]

    def _handling_places(self) -> tuple[Rect, Rect, Rect]:
        """Return the places of the rows, of the trial board, and of its button."""
        body = self.body
        area = body.inset(0, 58, 0, 0).centred(1000, body.h).head(482)
        rows = area.left_end(area.w * 0.68)
        side = area.inset(rows.w + 24, 0, 0, 0)
        return rows, side.inset(0, 0, 0, 60), side.foot(48).head(44).centred(240, 44)

    def _step_player(self, _: int) -> None:
        self._second_player = not self._second_player

    def _mod_buttons(self, area: Rect) -> list[Widget]:
        shown, widgets = self._pages.lay_out(list(self._mods.items()), area, 42, 6)
        for (name, (kind, about)), rect in reversed(shown):
            show = partial(self._show_mod, name, kind)
            widgets.insert(0, Button(f"mod.{name}", rect, name_of(name), show, "row", about))
        return widgets

    def _show_mod(self, name: str, kind: type) -> None:
        self.app.open(ModSettings(self.app, name, kind))

    def _show(self, tab: str) -> None:
        self._mods = mods_with_settings(self.app) if tab == "mods" else {}
        self._tab = tab
        self._pages.page = 0
        self.form.focus = f"tab.{tab}"

    def _value(self, keys: KeyPath) -> Any:
        table = self._handling if self._tab == "handling" else getattr(self.app.config, keys[0])
        return getattr(table, keys[-1])

    def _shown(self, key: str, value: Any) -> str:
        if isinstance(value, bool):
            return tr("On") if value else tr("Off")
        if isinstance(value, str):
            return (
                title_of(value, self._themes[value])
                if key == "theme" and value in self._themes
                else word_for(value)
            )
        if key == "cell_px" and not value:
            return tr("Automatic")
        units = {"ms": " " + tr("ms"), "percent": "%", "px": " px"}
        return written(value) + units.get(key.rpartition("_")[2], "")

    def _step(self, keys: KeyPath, schema: Schema, step: int) -> None:
        value = self._value(keys)
        unit = keys[-1].rpartition("_")[2]
        if isinstance(value, bool):
            value = not value
        elif isinstance(value, str):
            words = choices(schema) or ["auto", *self._themes]
            value = words[(words.index(value) + step) % len(words)] if value in words else words[0]
        elif unit == "ms":
            beyond = [ms for ms in _TIMES_MS if (ms - value) * step > 0]
            value = min(beyond, key=lambda ms: abs(ms - value), default=value)
        else:
            value = max(
                schema["minimum"], min(value + step * _STRIDES.get(unit, 1), schema["maximum"])
            )
        self.app.save({keys: value})

    def _rebind(self, keys: KeyPath, add: bool) -> None:
        self.app.open(Rebinding(self.app, keys, [row for row, _ in self._rows()], add=add))

    def _reset(self) -> None:
        rows = [keys for keys, _ in self._rows()]
        if self._tab == "keys":
            rows.append(("ruleset", self.app.settings.ruleset_id, "keys"))
        warning = tr("Everything under {tab} goes back to its default.", tab=tr(TABS[self._tab][0]))
        reset = partial(self.app.save, dict.fromkeys(rows))
        self.app.open(Confirm(self.app, tr("Reset"), warning, tr("Reset"), reset))

    def click(self, x: float, y: float, *, primary: bool) -> None:
        if self.trial.is_tried:
            self.trial.toggle()
        else:
            super().click(x, y, primary=primary)

    def release(self, press: Press) -> None:
        self.trial.release(press)

    def interrupt(self) -> None:
        if self.trial.is_tried:
            self.trial.toggle()

    def press(self, press: Press) -> None:
        if self.trial.is_tried:
            self.trial.press(press)
        elif press.pad is not None and press.menu_move in ("next", "previous"):
            tabs = list(TABS)
            self._show(
                tabs[(tabs.index(self._tab) + (1 if press.menu_move == "next" else -1)) % len(tabs)]
            )
        else:
            super().press(press)

    def paint(self, canvas: Canvas) -> None:
        self.paint_page(canvas, tr("Settings"), self.frame.w - 330)
        if self._tab == "handling":
            self.trial.paint(self.look)
        note = tr("Saved in {path}", path=self.app.files.library.config_file)
        write(canvas, self.look, note, self.frame.head(56).inset(200, 0, 0, 0), FINE_PRINT, "right")

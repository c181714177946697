"""A page for one mod's settings. Its rows come from the mod's dataclass."""

import contextlib
import dataclasses
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from game.base.language import tr, tr_content
from game.config.descriptions import Schema, choices, schema_of, written
from game.config.mods import keys_for_mod
from game.config.validation import Layer, validate
from game.modding.settings import settings_model
from game.modding.source_reader import description_of, settings_of
from game.ui.app import App
from game.ui.dialog import Confirm
from game.ui.page import Page
from game.ui.paint.canvas import Canvas
from game.ui.paint.rect import Rect
from game.ui.widgets.pages import Pages
from game.ui.widgets.widgets import Button, Stepper, TextBox, Widget
from game.wording.words import name_of


def mods_with_settings(app: App) -> dict[str, tuple[type, str]]:
    """Return the settings class and the description of each mod that has settings, by name.

    For a mod that is switched off, they are read from its source text without running it.
    """
    running = {mod.name: mod.settings for mod in app.settings.mods}
    found = {}
    for name, path in app.files.library.mods().items():
        with contextlib.suppress(Exception):  # A mod's source text may cause any error.
            if kind := (running[name] if name in running else settings_of(path)):
                schema_of(settings_model(kind))
                found[name] = kind, tr_content(description_of(path))
    return dict(sorted(found.items(), key=lambda item: (item[0] not in running, item[0])))


class ModSettings(Page):
    def __init__(self, app: App, name: str, kind: type) -> None:
        """Show the dataclass `kind`.

        Each field's `metadata` may have "title", "about" and "step".
        """
        self._name = name
        self._model = settings_model(kind)
        self._path = app.files.library.mods().get(name, Path(name))
        self._fields = {field.name.lower(): field.metadata for field in dataclasses.fields(kind)}
        super().__init__(app, next(iter(self._fields), "back"))
        self._pages = Pages("mod")

    def _keys_in(self, tables: dict[str, Any]) -> list[str]:
        return keys_for_mod(tables, self._name, self._path)

    def _values(self) -> dict[str, Any]:
        settings = self.app.settings
        table: dict[str, Any] = {}
        for tables in (settings.mode.mod, settings.config.mod):
            for key in self._keys_in(tables):
                table |= tables.get(key, {})
        try:
            return dict(validate(self._model, {}, Layer(table), {}).value)
        except ValueError:
            return dict(self._model.model_construct())

    def widgets(self) -> list[Widget]:
        schemas = schema_of(self._model)["properties"]
        values = self._values()
        area = self.body.centred(720, self.body.h)
        shown, turner = self._pages.lay_out(list(self._fields.items()), area, 42, 6)
        widgets = [
            widget
            for (key, notes), rect in shown
            for widget in self._row(key, values[key], schemas.get(key, {}), notes, rect)
        ]
        reset = Rect(self.frame.right - 170, self.frame.bottom - 44, 170, 44)
        return [
            *widgets,
            *turner,
            self.back_button(),
            Button("reset", reset, tr("Reset"), self._reset),
        ]

    def _row(
        self, key: str, value: Any, schema: Schema, notes: Mapping[str, Any], rect: Rect
    ) -> list[Widget]:
        label = name_of(key, str(notes.get("title", "")))
        about = tr_content(str(notes.get("about", "")))
        if isinstance(value, bool | int | float) or choices(schema):
            text = tr("On") if value is True else tr("Off") if value is False else written(value)
            text = name_of(value) if isinstance(value, str) else text
            step = partial(self._step, key, value, schema, notes.get("step"))
            return [Stepper(key, rect, label, text, step, about=about)]
        if isinstance(value, str):
            name, box = rect.columns(2, 6)
            return [
                Button(f"{key}.name", name, label, str, "bare", enabled=False),
                TextBox(key, box, value, partial(self._save, key), about=about),
            ]
        about = f"{about} {tr('Change it in config.toml.')}".strip()
        return [Button(key, rect, label, str, "value", written(value), about=about)]

    def _step(self, key: str, value: Any, schema: Schema, stride: Any, step: int) -> None:
        if isinstance(value, bool):
            value = not value
        elif words := choices(schema):
            value = words[(words.index(value) + step) % len(words)] if value in words else words[0]
        else:
            # Without a "step", use a power of ten that suits the size of the default: 10 for 250.
            if not isinstance(stride, int | float):
                digits = len(str(int(abs(schema.get("default") or 0))))
                stride = (
                    10 ** (digits - 2)
                    if digits > 1
                    else 0.1
                    if schema.get("type") == "number"
                    else 1
                )
            value = round(value + step * stride, 6)
            value = max(schema.get("minimum", value), min(value, schema.get("maximum", value)))
        self._save(key, value)

    def _save(self, key: str, value: Any) -> None:
        self.app.save({("mod", self._name, key): value})

    def _reset(self) -> None:
        warning = tr("Everything under {tab} goes back to its default.", tab=name_of(self._name))
        keys = self._keys_in(self.app.config.mod)
        reset = partial(self.app.save, {("mod", key): None for key in keys})
        self.app.open(Confirm(self.app, tr("Reset"), warning, tr("Reset"), reset))

    def paint(self, canvas: Canvas) -> None:
        self.paint_page(canvas, name_of(self._name), self.frame.w - 330)

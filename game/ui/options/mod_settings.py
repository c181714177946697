"""A page for one mod's settings."""

from functools import partial

from game.base.language import tr
from game.config.controls.mod_settings import InstalledMod, own_settings_of
from game.config.mods import keys_for_mod
from game.ui.action import Action
from game.ui.app import App
from game.ui.dialog import Dialog, Margins
from game.ui.options.editing import row_for
from game.ui.paint.rect import Rect
from game.ui.paint.text_styles import DETAIL
from game.ui.widgets.layout import Column, Part, Row, Space, Text
from game.ui.widgets.pages import Pages
from game.ui.widgets.widgets import Widget

ROW_HEIGHT = 44
GAP = 6
MOST_ROWS = 8


class ModSettings(Dialog):
    width = 620
    margins = Margins(top=84)

    def __init__(self, app: App, mod: InstalledMod) -> None:
        settings = own_settings_of(mod, app.settings)
        super().__init__(app, mod.title, settings[0].id if settings else "back")
        self._mod = mod
        self._count = len(settings)
        self._pages = Pages("mod")

    def content(self) -> Part:
        settings = own_settings_of(self._mod, self.app.settings)
        chosen = next((each for each in settings if each.id == self.form.focus), None)
        about = f"{chosen.idle_note} {chosen.about}".strip() if chosen else ""
        tables = keys_for_mod(self.app.config.mod, self._mod.name, self._mod.path)
        reset = partial(self.app.save, {("mod", table): None for table in tables})
        is_changed = any(each.is_changed for each in settings)
        return Column(
            Space((ROW_HEIGHT + GAP) * min(self._count, MOST_ROWS), self._rows),
            Text(about or self._mod.description, DETAIL, max_lines=2, height=44),
            Row(
                Action("back", tr("Back"), self.back),
                Action("reset", tr("Reset"), reset, enabled=is_changed),
            ),
            gap=10,
        )

    def _rows(self, area: Rect) -> list[Widget]:
        settings = own_settings_of(self._mod, self.app.settings)
        shown, turner = self._pages.lay_out(settings, area, ROW_HEIGHT, GAP)
        return [*(row_for(self.app, setting, rect) for setting, rect in shown), *turner]

"""Makes the rows with which the Tweak panel, Settings and a card's options edit config.toml."""

from functools import partial
from typing import Any

from game.base.language import tr
from game.config.controls.setting import Setting
from game.ui.app import App
from game.ui.paint.rect import Rect
from game.ui.widgets.setting_row import SettingRow


def row_for(app: App, setting: Setting, rect: Rect) -> SettingRow:
    return SettingRow(setting, rect, partial(_change, app), partial(_refuse, app))


def _change(app: App, setting: Setting, value: Any) -> bool:
    """Write a value, unless it would be a mistake. Say whether it was written."""
    changes = setting.changes_for(value)
    if problems := app.files.problems_with(changes):
        _refuse(app, setting, problems[0].message)
        return False
    app.notices.shown.pop("refused", None)
    app.save(changes)
    return True


def _refuse(app: App, setting: Setting, reason: str) -> None:
    app.notices.post("refused", tr("{name} has not changed", name=setting.title), [reason], "bad")

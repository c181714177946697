"""The part of the Tweak panel that asks for a name, and saves the changes as a mode."""

from collections.abc import Callable

from game.base.language import tr
from game.config.controls.setting import Setting
from game.config.own_modes import MOST_LETTERS, lines_to_move, save_as_mode
from game.config.problems import BadInput
from game.config.settings import Request
from game.engine.storage.schema_files import write_schemas
from game.ui.action import Action
from game.ui.app import App
from game.ui.labels import game_title
from game.ui.navigation import start_game
from game.ui.paint.text_styles import BODY, DETAIL, LABEL, ROW_TITLE
from game.ui.widgets.layout import UNPLACED, Column, Part, Row, Space, Text
from game.ui.widgets.widgets import TextBox
from game.wording.setting_words import unit_of

MOST_LISTED = 8


def change_text(setting: Setting) -> str:
    unit = unit_of(setting.id) if setting.text[:1].isdecimal() else ""
    return tr("{name}: {text}", name=setting.title, text=f"{setting.text} {unit}".strip())


class ModeForm:
    def __init__(self, app: App, changed: list[Setting], cancel: Callable[[], None]) -> None:
        self._app = app
        self._changes = list(map(change_text, changed))
        self._cancel = cancel
        self.name = tr("My {name}", name=game_title(app.settings))

    def content(self) -> Part:
        listed = self._changes[:MOST_LISTED]
        if more := len(self._changes) - len(listed):
            listed.append(tr("and {count} more", count=more))
        promise = tr(
            "It gets its own card and records. These changes leave config.toml, so that your other "
            "games are as they were."
        )
        return Column(
            Text(tr("Save as a mode"), ROW_TITLE, "left", height=36),
            Text(tr("Name"), LABEL, "left"),
            TextBox("name", UNPLACED, self.name, self._name),
            Space(8),
            Text(tr("Changes"), LABEL, "left"),
            Column(*(Text(line, BODY, "left", max_lines=1) for line in listed)),
            Text(promise, DETAIL, "left"),
            Space(8),
            Row(
                Action("cancel", tr("Cancel"), self._cancel),
                Action("save", tr("Save and play"), self.save, is_primary=True),
            ),
            gap=8,
        )

    def _name(self, text: str) -> None:
        self.name = " ".join(text.split())[:MOST_LETTERS] or self.name

    def save(self) -> None:
        app = self._app
        settings = app.settings
        library = app.files.library
        description = " · ".join([game_title(settings), *self._changes])
        try:
            mode = save_as_mode(library, settings, self.name, description)
        except BadInput as error:
            app.notices.post_problems("save", tr("The mode has not been saved"), error.problems)
            return
        app.files.catch_up(library.find("modes", mode))
        write_schemas(library, ("mode",))
        app.close_panel()
        app.close_down_to(1)  # The game is saved now, before its rules are taken away.
        app.save(lines_to_move(settings))
        start_game(app, Request(settings.ruleset_id, mode, settings.request.mods), wait=True)
        where = tr("Its card is on the home screen, under Your own.")
        app.notices.post("mode", tr("Saved as {name}", name=self.name), [where])

"""What is installed, for the settings that offer a choice of it. Each list is read when needed."""

from functools import cached_property

from game.config.controls.mod_settings import InstalledMod, list_mods
from game.config.controls.setting import Setting
from game.config.controls.table_settings import display_settings
from game.config.locales import languages
from game.rules.fields import Document
from game.ui.app import App


class Installed:
    """The themes, languages and mods that there are. Ask `is_stale` before using it again."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._state = self._state_now()

    def _state_now(self) -> object:
        app = self._app
        return app.files.edition, app.config.display.language, app.settings.mods

    @property
    def is_stale(self) -> bool:
        return self._state != self._state_now()

    @cached_property
    def _themes(self) -> dict[str, Document]:
        return self._app.files.library.catalogue("themes")

    @cached_property
    def _languages(self) -> dict[str, str]:
        return languages(self._app.files.library)

    @cached_property
    def mods(self) -> list[InstalledMod]:
        return list_mods(self._app.files.library, self._app.settings)

    def display_settings(self) -> list[Setting]:
        return display_settings(self._app.settings, self._themes, self._languages)

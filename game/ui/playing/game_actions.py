"""What the pause menu and the results may ask of the game beneath them."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from game.config.settings import Request
from game.engine.match.autosave import Ending
from game.engine.match.live import LiveMatch
from game.ui.devices.press import Press
from game.ui.playing.editor import BoardEditor
from game.ui.view.match_view import MatchView


class GameActions(Protocol):
    match: LiveMatch
    view: MatchView
    editor: BoardEditor
    ending: Ending | None
    paused: bool
    pauses_after_the_panel: bool
    watch: Callable[[Path], None]
    start_another: Callable[[Request], None]

    def action_of(self, press: Press) -> tuple[int, str]: ...
    def command(self, action: str) -> None: ...
    def resume(self) -> None: ...
    def retry(self) -> None: ...
    def show_results(self) -> None: ...
    def leave(self) -> None: ...

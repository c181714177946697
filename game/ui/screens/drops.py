"""What happens to files that are dropped on the window, and to text that is pasted in a menu."""

from pathlib import Path

from game.base.language import tr
from game.config.problems import BadInput
from game.engine.storage.gzip_lines import SUFFIX
from game.engine.storage.replays import read_replay
from game.ui.app import App
from game.ui.extras import DROP_TAKERS
from game.ui.navigation import show_replay
from game.ui.screens.install_dialog import offer_to_install

MOST_PACKS = 10  # in one drop
MOD_SUFFIXES = (".zip", ".py")


def take_files(app: App, paths: list[Path]) -> None:
    replays = [path for path in paths if path.suffix.lower() == SUFFIX]
    others = [path for path in paths if path not in replays]
    packs = [p for p in others if p.suffix.lower() in MOD_SUFFIXES or p.is_dir() or not DROP_TAKERS]
    if rest := [path for path in others if path not in packs]:
        for take in DROP_TAKERS:
            take(app, rest)
    for path in replays[:1]:
        try:
            show_replay(app, read_replay(path, app.files.mods_given))
        except BadInput as error:
            app.notices.post_problems("replay", tr("A file cannot be used"), error.problems)
    for path in packs[:MOST_PACKS]:
        offer_to_install(app, path)


def take_text(app: App, text: str) -> None:
    for take in DROP_TAKERS if text.strip() else ():
        take(app, text)

"""Installs a zip that has been dropped on the window, and asks before any of its code is run."""

from functools import partial
from pathlib import Path

from game.base.language import tr, tr_content
from game.config.library import files_of_pack
from game.config.problems import Problem
from game.config.settings import Request
from game.modding.installer import install, place_for
from game.modding.manifest import manifest_of, plain_name
from game.modding.packs import files_under, folder_of, has_code, is_module
from game.modding.source_reader import description_of
from game.modding.zips import BadPack
from game.ui.app import App
from game.ui.dialog import Confirm, Dialog
from game.ui.navigation import start_game
from game.ui.paint.canvas import Canvas
from game.ui.paint.rect import Rect
from game.ui.widgets.widgets import Button, Widget
from game.wording.words import name_of


def offer_to_install(app: App, zip_file: Path) -> None:
    try:
        name, place = place_for(zip_file)
    except (BadPack, OSError) as error:
        _refuse(app, zip_file, error)
        return
    go_on = partial(_install, app, name, zip_file, place)
    enabled = list(map(plain_name, app.config.mods.enabled))
    if name not in (*app.files.library.mods(), *enabled):
        go_on()
        return
    # Under a name that is in use, its code could run at once.
    warning = tr("Its code will run wherever the old one did, and can do whatever you can.")
    heading = tr("Replace {name}?", name=name_of(name))
    app.open(Confirm(app, heading, warning, tr("Replace"), go_on))


def _install(app: App, name: str, zip_file: Path, place: Path) -> None:
    try:
        install(zip_file, place)
        folder = folder_of(place)
    except (BadPack, OSError) as error:
        _refuse(app, zip_file, error)
        return
    app.notices.shown.pop("install", None)
    app.files.catch_up(place)
    app.reload()
    if any(map(is_module, files_under(folder))):
        app.open(Installed(app, name, place, list(files_of_pack(folder, "modes"))))
    else:
        where = tr("Find it on the home screen, in the Workshop or in Settings.")
        heading = tr("{name} is installed", name=title_with_version(name, place))
        app.notices.post("install", heading, [where])


def title_with_version(name: str, path: Path) -> str:
    manifest = manifest_of(path)
    return f"{name_of(name, manifest.get('title', ''))} {manifest.get('version', '')}".strip()


def _refuse(app: App, zip_file: Path, error: BadPack | OSError) -> None:
    reason = error.strerror if isinstance(error, OSError) else str(error)
    app.notices.post_problems("install", tr("Not installed"), [Problem(str(reason), zip_file)])


class Installed(Dialog):
    def __init__(self, app: App, name: str, path: Path, modes: list[str]) -> None:
        super().__init__(app, "later")
        self._name, self._path = name, path
        self._mode = name if name in modes else next(iter(modes), None)
        self._title = title_with_version(name, path)
        self._about = tr_content(description_of(path))
        self._has_code = has_code(path)

    @property
    def _card(self) -> Rect:
        return self.app.canvas.area.centred(580, 290)

    def widgets(self) -> list[Widget]:
        card = self._card
        remove, later, run = Rect(card.x + 28, card.bottom - 72, card.w - 56, 44).columns(3, 12)
        label, can_run = (
            tr("Play it") if self._mode else tr("Switch it on"),
            self._mode or self._has_code,
        )
        return [
            Button("remove", remove, tr("Remove"), self._remove),
            Button("later", later, tr("Not now"), self.back),
            Button("run", run, label, self._run, "primary", enabled=bool(can_run)),
        ]

    def _remove(self) -> None:
        self.back()
        try:
            self._path.unlink()
        except OSError as error:
            _refuse(self.app, self._path, error)

    def _run(self) -> None:
        app = self.app
        self.back()
        if self._mode:
            app.close_down_to(1)
            start_game(app, Request(mode=self._mode), wait=True)
        elif self._name not in app.settings.enabled_mods:
            app.save({("mods", "enabled"): [*app.config.mods.enabled, self._name]})

    def paint(self, canvas: Canvas) -> None:
        card, look = self._card, self.look
        self.paint_card(canvas, card, tr("{name} is installed", name=self._title))
        most = card.w - 56
        canvas.text(self._about, card.cx, card.y + 88, 17, look["text"], align="centre", most=most)
        warning = tr(
            "It holds Python code, which can do whatever you can. That runs only when you play "
            "one of its modes or switch it on. Do so only if you trust its author."
        )
        for row, line in enumerate(canvas.wrap(warning, 16, most)[:3]):
            y = card.y + 130 + 23 * row
            canvas.text(line, card.cx, y, 16, look["muted"], align="centre", most=most)

"""What the screens share: the settings in force, the stack of screens, sound and storage."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

from game.bot.thinking import Worker
from game.config.changes import describe_changes
from game.config.library import KINDS, Library
from game.config.names import check_document
from game.config.problems import BadInput, Problem
from game.config.reading import Data, merge
from game.config.watching import POLL_SECONDS, Watcher
from game.config.writing import write_settings
from game.language import tr
from game.modding.errors import ModError
from game.paths import ASSETS, log_file, user_folder, write_log
from game.play.plan import Choice
from game.session.in_force import InForce, resolve
from game.session.session import Session
from game.storage.archive import Archive
from game.ui.audio import Audio
from game.ui.notices import Notices
from game.ui.paint.canvas import Canvas
from game.ui.paint.look import Look
from game.ui.screen import Screen


class Host(Protocol):
    """What the app needs of its window."""

    def apply_display(self, *, fullscreen: bool, vsync: bool) -> None: ...
    def quit(self) -> None: ...
    def get_clipboard_text(self) -> str: ...
    def set_clipboard_text(self, text: str) -> None: ...


class App:
    def __init__(self, host: Host, canvas: Canvas, library: Library, in_force: InForce) -> None:
        self.host, self.canvas, self.library = host, canvas, library
        self.audio = Audio()
        self.notices = Notices()
        self.archive = Archive(user_folder())
        self.worker = Worker()
        self.screens: list[Screen] = []
        self.session: Session | None = None
        """The game in progress, which follows changes to the files."""
        self.seconds = 0.0
        self.files_edition = 0
        """Rises whenever someone saves a file."""
        self.mods_given: set[str] = set()
        """The paths of mods that have been asked for in this run, which replays may use too."""
        self.pads = 0
        self.using_pad = False
        self.choice: Choice | None = None
        self._polled = 0.0
        folders = [root / kind for root in (ASSETS, user_folder()) for kind in (*KINDS, "mods")]
        self._watcher = Watcher(folders, filter(None, [library.config_file]))
        self._adopt(in_force)

    # Screens

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)

    def close_screen(self) -> None:
        self.close_down_to(len(self.screens) - 1)

    def close_down_to(self, count: int) -> None:
        while len(self.screens) > count:
            self.screens.pop().closed()
        if self.screens:
            self.screens[-1].returned()

    def update(self, seconds: float) -> None:
        self.seconds += seconds
        if self.seconds - self._polled >= POLL_SECONDS:
            self._polled = self.seconds
            if saved := self._watcher.changed():
                self.files_edition += 1
                self.reload(saved)
        self.screens[-1].update(seconds)
        self.notices.update(self.seconds)
        if self.archive.problems:
            problems, self.archive.problems = self.archive.problems, []
            self.notices.post_problems("storage", tr("Trouble with stored games"), problems)

    def shut_down(self) -> None:
        self.close_down_to(0)
        self.archive.close()
        self.worker.shutdown(wait=False, cancel_futures=True)
        self.audio.close()

    # SettingsScreen

    def choose(self, choice: Choice | None) -> None:
        """Bring a game's settings into force; None is the one that Play starts. Raises BadInput."""
        self._adopt(resolve(self.library, choice))
        self.choice = choice

    def reload(self, saved: Sequence[Path] = ()) -> None:
        """Read the files again and apply them. If some were `saved`, say what has changed."""
        before = self.in_force
        for path in saved:
            for kind in KINDS:
                if path.parent.name == kind and path.suffix.lower() == ".toml" and path.exists():
                    check_document(self.library, kind, path)
        try:
            self._adopt(resolve(self.library, self.choice, self.plan))
        except BadInput as error:
            self._show_problems(error.problems)
            return
        waiting = self._update_session(saved)
        for screen in self.screens:
            screen.reloaded()
        lines = describe_changes(before.values(), self.in_force.values(), waiting) if saved else []
        faulty = {problem.file for problem in self.in_force.problems}
        faulty |= {error.path for error in self.in_force.plan.mod_errors}
        if lines or (saved and saved[0] not in faulty):
            self.notices.post("reload", tr("{file} reloaded", file=saved[0].name), lines)

    def save(self, changes: Mapping[tuple[str, ...], Any]) -> None:
        """Apply settings, and write them to config.toml if that can be done."""
        library, failure = self.library, None
        assert library.config_file
        try:
            write_settings(library.config_file, changes)
            self._watcher.catch_up(library.config_file)
        except BadInput as error:
            failure = error
        for keys, value in changes.items():
            library.overrides = merge(library.overrides, _nested(keys, value if failure else None))
        library.overrides = _without_none(library.overrides)
        self.reload()
        if failure:
            self.notices.post_problems(
                "save", tr("Not saved; it holds until you quit"), failure.problems
            )

    def report_mod(self, error: ModError) -> None:
        """Say on screen why a mod is off, and put its traceback in the log."""
        where = str(Problem(error.reason, Path(error.path.name), line=error.line))
        lines, topic = (where, str(log_file())), f"mod {error.name}"
        if topic not in self.notices.shown or self.notices.shown[topic].lines != lines:
            write_log(f"{error}\n{error.traceback}")
        title = tr("The mod {name} is switched off", name=error.name)
        self.notices.post(topic, title, lines, "bad", stays=True)

    def _adopt(self, in_force: InForce) -> None:
        self.in_force = in_force
        self.config, self.plan = in_force.config, in_force.plan
        display = self.config.display
        self.look = Look(in_force.theme, display)
        self.window_look = Look(in_force.theme, display, self.plan.ruleset.window_style)
        self.canvas.forget()
        self.audio.set_volume(self.config.sound)
        self.host.apply_display(fullscreen=display.fullscreen, vsync=display.vsync)
        self._show_problems(in_force.problems)
        for path in self.plan.files:
            self._watcher.add(path)
        self.mods_given |= {str(mod) for mod in in_force.choice.mods if Path(mod).is_file()}
        off = {f"mod {error.name}" for error in self.plan.mod_errors}
        off |= {f"mod {name}" for name in self.session.failed} if self.session else set()
        for topic in [t for t in self.notices.shown if t.startswith("mod ") and t not in off]:
            del self.notices.shown[topic]
        for error in self.plan.mod_errors:
            self.report_mod(error)

    def _update_session(self, saved: Sequence[Path]) -> list[str]:
        if self.session is None:
            return []
        was_off = set(self.session.failed)
        waiting = self.session.follow(self.plan, saved)
        for name in was_off - self.session.failed.keys() - {e.name for e in self.plan.mod_errors}:
            self.notices.shown.pop(f"mod {name}", None)
        return waiting

    def _show_problems(self, problems: list[Problem]) -> None:
        self.notices.post_problems(
            "problems", tr("Mistakes; the last good values stay"), problems, stays=True
        )


def _nested(keys: tuple[str, ...], value: Any) -> Data:
    return {keys[0]: _nested(keys[1:], value) if keys[1:] else value}


def _without_none(table: Data) -> Data:
    kept = {k: _without_none(v) if isinstance(v, dict) else v for k, v in table.items()}
    return {key: value for key, value in kept.items() if value not in (None, {})}

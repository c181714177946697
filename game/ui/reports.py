"""The notices about the user's files: what has changed, what is wrong, and which mods are off."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from game.base.language import tr
from game.base.paths import log_file, write_log
from game.config.changes import describe_changes
from game.config.problems import BadInput, Problem
from game.config.settings import Settings
from game.modding.errors import ModError
from game.modding.packs import CODE
from game.ui.notices import Notices
from game.wording.words import name_of


def changes(
    notices: Notices, saved: Sequence[Path], old: Settings, new: Settings, waiting: list[str]
) -> None:
    lines = describe_changes(old.values(), new.values(), waiting, new.problems)
    faulty = {problem.file for problem in new.problems} | {error.path for error in new.mod_errors}
    if lines or saved[0] not in faulty:
        file = saved[0]
        name = f"{file.parent.name}/{file.name}" if file.name == CODE else file.name
        notices.post("reload", tr("{file} reloaded", file=name), lines)


def mistakes(notices: Notices, problems: list[Problem]) -> None:
    title = tr("Mistakes; the last good values stay")
    notices.post_problems("problems", title, problems, stays=True)


def cannot_play(notices: Notices, error: BadInput) -> None:
    notices.post_problems("start", tr("That cannot be played"), error.problems)


def mods_off(
    notices: Notices, stage: Literal["loading", "play", "scene"], errors: Sequence[ModError]
) -> None:
    """Show a notice for each mod in `errors`, and remove this stage's notices for other mods.

    Tracebacks are written to the log.
    """
    topics = {f"mod {stage} {error.name}": error for error in errors}
    for topic in [t for t in notices.shown if t.startswith(f"mod {stage} ") and t not in topics]:
        del notices.shown[topic]
    for topic, error in topics.items():
        _post_mod(notices, topic, error, stays=True)


def mod_stops_replay(notices: Notices, error: ModError) -> None:
    _post_mod(notices, "replay", error, stays=False)


@contextmanager
def stopping_for_mods(notices: Notices, stop: Callable[[], object]) -> Iterator[None]:
    """If a mod fails inside the `with` block, call `stop` and show the reason.

    This is for a screen that cannot go on without the mod.
    """
    try:
        yield
    except ModError as error:
        stop()
        mod_stops_replay(notices, error)


def _post_mod(notices: Notices, topic: str, error: ModError, *, stays: bool) -> None:
    where = str(Problem(error.reason, Path(error.path.name), line=error.line))
    lines = where, str(log_file())
    if topic not in notices.shown or notices.shown[topic].lines != lines:
        write_log(f"{error}\n{error.traceback}")
    notices.post(
        topic,
        tr("The mod {name} is switched off", name=name_of(error.name)),
        lines,
        "bad",
        stays=stays,
    )

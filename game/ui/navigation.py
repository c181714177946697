"""Opens the right screen for a game or a replay. They lead to one another only through here."""

import contextlib
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.board.timeline import Timeline
from game.config.problems import BadInput
from game.config.resolving import resolve_strictly
from game.config.settings import Request, Settings
from game.language import tr
from game.match.live import LiveMatch
from game.modding.errors import ModError
from game.storage.replays import Replay
from game.ui import reports
from game.ui.app import App
from game.ui.classic.screen import ClassicScreen
from game.ui.playing.game import GameScreen
from game.ui.playing.viewer import Viewer


def start_game(
    app: App, request: Request, *, wait: bool = False, resumed: Timeline | None = None
) -> GameScreen | None:
    """With `wait`, a ruleset that has a Start button waits for it. A refusal becomes a notice."""
    try:
        settings = app.files.resolve(request)
        match = LiveMatch(settings, app.worker, resumed)
    except BadInput as error:
        app.notices.post_problems("start", tr("That cannot be played"), error.problems)
        return None
    app.notices.shown.pop("start", None)
    classic = settings.ruleset.panel and match.runner.rules.kind == "solo"
    screen = (ClassicScreen if classic else GameScreen)(app, match, partial(watch, app))
    app.open(screen, settings)
    if wait and isinstance(screen, ClassicScreen):
        screen.wait_for_start()
    return screen


def continue_game(app: App) -> None:
    path = app.archive.unfinished()
    replay = app.archive.open(path, app.files.mods_given) if path else None
    if not (path and replay):
        return
    try:
        timeline = Timeline.of(replay.rounds[0][0])
        timeline.seek(timeline.recording.ticks)
    except ModError as error:
        reports.mod_stops_replay(app.notices, error)
        return
    if screen := start_game(app, request_for(app, replay), resumed=timeline):
        screen.match.marks |= {*replay.marks, *(["mods"] if replay.warnings else [])}
        screen.autosave.file = path
        if replay.warnings:
            app.notices.post("replay", tr("Continue"), replay.warnings, "accent")


def watch(app: App, path: Path) -> None:
    if replay := app.archive.open(path, app.files.mods_given):
        show_replay(app, replay)


def show_replay(app: App, replay: Replay) -> None:
    def take_over(board: Timeline) -> None:
        if screen := start_game(app, request_for(app, replay), resumed=board):
            screen.match.marks |= {*replay.marks, "takeover"}

    if replay.warnings:
        app.notices.post("replay", tr("Replay"), replay.warnings, "accent")
    try:
        settings = settings_for(app, replay)
        app.open(Viewer(app, replay, settings, take_over), settings)
    except ModError as error:
        reports.mod_stops_replay(app.notices, error)


def settings_for(app: App, replay: Replay) -> Settings:
    """For the look of its ruleset, if that can be had."""
    try:
        return app.files.resolve(request_for(app, replay))
    except BadInput:
        return app.settings


def request_for(app: App, replay: Replay) -> Request:
    """How to present a replay. Its rules are its own, so its files need not be here any more."""
    library, recorded = app.files.library, replay.rounds[0][0].settings
    ruleset = replay.ruleset if replay.ruleset in library.files("rulesets") else "modern"
    both_known = ruleset == replay.ruleset and replay.mode in library.files("modes")
    request = Request(ruleset, replay.mode if both_known else "endless")
    level = recorded.rules.start_level
    with contextlib.suppress(BadInput, ModError):  # Have Retry start at the level that was chosen.
        rules = resolve_strictly(request).ruleset
        if rules.start_level != level and rules.first_level <= level <= rules.last_level:
            request = replace(request, rules={"start_level": level})
    return replace(request, mods=tuple(mod.path for mod in recorded.mods))

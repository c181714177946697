"""Opens the right screen for a game or a replay."""

import contextlib
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.board.timeline import Timeline
from game.config.problems import BadInput
from game.config.settings import Request, Settings
from game.language import tr
from game.match.live import LiveMatch
from game.match.save_loader import SaveLoader
from game.modding.errors import ModError
from game.storage.replays import Replay
from game.ui import reports
from game.ui.app import App
from game.ui.classic.screen import ClassicScreen
from game.ui.playing.game import GameScreen
from game.ui.playing.loading import Loading
from game.ui.playing.viewer import Viewer

AT_ONCE_SECONDS = 0.2  # A saved game that is ready as soon as this never shows its progress.


def start_game(
    app: App, request: Request, *, wait: bool = False, resumed: Timeline | None = None
) -> GameScreen | None:
    """With `wait`, a ruleset that has a Start button waits for it. A refusal becomes a notice."""
    try:
        settings = app.files.resolve(request)
        match = LiveMatch(settings, app.worker, resumed)
    except BadInput as error:
        reports.cannot_play(app.notices, error)
        return None
    classic = settings.ruleset.panel and match.runner.rules.kind == "solo"
    screen = (ClassicScreen if classic else GameScreen)(app, match, partial(watch, app))
    app.open(screen, settings)
    if wait and isinstance(screen, ClassicScreen):
        screen.wait_for_start()
    return screen


def continue_game(app: App, path: Path) -> None:
    loader = SaveLoader(app.archive.saved, path, app.files.mods_given)
    app.open(loading := Loading(app, loader, partial(_play_on, app, loader)))
    loading.work(AT_ONCE_SECONDS)


def _play_on(app: App, loader: SaveLoader) -> None:
    """A game that did not come out as it was saved goes on as a copy, in a file of its own."""
    replay, board = loader.replay, loader.board
    assert replay and board
    if not (screen := start_game(app, request_for(app, replay), resumed=board)):
        return
    match = screen.match
    match.marks.update(replay.marks)
    began_as = replace(match.category, ruleset=replay.ruleset, mode=replay.mode)
    match.category = (replay.origin.category if replay.origin else began_as).with_plain_names()
    if replay.warnings:
        match.marks.add("mods")
        app.notices.post("replay", tr("Continue"), replay.warnings, "accent")
    if loader.obstacles:
        match.marks.add("takeover")
    else:
        screen.go_on_in(loader.take_file())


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
    """How to present a replay. Its rules are its own, so its files need not work any more."""
    library, recorded, origin = app.files.library, replay.rounds[0][0].settings, replay.origin
    candidates = [(origin.ruleset, origin.mode)] if origin else []
    if replay.ruleset in library.files("rulesets"):
        mode = replay.mode if replay.mode in library.files("modes") else "endless"
        candidates += [(replay.ruleset, mode), (replay.ruleset, "endless")]
    first = replay.rounds[0][0]
    mods = tuple(replay.installed_mods.get(m.name, m.path) for m in first.mods_after(first.ticks))
    for ruleset, mode in candidates:
        with contextlib.suppress(BadInput):
            rules = app.files.resolve(request := Request(ruleset, mode, mods)).ruleset
            level = recorded.rules.start_level  # Have Retry start at the level that was chosen.
            if rules.start_level != level and rules.first_level <= level <= rules.last_level:
                return replace(request, rules={"start_level": level})
            return request
    return Request("modern", "endless", mods)

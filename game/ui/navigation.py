"""Opens the right screen for a game or a replay."""

import contextlib
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.base.language import tr
from game.config.documents import Mode
from game.config.problems import BadInput
from game.config.settings import BoardSettings, Request, Settings
from game.engine.board.timeline import Timeline
from game.engine.match.live import LiveMatch
from game.engine.match.save_loader import SaveLoader
from game.engine.match_world.history import History
from game.engine.storage.campaigns import modes_won, still_to_win
from game.engine.storage.replays import Replay
from game.engine.storage.unfinished import SavedGame
from game.modding.errors import ModError
from game.rules.fields import Table
from game.ui import reports
from game.ui.app import App
from game.ui.extras import GAME_SCREEN_MAKERS, NewGame
from game.ui.labels import title_of
from game.ui.playing.continue_dialogs import Loading
from game.ui.playing.game_screen import GameScreen
from game.ui.playing.viewer import Viewer

AT_ONCE_SECONDS = 0.2  # A saved game that loads within this time shows no progress bar.


def start_game(app: App, request: Request, *, wait: bool = False) -> None:
    """Start a new game. If `wait` is true, a screen that has a Start button waits for it."""
    if match := _new_match(app, request):
        _open(app, match, wait=wait)


def _new_match(
    app: App, request: Request, resumed: Timeline | None = None, history: History | None = None
) -> LiveMatch | None:
    """Return a new match. If the game cannot be played, say why in a notice and return None."""
    try:
        settings = app.files.resolve(request)
        if not resumed:
            _check_that_it_is_open(app, settings.mode)
        return LiveMatch(settings, app.worker, resumed, history)
    except BadInput as error:
        reports.cannot_play(app.notices, error)
        return None


def _check_that_it_is_open(app: App, mode: Mode) -> None:
    """Raise BadInput if this is a stage of a campaign that the player has not reached."""
    if mode.after and (names := still_to_win(mode, modes_won(app.archive.results()))):
        modes = app.files.library.catalogue("modes")
        titles = ", ".join(title_of(name, modes.get(name)) for name in names)
        raise BadInput(tr("First win {names}", names=titles))


def _open(app: App, match: LiveMatch, *, wait: bool = False, file: SavedGame | None = None) -> None:
    """Open the game on a feature's screen if one wants it, or else on the usual one."""
    game = NewGame(match, partial(watch, app), partial(start_game, app), wait, file)
    offered = (make_screen(app, game) for make_screen in GAME_SCREEN_MAKERS)
    app.open(next(filter(None, offered), None) or GameScreen(app, game), match.settings)


def continue_game(app: App, path: Path) -> None:
    loader = SaveLoader(app.archive.saved, path, app.files.mods_given)
    app.open(loading := Loading(app, loader, partial(_play_on, app, loader)))
    loading.work(AT_ONCE_SECONDS)


def _play_on(app: App, loader: SaveLoader) -> None:
    """Open the saved game that `loader` has loaded.

    If the game could not be restored as it was saved, it continues as a copy in a new file.
    """
    replay = loader.replay
    timeline = loader.timeline
    assert replay and timeline
    if not (match := _new_match(app, request_for(app, replay), timeline, loader.history)):
        return
    match.marks.update(replay.marks)
    began_as = replace(match.category, ruleset=replay.ruleset, mode=replay.mode)
    match.category = (replay.origin.category if replay.origin else began_as).with_plain_names()
    if replay.warnings:
        match.marks.add("mods")
    if loader.obstacles:
        match.marks.add("takeover")
    _open(app, match, file=None if loader.obstacles else loader.take_file())
    if replay.warnings:
        app.notices.post("replay", tr("Continue"), replay.warnings, "accent")


def watch(app: App, path: Path) -> None:
    if replay := app.archive.open(path, app.files.mods_given):
        show_replay(app, replay)


def show_replay(app: App, replay: Replay) -> None:
    def take_over(timeline: Timeline) -> None:
        if match := _new_match(app, request_for(app, replay), timeline):
            match.marks |= {*replay.marks, "takeover"}
            _open(app, match)

    if replay.warnings:
        app.notices.post("replay", tr("Replay"), replay.warnings, "accent")
    try:
        settings = settings_for(app, replay)
        app.open(Viewer(app, replay, settings, take_over), settings)
    except ModError as error:
        reports.mod_stops_replay(app.notices, error)


def settings_for(app: App, replay: Replay) -> Settings:
    """Return settings that give the replay its ruleset's look, if that ruleset still loads."""
    try:
        return app.files.resolve(request_for(app, replay))
    except BadInput:
        return app.settings


def request_for(app: App, replay: Replay) -> Request:
    """Return a request whose settings are used to show a replay.

    A replay contains its own rules, so it can be shown even if its ruleset and mode files no longer
    work.
    """
    library = app.files.library
    recorded = replay.rounds[0][0].settings
    origin = replay.origin
    candidates = [(origin.ruleset, origin.mode)] if origin else []
    if replay.ruleset in library.files("rulesets"):
        mode = replay.mode if replay.mode in library.files("modes") else "endless"
        candidates += [(replay.ruleset, mode), (replay.ruleset, "endless")]
    first = replay.rounds[0][0]
    mods = tuple(replay.installed_mods.get(m.name, m.path) for m in first.mods_after(first.ticks))
    for ruleset, mode in candidates:
        with contextlib.suppress(BadInput):
            request = Request(ruleset, mode, mods)
            return _with_options_of(recorded, request, app.files.resolve(request))
    return Request("modern", "endless", mods)


def _with_options_of(recorded: BoardSettings, request: Request, usual: Settings) -> Request:
    """Have Retry begin with the level and the options that a recorded game began with."""
    keys = {"start_level", *usual.mode.options, *usual.ruleset.options}

    def differences(played: Table, now: Table) -> dict[str, object]:
        own = keys & type(played).model_fields.keys()
        return {
            key: getattr(played, key) for key in own if getattr(played, key) != getattr(now, key)
        }

    rules = differences(recorded.rules, usual.board.rules)
    if not usual.ruleset.first_level <= recorded.rules.start_level <= usual.ruleset.last_level:
        rules.pop("start_level", None)
    return replace(request, rules=rules, goal=differences(recorded.goal, usual.board.goal))

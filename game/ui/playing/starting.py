"""Opens the right screen for a new, a continued or a taken-over game."""

from game.config.problems import BadInput
from game.language import tr
from game.modding.errors import ModError
from game.play.plan import Choice
from game.play.timeline import Timeline
from game.storage.replays import Replay
from game.ui.app import App
from game.ui.classic.screen import ClassicScreen
from game.ui.playing.game import GameScreen, Request


def start_game(
    app: App, request: Request, *, wait: bool = False, resumed: Timeline | None = None
) -> GameScreen | None:
    """With `wait`, a ruleset that has a Start button waits for it. A refusal becomes a notice."""
    try:
        app.choose(request.choice)
        classic = app.plan.ruleset.panel and app.plan.mode.opponents == "none"
        screen = (ClassicScreen if classic else GameScreen)(app, request, resumed)
    except BadInput as error:
        app.notices.post_problems("start", tr("That cannot be played"), error.problems)
        return None
    app.notices.shown.pop("start", None)
    if wait and isinstance(screen, ClassicScreen):
        screen.wait_for_start()
    app.open(screen)
    return screen


def choice_of(app: App, replay: Replay) -> Choice:
    """How to present a replay. Its rules are its own, so its files need not be here any more."""
    mods = tuple(mod.path for mod in replay.rounds[0][0].setup.mods)
    known = (
        replay.ruleset in app.library.files("rulesets"),
        replay.mode in app.library.files("modes"),
    )
    if all(known):
        return Choice(replay.ruleset, replay.mode, mods)
    return Choice(replay.ruleset if known[0] else "modern", "endless", mods)


def continue_game(app: App) -> None:
    path = app.archive.unfinished()
    replay = app.archive.open(path) if path else None
    if not (path and replay):
        return
    try:
        timeline = Timeline.of(replay.rounds[0][0])
        timeline.seek(timeline.recording.ticks)
    except ModError as error:
        app.report_mod(error)
        return
    if screen := start_game(app, Request(choice_of(app, replay)), resumed=timeline):
        screen.session.marks |= {*replay.marks, *(["mods"] if replay.warnings else [])}
        app.archive.adopt(path)
        if replay.warnings:
            app.notices.post("replay", tr("Continue"), replay.warnings, "accent")

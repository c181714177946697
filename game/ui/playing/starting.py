"""Opens the right screen for a new, a continued or a taken-over game."""

import contextlib
from dataclasses import replace

from game.board.timeline import Timeline
from game.config.problems import BadInput
from game.language import tr
from game.modding.errors import ModError
from game.play.plan import Choice, strict_plan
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
    ruleset = replay.ruleset if replay.ruleset in app.library.files("rulesets") else "modern"
    both_known = ruleset == replay.ruleset and replay.mode in app.library.files("modes")
    choice = Choice(ruleset, replay.mode if both_known else "endless", mods)
    level = replay.rounds[0][0].setup.rules.start_level
    with contextlib.suppress(BadInput, ModError):  # Have Retry start at the level that was chosen.
        rules = strict_plan(replace(choice, mods=())).ruleset
        if rules.start_level != level and rules.first_level <= level <= rules.last_level:
            choice = replace(choice, rules={"start_level": level})
    return choice


def continue_game(app: App) -> None:
    path = app.archive.unfinished()
    replay = app.archive.open(path, app.mods_given) if path else None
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
        screen.keeper.file = path
        if replay.warnings:
            app.notices.post("replay", tr("Continue"), replay.warnings, "accent")

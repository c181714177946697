"""King of the hill: clear the most to take the hill, and hold it to win."""

from game.api import Dropped, LinesCleared, Locked, MatchPhase, Mod, Phase, ScenePhase

from . import board, rules, scene


def setup(mod: Mod) -> None:
    mod.settings(rules.Settings)

    # The match sees every seat, so it decides who is king.
    mod.state(rules.Hill, world="match")
    mod.replace("target", rules.Aim)
    mod.system(rules.Shelter, MatchPhase.ATTACK)
    mod.system(rules.Crown, MatchPhase.JUDGE)

    # Each board keeps what it is told, which puts that in its replay.
    mod.state(board.Climber)
    news = (rules.Report, rules.Reigned, Dropped, Locked, LinesCleared)
    mod.system(board.Listen, Phase.SCORE, when=news)
    mod.figure("reign", board.reign, title="As king")
    mod.figure("strength", board.strength, title="Strength")
    mod.figure("rival", board.rival, title="Best rival")
    mod.figure("crowns", board.crowns, title="Times crowned")
    mod.figure("held", board.held, title="Seconds as king")

    mod.system(scene.ShowCrown, ScenePhase.SHOW)
    mod.system(scene.Explain, ScenePhase.SHOW)

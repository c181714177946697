"""Place three offered shapes with the mouse. Full rows and columns clear."""

from game.api import Mod, Phase, ScenePhase

from . import display, rules


def setup(mod: Mod) -> None:
    mod.remove("spawn")  # No blocks fall,
    mod.remove("mark")  # full rows are ours to clear,
    mod.remove("warning")  # and cells near the top are no danger.
    mod.remove("mood")

    mod.pointer()
    mod.action("next_shape", keys="C", pad="y", title="Next shape")
    mod.state(rules.Tray)
    mod.state(rules.Tally)
    mod.system(rules.Deal, Phase.SPAWN)
    mod.system(rules.Place, Phase.INPUT)
    mod.system(rules.Judge, Phase.JUDGE)

    mod.state(display.Drawn, world="scene")
    mod.system(display.Draw, ScenePhase.SHOW)

    mod.figure("lines", lambda tick: tick.one(rules.Tally).lines, title="Lines")
    mod.figure("placed", lambda tick: tick.one(rules.Tally).shapes, title="Shapes")
    mod.figure("streak", lambda tick: tick.one(rules.Tally).streak, title="Streak")
    mod.figure("best_streak", lambda tick: tick.one(rules.Tally).best_streak, title="Best streak")
    mod.figure("most_lines", lambda tick: tick.one(rules.Tally).most_lines, title="Most at once")

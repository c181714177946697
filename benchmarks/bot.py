"""How well the bot plays. This takes about an hour on two cores."""

import time
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise

from benchmarks.old_expert import OLD_LEVEL, OldExpert
from benchmarks.report import Figure
from game.components.board import Stats
from game.components.inputs import Incoming
from game.config.resolver import resolve_strictly
from game.config.settings import Request
from game.engine.bot.brain import BuiltInBot
from game.engine.bot.levels import LEVELS
from game.engine.match.seats import match_of_bots
from tools import tune_bot


def solo(ruleset, level, seed, garbage=0, blocks=1000, rows=10**9):
    """At the starting speed for modern rules, and at the classics' own."""
    rules = {"level_up": "never"} if ruleset == "guideline" else {}
    runner = match_of_bots(
        resolve_strictly(Request(ruleset, "endless", rules=rules)), [level], seed
    )
    stats, start, sent = runner.timelines[0].sim.one(Stats), time.process_time(), 0
    while stats.blocks < blocks and stats.lines < rows and not runner.over:
        runner.tick()
        if garbage and stats.blocks // 10 > sent:
            sent += 1
            runner.timelines[0].push(Incoming(garbage))
    return stats, not runner.over, 1000 * (time.process_time() - start) / stats.blocks


def duel(stronger, weaker, seed):
    runner = match_of_bots(resolve_strictly(Request(mode="versus")), [stronger, weaker], seed)
    while not runner.over:
        runner.tick()
    return runner.round.winners == (0,)


class Timed:
    """Counts the CPU that a bot uses."""

    def __init__(self, bot):
        self.bot, self.seconds, self.close = bot, 0.0, bot.close

    def think(self, view):
        start = time.process_time()
        answer = self.bot.think(view)
        self.seconds += time.process_time() - start
        return answer


def against_the_old_expert(seed):
    """A win, a loss, and the CPU of each. They press keys alike, and take seats in turn."""
    new, old = Timed(BuiltInBot(LEVELS["expert"])), Timed(OldExpert(OLD_LEVEL))
    winner = tune_bot.duel([old, new] if seed % 2 else [new, old], seed, calm_ticks=0)
    return winner == seed % 2, winner == 1 - seed % 2, new.seconds, old.seconds


def measure():
    with ProcessPoolExecutor(2) as pool:
        games = pool.map(against_the_old_expert, range(100))
        wins, losses, new, old = map(sum, zip(*games, strict=True))
        yield Figure("expert against that of 1.0: wins of 100", wins, "", at_least=65)
        yield Figure("Its losses; the rest were stopped at 1,000 blocks", losses, "")
        yield Figure("Its CPU in those games", new, "s", baseline=old, at_most=1)

        games = list(pool.map(solo, ["guideline"] * 2, ["expert"] * 2, range(2)))
        attack = sum(stats.attack for stats, _, _ in games) / 2000
        yield Figure("expert: attack a block, 2 games of 1,000", attack, "", at_least=0.75)
        yield Figure("expert: CPU a block", games[0][2], "ms")

        games = [pool.submit(solo, "guideline", "expert", seed, garbage=4) for seed in range(10)]
        survived = sum(game.result()[1] for game in games)
        yield Figure("expert: of 10, survived 4 rows every 10 blocks", survived, "", at_least=9)

        for ruleset in ("lab", "win32", "swing"):
            stats = solo(ruleset, "normal", 0, blocks=10**9, rows=1000)[0]
            yield Figure(f"normal: rows of {ruleset}", stats.lines, "", at_least=1000)

        for weaker, stronger in pairwise(LEVELS):
            wins = sum(pool.map(duel, [stronger] * 10, [weaker] * 10, range(10)))
            yield Figure(f"{stronger} against {weaker}: wins of 10", wins, "", at_least=8)

"""Tunes the attacking bot's weights on games won, and prints them for game/engine/bot/weights.py.

    python -m tools.tune_bot MINUTES

It is simultaneous perturbation: all weights are nudged at random, a bot with the nudge plays one
with its opposite in `versus`, and the weights move a little towards the winner. Its seeds start at
a million, so that smaller ones can be used to measure the result.
"""

import math
import random
import sys
import time
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from dataclasses import replace

from game.components.match import MatchRules
from game.config.resolver import resolve_strictly
from game.config.settings import Request
from game.engine.bot.brain import BuiltInBot
from game.engine.bot.levels import LEVELS
from game.engine.bot.weights import Weights
from game.engine.match.players import BotPlayer
from game.engine.match.runner import Runner
from game.engine.match.seats import BOT_HANDLING

FIRST_SEED = 1_000_000
LEVEL = replace(LEVELS["expert"], nodes=450, depth=3, perfect_nodes=0)  # so that games are quick
NUDGE, STEP = 0.4, 0.016  # both of a weight's logarithm
CALM_TICKS = 60 * 30  # Then garbage rains on both, or one game could take minutes.
MOST_BLOCKS = 1000  # as in `sim`


def duel(bots, seed, calm_ticks=CALM_TICKS):
    """The seat that wins, or None."""
    settings = resolve_strictly(Request(mode="versus"))
    players = [BotPlayer("expert", bot, LEVELS["expert"], BOT_HANDLING, waits=True) for bot in bots]
    runner = Runner(MatchRules("versus", calm_ticks=calm_ticks), players, settings.board, seed)
    while not runner.over and len(runner.timelines[0].recording.digests) < MOST_BLOCKS:
        runner.tick()
    return next(iter(runner.winners), None)


def weights_of(logs):
    return Weights(*(round(math.exp(log), 3) for log in logs))


def trial(logs, seed):
    """The direction in which the winner had been nudged."""
    dice = random.Random(seed)
    nudge = [dice.choice((-1, 1)) for _ in logs]
    sides = [[log + way * NUDGE * n for log, n in zip(logs, nudge, strict=True)] for way in (1, -1)]
    winner = duel([BuiltInBot(replace(LEVEL, weights=weights_of(side))) for side in sides], seed)
    return [0 if winner is None else n * (1 - 2 * winner) for n in nudge]


def tune(seconds, workers=2):
    logs, past = [math.log(weight) for weight in Weights()], []
    start = time.monotonic()
    with ProcessPoolExecutor(workers) as pool:
        running = {pool.submit(trial, logs, 2 * FIRST_SEED + index) for index in range(workers)}
        while (part := (time.monotonic() - start) / seconds) < 1:
            done, running = wait(running, return_when=FIRST_COMPLETED)
            for game in done:
                step = STEP * (1 - 0.7 * part)
                logs = [log + step * way for log, way in zip(logs, game.result(), strict=True)]
                past.append(logs)
                running.add(pool.submit(trial, logs, FIRST_SEED + len(past)))
                if len(past) % 100 == 0:
                    print(len(past), weights_of(logs), flush=True)
    last_third = past[2 * len(past) // 3 :]
    return len(past), weights_of([sum(each) / len(each) for each in zip(*last_third, strict=True)])


if __name__ == "__main__":
    print("After {} games: {}".format(*tune(60 * float(sys.argv[1]))))

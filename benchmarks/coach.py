"""Whether the coach is right, and how quick it and the solver are. About ten minutes."""

import json
import random
import subprocess
import tempfile
import time
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import permutations
from pathlib import Path

from benchmarks.report import Figure
from game.config.resolver import resolve_strictly
from game.config.settings import Request
from game.engine.bot.brain import BuiltInBot
from game.engine.bot.finders import finder_for, grid_for, route
from game.engine.bot.levels import LEVELS
from game.engine.match.seats import match_of_bots
from game.engine.storage.replays import Replay, write_replay
from game.features.coach.reasons import outcome_of
from game.features.coach.review import Review
from tests.helpers import QUADFALL, AtOnce

FIELD = ["XXXXX....X", "XXXXXX...X", "XXXXXXX..X", "XXXXXX...X"]


class Misdropper(BuiltInBot):
    """`normal`, but for one block, which it drops on any place that makes a hole."""

    def __init__(self, seed):
        super().__init__(LEVELS["normal"])
        self.dice = random.Random(seed)
        self.number = self.dice.randrange(20, 80)

    def think(self, view):
        if view.blocks + 1 != self.number:
            return super().think(view)
        grid, holes = grid_for(view.rules_json), outcome_of(view, 0).holes
        found = finder_for(view.rules_json, view.shape).placements(
            grid.pack(view.rows), None, False
        )
        bad = sorted(cells for cells, _ in found if outcome_of(view, cells).holes > holes)
        answer = Future()
        answer.set_result(route(view, False, grid.coordinates(self.dice.choice(bad)), None))
        return answer


def played(level, mode, seed, blocks, bot=None):
    runner = match_of_bots(resolve_strictly(Request(mode=mode)), [level], seed)
    if bot:
        runner.players[0].steering.bot = bot
    while not runner.over and len(runner.timelines[0].recording.digests) < blocks:
        runner.tick()
    return Replay("guideline", mode, runner.recordings())


def reviewed(replay):
    review = Review(replay, AtOnce(), is_race=replay.mode == "sprint")
    review.finish()
    return review


def accuracies(seed):
    games = [played(level, "marathon", seed, 100) for level in ("easy", "normal", "expert")]
    return [reviewed(game).accuracy for game in games]


def finds_the_misdrop(seed):
    review = reviewed(played("normal", "marathon", seed, 100, bot := Misdropper(seed)))
    by_loss = sorted(review.blocks, key=lambda block: -block.verdict.loss)
    return bot.number in [block.number for block in by_loss[:3]]


def blunders_of_a_sprint(seed):
    review = reviewed(played("normal", "sprint", seed, 1000))
    return sum(block.verdict.grade == "blunder" for block in review.blocks)


def timed(*words):
    start = time.perf_counter()
    output = subprocess.run([QUADFALL, *map(str, words), "--json"], capture_output=True).stdout
    return json.loads(output), time.perf_counter() - start


def measure():
    with tempfile.TemporaryDirectory() as folder:
        # The worse the play, the more rivals have to be searched.
        write_replay(replay := Path(folder, "game.qfr"), played("easy", "zen", 0, 200))
        report, seconds = timed("replay", "review", replay)
        yield Figure(f"Reviewing {len(report['blocks'])} blocks", seconds, "s", at_most=15)

        Path(folder, "all.toml").write_text(
            "".join(
                f'[[puzzle]]\nfield = {FIELD}\nqueue = "{"".join(order)}"\ngoal.perfect = true\n'
                for order in permutations("TIJLOSZ", 4)
            )
        )
        report, seconds = timed("puzzle", "solve", Path(folder, "all.toml"))
        solved = sum(bool(each["solution"]) for each in report["puzzles"])
        yield Figure(f"Solving 840 puzzles, {solved} with a solution", seconds, "s", at_most=20)

    with ProcessPoolExecutor(2) as pool:
        found = sum(pool.map(finds_the_misdrop, range(20)))
        yield Figure("Of 20 misdrops, among the top three", found, "", at_least=18)
        blunders = sum(pool.map(blunders_of_a_sprint, range(20)))
        yield Figure("Blunders in 20 clean sprints", blunders, "", at_most=0)
        games = list(pool.map(accuracies, range(20)))
        in_order = sum(easy < normal < expert for easy, normal, expert in games)
        yield Figure("Of 20 seeds, easy < normal < expert", in_order, "", at_least=19)
        for index, level in enumerate(("easy", "normal", "expert")):
            yield Figure(f"{level}: accuracy", sum(game[index] for game in games) / 20, "%")

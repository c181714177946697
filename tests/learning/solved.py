"""Plays the bundled lessons and puzzles as ordinary games. The benchmarks use these too."""

from game.api import Game
from game.base.paths import ASSETS
from game.config.library import Library
from game.engine.storage.puzzle_files import PuzzleReader, board_of
from game.engine.storage.replays import Replay
from game.features.puzzles.solutions import at_the_start, solve

LESSONS = ASSETS / "mods/lessons/puzzles"
BUNDLED = sorted([*ASSETS.glob("puzzles/*.toml"), *LESSONS.glob("*.toml")])
ONE_GAME = ("opener_cannon", "opener_perfect")
"""The puzzles of these lessons go on from one another."""


def replay_of(game, mode="marathon"):
    return Replay("guideline", mode, [[game._board.timeline.finish()]])


def solved_games(path):
    """Yield a replay of each solution in this file. The games have no goal that could excuse it."""
    puzzles = PuzzleReader(Library()).read(path, [])
    entries = list(puzzles.puzzles.values())
    for parts in [entries] if path.stem in ONE_GAME else [[entry] for entry in entries]:
        rules = board_of(puzzles, parts[0]).rules
        steps = [step for entry in parts for step in solve(at_the_start(entry, rules))]
        queue = [name for entry in parts for name in entry.queue]
        with Game(board=list(parts[0].field), queue=queue, seed=1) as game:
            for step in steps:
                fitting = [each for each in game.placements() if each.cells == step.cells]
                game.place(
                    max(
                        fitting,
                        key=lambda each: (
                            each.spin == "full",
                            each.spin == "mini",
                            each.hold == step.hold,
                        ),
                    )
                )
            yield replay_of(game)

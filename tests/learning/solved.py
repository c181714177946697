"""Plays the bundled lessons and puzzles as ordinary games. The benchmarks use these too."""

from game.api import Edge, Game
from game.base.paths import ASSETS
from game.config.library import Library
from game.engine.board.timeline import Timeline
from game.engine.storage.puzzle_files import PuzzleReader, board_of
from game.engine.storage.replays import Replay
from game.features.puzzles.solutions import at_the_start, solve
from game.rules.task import Task

LESSONS = ASSETS / "mods/lessons/puzzles"
BUNDLED = sorted([*ASSETS.glob("puzzles/*.toml"), *LESSONS.glob("*.toml")])
ONE_GAME = ("opener_cannon", "opener_perfect")
"""The puzzles of these lessons go on from one another."""


def replay_of(game, mode="marathon"):
    return Replay("guideline", mode, [[game._board.timeline.finish()]])


def on_its_own_board(settings, steps):
    board = Timeline(settings, 0)
    for action in [action for step in steps for action in step.actions]:
        while not board.sim.falling():
            board.step()
        board.pending += [Edge(action, True), Edge(action, False)]
        board.step()
    for _ in range(60):
        board.step()
    return Replay("guideline", "endless", [[board.finish()]])


def solved_games(path):
    """Yield a replay of each solution in this file.

    Most are played as games with no goal that could excuse a move. But an outline that only teaches
    a key need not make a good stack, so it is played on its own board.
    """
    puzzles = PuzzleReader(Library()).read(path, [])
    entries = list(puzzles.puzzles.values())
    for parts in [entries] if path.stem in ONE_GAME else [[entry] for entry in entries]:
        rules = board_of(puzzles, parts[0]).rules
        steps = [step for entry in parts for step in solve(at_the_start(entry, rules))]
        if len(parts) == 1 and parts[0].goal == Task(fill=True):
            yield on_its_own_board(board_of(puzzles, parts[0]), steps)
            continue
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

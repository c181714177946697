"""Turns the transcripts of another game into a Quadfall replay."""

import math
from collections.abc import Iterable

from game.base.language import later
from game.components.board import Side, Stats
from game.components.events import Locked
from game.components.inputs import Input, Landed, Moved, Rose, Swapped
from game.config.settings import BoardSettings
from game.engine.board.recording import Recording, board_digest, lock_digest
from game.engine.board.simulation import Simulation
from game.engine.player_names import PERSON, named_person
from game.engine.storage.records import IMPORTED
from game.engine.storage.replays import Replay
from game.features.imports import refusal
from game.features.imports.transcript import ForeignGame, Transcript
from game.rules.goal import Goal
from game.rules.handling import Handling

MOST_LETTERS = 40
SETTLING_TICKS = 2


def seats_of(game: ForeignGame) -> list[list[int]]:
    """Return the seat of each board, by round. A player keeps one seat throughout."""
    first = [board.player for board in game.rounds[0]]
    seats = []
    for boards in game.rounds:
        names = [board.player for board in boards]
        if sorted(names) != sorted(first):
            raise refusal.Refusal(later("its players change between rounds"))
        is_swapped = names != first
        seats.append(list(range(len(boards)))[:: -1 if is_swapped else 1])
    return seats


def replay_of(game: ForeignGame) -> Replay:
    """Raises Refusal if any board would not come out as it did in the other game."""
    rounds = []
    for boards, seats in zip(game.rounds, seats_of(game), strict=True):
        by_seat = dict(zip(seats, boards, strict=True))
        rounds.append([_recording_of(game, by_seat[seat], seat) for seat in sorted(by_seat)])
    names = [_printable(board.player) for board in game.rounds[0]]
    players = [named_person(name) if name else PERSON for name in names]
    return Replay(
        game.ruleset, game.mode, rounds, [IMPORTED], players, source=game.source, played=game.played
    )


def _printable(name: str) -> str:
    return "".join(letter for letter in name if letter.isprintable()).strip()[:MOST_LETTERS]


def _recording_of(game: ForeignGame, board: Transcript, seat: int) -> Recording:
    journal = journal_of(board.events)
    goal = Goal(goal_rows=game.goal_rows)
    settings = BoardSettings(
        game.rules, goal, Handling(), queue=tuple(board.queue), side=Side(seat, seat)
    )
    ticks = max(math.ceil(board.ticks), max(journal, default=0) + SETTLING_TICKS)
    recording = Recording(settings, seed=0, ticks=ticks, journal=journal, won=board.won)
    sim, recording.digests = played_quickly(recording)
    if sim.over:
        recording.cut(sim.now)
    recording.final = board_digest(sim)
    stats = sim.one(Stats)
    expected = board.blocks, board.lines, board.attack, board.field
    if (stats.blocks, stats.lines, stats.attack, sim.rows()) != expected:
        raise refusal.Refusal(later("Quadfall's board does not come out as the original did"))
    return recording


def journal_of(events: Iterable[tuple[float, Input]]) -> dict[int, tuple[Input, ...]]:
    """Give each event its tick.

    A board starts a block one tick after the last has locked or been held, and can move it on the
    tick after that. So in a burst of keys an event may come a few ticks late.
    """
    journal: dict[int, list[Input]] = {}
    tick = 1
    block_is_ready = 1
    for time, item in events:
        is_for_the_block = type(item) in (Moved, Swapped, Landed)
        tick = max(tick, math.ceil(time), block_is_ready if is_for_the_block else 0)
        journal.setdefault(tick, []).append(item)
        if type(item) in (Swapped, Landed):
            block_is_ready = tick + 2
            tick += 1
        elif type(item) is Rose:  # The coach must see the risen stack before a block lands on it.
            block_is_ready = max(block_is_ready, tick + 1)
    return {at: tuple(items) for at, items in journal.items()}


def played_quickly(recording: Recording) -> tuple[Simulation, dict[int, int]]:
    """Play an imported board to its end, and return it with the digest of each lock.

    Nothing happens there by itself. So the only ticks that are run are those on which the stack or
    the hold changes, those that then start a block, and the last move.
    """
    journal = recording.journal
    wanted = {recording.ticks}
    for tick, items in journal.items():
        if any(type(item) is not Moved for item in items):
            wanted.add(tick)
        if any(type(item) in (Swapped, Landed) for item in items):
            wanted.add(tick + 1)
    wanted.add(max((t for t in journal if Moved in map(type, journal[t])), default=1))
    sim = Simulation(recording.settings, recording.seed)
    digests = {}
    for tick in sorted(each for each in wanted | {1} if each <= recording.ticks):
        sim.world.now = tick - 1
        for event in sim.step(journal.get(tick, ())):
            if type(event) is Locked:
                digests[tick] = lock_digest(sim, event.cells)
        if sim.over:
            break
    return sim, digests

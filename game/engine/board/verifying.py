"""Plays a recording again to see whether it comes out the same."""

from game.engine.board.recording import Recording, board_digest
from game.engine.board.timeline import Timeline


def first_difference(recording: Recording) -> int | None:
    """The first tick whose digest differs: a lock's, or else the last. Raises ModError."""
    timeline = Timeline.of(recording, rewinds=False)
    sim = timeline.sim
    while sim.now < recording.ticks:
        if sim.over:
            return sim.now
        timeline.replay()
        if timeline.diverged is not None:
            return timeline.diverged
    return None if board_digest(sim) == recording.final else recording.ticks

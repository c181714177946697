"""The match of a `Game`, which it needs only for the sake of mods."""

from functools import partial

from game.components.board import Side
from game.components.events import Sending
from game.components.match import MatchRules
from game.ecs.world import Snapshot
from game.engine.board.timeline import Timeline
from game.engine.match_world.simulation import MatchSimulation, inputs_in


class SoloMatch:
    """Runs the match's systems after each of a board's ticks, as the window does."""

    def __init__(self, timeline: Timeline, snapshot: Snapshot | None = None) -> None:
        """Raises ModError."""
        self._timeline = timeline
        self._match = MatchSimulation(MatchRules(), [True], timeline.recording.seed)
        if snapshot:
            self._match.world.load(snapshot)
        self._match.use_mods(timeline.sim.mods)
        self._raise_any_failure()
        timeline.after_step = self._step

    @property
    def over(self) -> bool:
        return self._match.round.ends_match

    def snapshot(self) -> Snapshot:
        """Raises ModError."""
        snapshot = self._match.save()
        self._raise_any_failure()
        assert snapshot
        return snapshot

    def close(self) -> None:
        self._timeline.after_step = None
        self._match.world.close()

    def _step(self, events: list[object]) -> None:
        if not self.over:
            for _, item in inputs_in(self._match.step([self._timeline.sim], {0: events})):
                self._timeline.push(item)
            self._raise_any_failure()
            if self.over:
                events += self._timeline.play_last_messages()

    def _raise_any_failure(self) -> None:
        self._timeline.sim.world.enter()
        if self._match.failures:
            raise self._match.failures.pop(0)


def solo_match_for(timeline: Timeline, snapshot: Snapshot | None = None) -> SoloMatch | None:
    """Return a match for this board, or None if none of its mods has match systems."""
    if any("match" in mod.worlds for mod in timeline.sim.mods):
        return SoloMatch(timeline, snapshot)
    if timeline.sim.mods:
        timeline.after_step = partial(_deliver_to_itself, timeline)
    return None


def _deliver_to_itself(timeline: Timeline, events: list[object]) -> None:
    """Do the one thing that a solo match without mods would do for a board."""
    for event in events:
        if type(event) is Sending and event.to == timeline.sim.one(Side).seat:
            timeline.push(event.message)

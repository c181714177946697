"""Takes the match of a solo game back and forth in time with its board, for undo and Continue.

Only mods keep anything in such a match that matters. Their state follows from what the board has
done, so it is never stored: the match is run again, from a keyframe, beside the board's journal.
"""

from dataclasses import replace

import esper

from game.components.inputs import Input
from game.components.match import MatchRules
from game.ecs.world import ROOT
from game.engine.board.keyframes import EVERY_TICKS, Keyframes
from game.engine.board.timeline import Timeline
from game.engine.match_world.simulation import MatchSimulation, inputs_in


class History:
    """Snapshots of a solo match. Each has the number of the board's tick at which it was taken."""

    def __init__(self, seed: int) -> None:
        self.match = MatchSimulation(MatchRules(), [True], seed)
        """The match that follows the board. A Runner puts its own here."""
        self._keyframes = Keyframes([self.match.world.save()])
        self._inputs_after: dict[int, list[Input]] = {0: []}  # by the tick of a keyframe

    def note_tick(self, timeline: Timeline, events: list[object]) -> None:
        """Take a keyframe if one is due. `events` are those of the match's latest tick."""
        now = timeline.sim.now
        is_due = self.match.has_mods and now >= self._keyframes[-1].now + EVERY_TICKS
        if is_due and self.match.round.stage == "playing" and (snapshot := self.match.save()):
            self._keyframes.add(replace(snapshot, now=now), only_recent=False)
            self._inputs_after[now] = [item for _, item in inputs_in(events)]

    def replay(self, timeline: Timeline) -> list[Input]:
        """Play one recorded tick of the board and of the match. Return what the match sends.

        Raises ModError if a mod fails on the board.
        """
        sim = timeline.sim
        if sim.mods != self.match.mods:
            self.match.use_mods(sim.mods)
        played = timeline.replay()
        if not self.match.has_mods:
            return []
        self.match.round.ticks = sim.now - 1
        events = self.match.step([sim], {0: played})
        self.note_tick(timeline, events)
        return [item for _, item in inputs_in(events)]

    def forget_after(self, tick: int) -> None:
        self._keyframes.cut(tick)

    def catch_up(self, timeline: Timeline) -> None:
        """Bring the match to the tick that the board has jumped to. Raises as `replay` does."""
        if not any("match" in mod.worlds for mod in timeline.recording.every_mod):
            return
        end = timeline.sim.now
        self.forget_after(end)
        keyframe = self._keyframes[-1]
        match = self.match
        rules = match.world.one(MatchRules)
        match.world.load(keyframe)
        esper.add_component(ROOT, rules)
        inputs = self._inputs_after[keyframe.now]
        try:
            timeline.seek(keyframe.now)
            match.use_mods(timeline.sim.mods)
            while timeline.sim.now < end:
                inputs = self.replay(timeline)
        finally:
            timeline.seek(end)
        match.use_mods(timeline.sim.mods)
        timeline.pending += inputs  # They were on their way to the board when that tick ended.

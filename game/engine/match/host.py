"""Runs a match in real time. Every screen that shows a moving board contains one MatchHost.

It decides when ticks are due, passes on keys and answers, keeps the scene up to date, and deals
with a mod that cannot be shown. What is played, and who judges it, is up to its Source.
"""

from collections.abc import Callable
from typing import NamedTuple

from game.components.events import Sound
from game.components.inputs import Pointer
from game.components.questions import Ask
from game.engine.match.clock import Clock
from game.engine.match.runner import Events
from game.engine.match.scene import Scene
from game.engine.match.source import Source
from game.modding.errors import ModError


class Showing(NamedTuple):
    """How the match is being shown."""

    scene: Scene
    seconds: Callable[[], float]  # tells the time
    play_sound: Callable[[Sound], None]


class Failure(NamedTuple):
    seat: int
    error: Exception
    retry: Callable[[], object]


class MatchHost:
    """Connects a Source to the clock, the keys and the scene.

    Every method that runs ticks raises ModError if a mod fails and the source cannot go on without
    that mod.
    """

    def __init__(self, source: Source) -> None:
        self.source = source
        self.showing: Showing | None = None
        """None while nobody is looking, as on a bot's computer."""
        self.is_paused = False
        self.speed = 1.0
        self.on_tick: Callable[[Events], None] = lambda events: None
        self._clock = Clock()
        self._failure: Failure | None = None

    # Time

    def advance(self, seconds: float) -> list[Events]:
        """Run the ticks that are due, now that this much time has passed."""
        if failure := self._failure:
            self._failure = None
            self.source.recover(*failure)
        happened = [self._announce(events) for events in self.source.news()]
        if self.is_paused:
            return happened
        # At a high speed many ticks are due in one frame, which the clock would mistake for a
        # stall. So the clock counts batches of ticks.
        batch = max(1, int(self.speed))
        for _ in range(self._clock.due(seconds * self.speed / batch) * batch):
            happened.append(self.step())
        for _ in range(self.source.ticks_behind(seconds)):
            if self.source.takes_keys:
                happened.append(self.step())
        return happened + self._answer_keys()

    def step(self) -> Events:
        """Run one tick now, whatever the clock says."""
        return self._announce(self.source.tick())

    def _answer_keys(self) -> list[Events]:
        """Run the next tick early if a key is waiting for it. The clock makes up for that later."""
        is_waiting = any(person.timeline.pending for person in self.source.people.values())
        if is_waiting and self.source.takes_keys and not self.is_paused and self._clock.borrow():
            return [self.step()]
        return []

    def _announce(self, events: Events) -> Events:
        if showing := self.showing:
            self._run_scene(showing, lambda: showing.scene.hear(events, showing.seconds()))
        self.on_tick(events)
        return events

    # Keys and questions

    def press(self, seat: int, key: object, action: str) -> None:
        """Press a key for this seat. `key` is any object that is the same for the release."""
        if person := self.source.people.get(seat):
            person.press(key, action, early=not self.source.takes_keys)
            self._answer_keys()

    def click(self, seat: int, pointer: Pointer) -> None:
        """Give this seat's board a press or a release of a mouse button."""
        if (person := self.source.people.get(seat)) and (
            self.source.takes_keys or not pointer.down
        ):
            person.timeline.push(pointer)
            self._answer_keys()

    def release(self, key: object) -> None:
        for person in self.source.people.values():
            person.release(key)

    def release_all(self) -> None:
        """Release every key. Use this when the real releases may go to another screen or window."""
        for person in self.source.people.values():
            person.release_all()

    def questions(self) -> dict[int, tuple[Ask, str]]:
        """Return what mods are asking the people at this computer, and which mod asks, by seat."""
        if self.source.runner.round.stage != "playing":
            return {}
        people = self.source.people
        return {seat: asked for seat in people if (asked := people[seat].timeline.sim.asking)}

    def answer(self, seat: int, index: int) -> None:
        self.source.people[seat].timeline.choose(index)
        self._answer_keys()

    # The scene

    def update_scene(self) -> None:
        """Bring the effects and figures up to date. Do this before each frame is painted."""
        if showing := self.showing:
            self._run_scene(showing, lambda: showing.scene.advance(showing.seconds()))

    def note_jump(self) -> None:
        """Remove the running effects, because the boards have moved in time, as in an undo."""
        if self.showing:
            self.showing.scene.reset()

    def _run_scene(self, showing: Showing, run: Callable[[], tuple[Sound, ...]]) -> None:
        def run_and_play() -> None:
            for sound in run():
                showing.play_sound(sound)

        self.attempt(showing.scene.seats[0], run_and_play)

    # Mods' failures

    def attempt(self, seat: int, job: Callable[[], object]) -> None:
        """Run a job that shows this seat's board.

        Showing must not change the game. So if a mod makes the job fail, the failure is only noted
        here. The next `advance` asks the source to deal with it.
        """
        try:
            job()
        except Exception as error:
            # A mod in the scene is the first suspect, since the game loses nothing without it.
            if self.showing and self.showing.scene.mods.running and not isinstance(error, ModError):
                self.showing.scene.mods.switch_off(error)
            elif self.source.runner.timelines[seat].sim.mods:
                self._failure = self._failure or Failure(seat, error, job)
            else:
                raise

    def forget_failure(self) -> None:
        """Forget the noted failure, because the mods have been loaded again.

        If the mod has not been fixed, it will fail again.
        """
        self._failure = None

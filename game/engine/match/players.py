"""Whoever fills a seat: a person at the keys, a bot, or a recording."""

from dataclasses import replace
from typing import Protocol

from game.components.inputs import Edge, Input
from game.config.settings import BoardSettings
from game.engine.board.recording import Recording
from game.engine.board.timeline import Timeline
from game.engine.bot.brain import Bot
from game.engine.bot.levels import Level
from game.engine.bot.pilot import Pilot
from game.engine.headless.mod_bot import ModBot
from game.engine.player_names import PERSON
from game.rules.handling import Handling


class Player(Protocol):
    name: str
    """PERSON, or the bot as the command line names it."""
    timeline: Timeline

    def begin(self, settings: BoardSettings, seed: int, *, rewinds: bool) -> None:
        """Take a new board, for a new round. Raises ModError."""

    def step(self) -> list[object]:
        """Play one tick, and return the board's events. Raises ModError or Forfeit."""

    def receive(self, item: Input) -> None:
        """Accept an input that the match sends to this board, such as garbage."""

    def end_round(self) -> list[object]:
        """Let the board hear what was sent as the round ended, and return its events."""

    def close(self) -> None: ...


class KeyPlayer:
    """A person at the keys. A key is any object that is the same for a press and its release."""

    name = PERSON

    def __init__(self, resumed: Timeline | None = None) -> None:
        """A `resumed` board is played in place of the first new one."""
        self._resumed = resumed
        self._down: dict[object, str] = {}
        self._early: list[object] = []

    def begin(self, settings: BoardSettings, seed: int, *, rewinds: bool) -> None:
        self.timeline = self._resumed or Timeline(settings, seed, rewinds=rewinds)
        self._resumed = None
        self.release_all()

    def press(self, key: object, action: str, *, early: bool = False) -> None:
        """Press a key.

        If it is `early`, as in a countdown, it counts only if it is a direction and stays down.
        """
        if early:
            self._early.append(key)
        else:
            if action in self._down.values():  # A second key for a held action taps it again.
                self.timeline.push(Edge(action, False))
            self.timeline.push(Edge(action, True))
        self._down[key] = action

    def release(self, key: object) -> None:
        action = self._down.pop(key, None)
        if action and action not in self._down.values():
            self.timeline.push(Edge(action, False))

    def release_all(self) -> None:
        self._down.clear()
        self.timeline.release_all()

    def step(self) -> list[object]:
        while self._early:
            if (action := self._down.get(self._early.pop(0))) in ("left", "right", "soft_drop"):
                self.timeline.push(Edge(action, True))
        return self.timeline.step()

    def receive(self, item: Input) -> None:
        self.timeline.push(item)

    def end_round(self) -> list[object]:
        return self.timeline.play_last_messages()

    def close(self) -> None:
        """Do nothing, since this player has nothing to free."""


class BotPlayer:
    def __init__(
        self, name: str, bot: Bot, pace: Level, handling: Handling, *, waits: bool
    ) -> None:
        """If `waits` is True, each tick waits for the bot. Otherwise the game goes on meanwhile."""
        self.name = name
        self.bot = bot
        self._pace = pace
        self._handling = handling
        self._waits = waits

    def begin(self, settings: BoardSettings, seed: int, *, rewinds: bool) -> None:
        self.timeline = Timeline(replace(settings, handling=self._handling), seed, rewinds=rewinds)
        if isinstance(self.bot, ModBot):
            self.bot.timeline = self.timeline
        self.steering = Pilot(self.timeline, self.bot, self._pace, waits=self._waits)

    def step(self) -> list[object]:
        self.steering.press_keys()
        return self.timeline.step()

    def receive(self, item: Input) -> None:
        self.timeline.push(item)

    def end_round(self) -> list[object]:
        return self.timeline.play_last_messages()

    def close(self) -> None:
        self.bot.close()


class RecordedPlayer:
    name = "recording"

    def __init__(self, recording: Recording) -> None:
        self._recording = recording

    def begin(self, settings: BoardSettings, seed: int, *, rewinds: bool) -> None:
        self.timeline = Timeline.of(self._recording)

    def step(self) -> list[object]:
        return self.timeline.replay() if self.timeline.sim.now < self._recording.ticks else []

    def receive(self, item: Input) -> None:
        """Ignore the input, because the recording already has it."""

    def end_round(self) -> list[object]:
        return []

    def close(self) -> None:
        """Do nothing, since this player has nothing to free."""

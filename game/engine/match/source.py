"""Where a running match's ticks come from: this computer, a server or a replay."""

from collections.abc import Callable, Mapping

from game.engine.match.players import KeyPlayer
from game.engine.match.runner import Events, Runner
from game.modding.errors import blame


class Source:
    """The plainest source, which only ticks its runner. LiveMatch and Playback are others."""

    shows_standings = False
    """Whether the countdown, the verdict and the rounds won are to be shown."""
    shows_verdict = False
    """Whether the verdict is to be shown even without those."""

    def __init__(self, runner: Runner, people: Mapping[int, KeyPlayer] | None = None) -> None:
        self.runner = runner
        self.people = people or {}
        """The people who play at this computer, by seat."""

    def tick(self) -> Events:
        return self.runner.tick()

    @property
    def takes_keys(self) -> bool:
        """Whether a key that is pressed now would move a block."""
        return self.runner.round.stage == "playing"

    def news(self) -> list[Events]:
        """Return the events that came between ticks since the last call, such as from a server."""
        return []

    def ticks_behind(self, seconds: float) -> int:
        """Say how many more ticks are needed to keep up, now that this much time has passed."""
        return 0

    def recover(self, seat: int, error: Exception, retry: Callable[[], object]) -> None:
        """Recover from a mod's failure to show this seat's board, or raise ModError."""
        blame(error, self.runner.timelines[seat].sim.mods)

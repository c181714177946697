"""Some blocks have a golden cell, worth a bonus when it is cleared."""

# Play it:   quadfall play --mod $name
# Then edit this file and save it: the running game changes.
# Check it:  quadfall mod check $name

from dataclasses import dataclass, field

import esper

from game.api import (
    Award,
    Badge,
    Callout,
    Clear,
    Dealt,
    Hud,
    Mod,
    Phase,
    Position,
    Settled,
    Sound,
    Tick,
    Tint,
    each,
)


@dataclass(frozen=True)
class Settings:
    """Players change these under [mod.$name] in config.toml."""

    one_in: int = field(default=3, metadata={"min": 1})
    bonus: int = 500


@dataclass(frozen=True)
class Golden:
    """A component that marks a cell. It stays on that cell through turns, locks and clears."""


@dataclass
class Purse:
    """What must last goes in a component, never on `self`: that is what undo and replays keep."""

    coins: int = 0


class Gild(esper.Processor):
    def process(self, tick: Tick) -> None:
        for dealt in tick.events(Dealt):
            # tick.random, unlike the random module, gives the same numbers in a replay.
            if tick.random("$name").randrange(tick.one(Settings).one_in) == 0:
                for component in (Golden(), Tint("gold"), Badge("●")):
                    esper.add_component(dealt.entities[0], component)


class Collect(esper.Processor):
    """Looks at the rows that are about to clear, and adds to the Award before it is paid."""

    def process(self, tick: Tick) -> None:
        purse = tick.one(Purse)
        for _, _, _, at in each(Golden, Settled, Position):
            if at.y not in tick.one(Clear).rows:
                continue
            purse.coins += 1
            tick.one(Award).points += tick.one(Settings).bonus
            tick.emit(Callout("Gold!"))
            tick.emit(Sound("level"))
        tick.one(Hud).readouts["Gold"] = str(purse.coins)


def setup(mod: Mod) -> None:
    mod.settings(Settings)
    mod.state(Purse)
    mod.system(Gild, Phase.SPAWN)
    mod.system(Collect, Phase.MARK)

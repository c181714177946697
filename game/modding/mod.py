"""The `Mod` object that a mod's `setup` is given, and the record of what `setup` asked for."""

import dataclasses
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import esper

from game.base.language import unknown
from game.systems import BUILT_IN
from game.systems.phases import Phase

SYSTEM_NAMES = tuple(name for _, name, _ in BUILT_IN)
MODULE_PREFIX = "quadfall_mod_"


@dataclass(frozen=True)
class Action:
    keys: tuple[str, ...]
    pad: tuple[str, ...]
    title: str


@dataclass(eq=False, kw_only=True)
class Declared:
    """All that a `setup` has asked for."""

    systems: list[tuple[Phase, type[esper.Processor]]] = field(default_factory=list)
    replaced: dict[str, type[esper.Processor] | None] = field(default_factory=dict)
    state: list[type] = field(default_factory=list)
    saved: list[type] = field(default_factory=list)  # the `state` classes kept between games
    settings: type | None = None
    actions: dict[str, Action] = field(default_factory=dict)
    randomiser: Callable[..., Any] | None = None
    bots: dict[str, Callable[..., Any]] = field(default_factory=dict)


@dataclass(eq=False, kw_only=True)
class LoadedMod(Declared):
    """One version of one mod. It never changes."""

    name: str
    path: Path  # a Python file, a folder or a zip
    folder: Path  # where the paths of its pictures and sounds start
    files: tuple[Path, ...]
    digest: str
    contents: Mapping[str, bytes | Path]  # its files as they were when it was loaded
    module: ModuleType
    modules: Mapping[str, ModuleType]  # all of its own imported modules, by `plain_module_name`
    events: Mapping[str, type]  # the classes that it may send, by `name_of_class`

    @property
    def is_only_bots(self) -> bool:
        """Say whether the mod only offers bots. A replay does not need such a mod."""
        return bool(self.bots) and not (self.systems or self.replaced or self.randomiser)


def module_name_for(name: str, digest: str) -> str:
    """Return the module name for one version of a mod.

    Each version has its own modules, so that a replay can run an old version beside the new one.
    """
    return MODULE_PREFIX + re.sub(r"\W", "_", name) + f"@{digest}"


@cache
def plain_module_name(module: str) -> str:
    """Return a module's name without its version."""
    return re.sub(r"@\w+", "", module)


def name_of_class(kind: type) -> str:
    """Return the name under which replays store an event of this class."""
    if kind.__module__.startswith("game."):
        return kind.__name__
    module = plain_module_name(kind.__module__).removeprefix(MODULE_PREFIX)
    return f"{module}.{kind.__qualname__}"


class Mod:
    """Passed to a mod's `setup(mod)`. Each method raises TypeError or ValueError if misused."""

    def __init__(self) -> None:
        self._declared = Declared()

    def system(self, system: type[esper.Processor], phase: Phase) -> None:
        """Run a system in this phase, after the built-in ones. Pass the class, not an instance."""
        if not isinstance(phase, Phase):
            raise TypeError(f"{phase!r} is not a phase; use one such as Phase.LOCK")
        self._declared.systems.append((phase, _processor(system)))

    def replace(self, name: str, system: type[esper.Processor]) -> None:
        """Run a system in place of the built-in one of this name."""
        self._declared.replaced[_built_in(name)] = _processor(system)

    def remove(self, name: str) -> None:
        """Remove the built-in system of this name."""
        self._declared.replaced[_built_in(name)] = None

    def settings(self, settings: type) -> None:
        """Fill this dataclass from `[mod.NAME]` and put it on the board: `tick.one(Settings)`."""
        if not (isinstance(settings, type) and dataclasses.is_dataclass(settings)):
            raise TypeError("settings must be a dataclass in which every field has a default")
        settings()
        self._declared.settings = settings

    def state(self, component: type) -> None:
        """Put `component()` on the board at the start, to remember things between ticks."""
        component()
        self._declared.state.append(component)

    def saved(self, component: type) -> None:
        """Do as `state` does, and keep the component between games.

        Its fields must be plain values.
        """
        self.state(component)
        self._declared.saved.append(component)

    def action(
        self,
        name: str,
        keys: str | Iterable[str] = (),
        pad: str | Iterable[str] = (),
        title: str = "",
    ) -> None:
        """Add an action that every player can bind. Its presses arrive as `Edge`s."""
        if not name.isidentifier() or name != name.lower():
            raise ValueError(f"{name!r} is not a lower-case name")
        self._declared.actions[name] = Action(_several(keys), _several(pad), str(title or ""))

    def randomiser(self, function: Callable[[Any, list[str]], str]) -> None:
        """Have `function(tick, names)` return the name of each next block."""
        self._declared.randomiser = _function(function)

    def bot(self, name: str, function: Callable[[Any], Any]) -> None:
        """Offer `--bot NAME`. For each block, `function(game)` returns one of its placements."""
        if not re.fullmatch(r"\w[\w-]{0,39}", name):
            raise ValueError(f"{name!r} is not a name of letters, digits, _ and -")
        self._declared.bots[name.lower()] = _function(function)


def declarations_of(setup: Callable[[Mod], object]) -> Declared:
    setup(mod := Mod())
    return mod._declared


def _several(names: str | Iterable[str] | None) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names or ())


def _function(function: Callable[..., Any]) -> Callable[..., Any]:
    if not callable(function):
        raise TypeError(f"{function!r} is not a function")
    return function


def _processor(system: object) -> type[esper.Processor]:
    if not (isinstance(system, type) and issubclass(system, esper.Processor)):
        raise TypeError(f"{system!r} is not a subclass of esper.Processor")
    system()
    return system


def _built_in(name: str) -> str:
    if name not in SYSTEM_NAMES:
        raise ValueError(unknown(name, SYSTEM_NAMES))
    return name

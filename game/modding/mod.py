"""What a mod's `setup` is handed, and what it has asked for afterwards."""

import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

import esper

from game.language import unknown
from game.systems import BUILT_IN
from game.systems.phases import Phase

SYSTEM_NAMES = (*(name for _, name, _ in BUILT_IN), "render")


@dataclass(frozen=True, eq=False)
class LoadedMod:
    """One version of one mod, and all that its `setup` declared."""

    name: str
    path: Path
    files: tuple[Path, ...]  # that one, or all those of its package
    digest: str
    entry_digest: str  # of `path` alone
    module: ModuleType
    package: str  # the name of the installed package that holds it, if one does
    systems: tuple[tuple[Phase, type[esper.Processor]], ...]
    replaced: Mapping[str, type[esper.Processor] | None]
    state: tuple[type, ...]
    settings: type | None
    actions: Mapping[str, tuple[str, ...]]


class Mod:
    """Passed to a mod's `setup(mod)`. Each method raises TypeError or ValueError if misused."""

    def __init__(self) -> None:
        self._systems: list[tuple[Phase, type[esper.Processor]]] = []
        self._replaced: dict[str, type[esper.Processor] | None] = {}
        self._state: list[type] = []
        self._settings: type | None = None
        self._actions: dict[str, tuple[str, ...]] = {}

    def system(self, system: type[esper.Processor], phase: Phase) -> None:
        """Run a system in this phase, after the built-in ones. Pass the class, not an instance."""
        if not isinstance(phase, Phase):
            raise TypeError(f"{phase!r} is not a phase; use one such as Phase.LOCK")
        self._systems.append((phase, _processor(system)))

    def replace(self, name: str, system: type[esper.Processor]) -> None:
        """Run a system in place of the built-in one of this name."""
        self._replaced[_built_in(name)] = _processor(system)

    def remove(self, name: str) -> None:
        """Do without the built-in system of this name."""
        self._replaced[_built_in(name)] = None

    def settings(self, settings: type) -> None:
        """Fill this dataclass from `[mod.NAME]` and put it on the board: `tick.one(Settings)`."""
        if not (isinstance(settings, type) and dataclasses.is_dataclass(settings)):
            raise TypeError("settings must be a dataclass in which every field has a default")
        settings()
        self._settings = settings

    def state(self, component: type) -> None:
        """Put `component()` on the board at the start, to remember things between ticks."""
        component()
        self._state.append(component)

    def action(self, name: str, keys: str | Iterable[str] = ()) -> None:
        """Add an action that players can bind under `[keys]`. Its presses arrive as `Edge`s."""
        if not name.isidentifier() or name != name.lower():
            raise ValueError(f"{name!r} is not a lower-case name")
        self._actions[name] = (keys,) if isinstance(keys, str) else tuple(keys)


def set_up(
    name: str,
    path: Path,
    files: tuple[Path, ...],
    digest: str,
    entry_digest: str,
    module: ModuleType,
    package: str,
) -> LoadedMod:
    """Call a module's `setup`."""
    module.setup(mod := Mod())
    systems, replaced, state = tuple(mod._systems), dict(mod._replaced), tuple(mod._state)
    declared = systems, replaced, state, mod._settings, dict(mod._actions)
    return LoadedMod(name, path, files, digest, entry_digest, module, package, *declared)


def _processor(system: object) -> type[esper.Processor]:
    if not (isinstance(system, type) and issubclass(system, esper.Processor)):
        raise TypeError(f"{system!r} is not a subclass of esper.Processor")
    system()
    return system


def _built_in(name: str) -> str:
    if name not in SYSTEM_NAMES:
        raise ValueError(unknown(name, SYSTEM_NAMES))
    return name

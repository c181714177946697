"""Reads a mod's state so that it can be compared, and finds any that is outside components."""

from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from game.base.language import later, tr
from game.components.board import Occupancy
from game.components.common import Shape
from game.components.effects import ModEffects
from game.config.problems import Problem
from game.ecs.schedule import Schedule
from game.ecs.world import World
from game.modding.guard import Checked, Guarded
from game.modding.mod import LoadedMod
from game.rules.fields import Table

_ON_SELF = later(
    "{name} keeps state on itself, which undo cannot restore. Move it into a component: "
    "mod.state(MyState), then tick.one(MyState)."
)
_IN_GLOBAL = later(
    "the global {name} changes during play, which undo cannot restore. Move it into a "
    "component: mod.state(MyState), then tick.one(MyState)."
)


class OutsideState:
    """What a mod's globals and classes hold before it is played."""

    def __init__(self, mod: LoadedMod, path: Path) -> None:
        self._mod = mod
        self._path = path
        self._before = _outside_state(mod)

    def mistakes(self, schedule: Schedule) -> list[Problem]:
        """Name what has changed since, and each system of the schedule with state on `self`."""
        problems = [
            Problem(tr(message, name=what), self._path)
            for (message, what), state in _outside_state(self._mod).items()
            if state != self._before.get((message, what))
        ]
        for slot in schedule.slots:
            if isinstance(slot.system, Guarded | Checked):
                system = slot.system.system
                if _plain(vars(system)) != _plain(vars(type(system)())):
                    problems.append(Problem(tr(_ON_SELF, name=slot.name), self._path))
        return problems


def contents_of(world: World) -> list[tuple[int, list[str]]]:
    """Return every entity with its components, written out."""
    return [(entity, _contents(world.components_of(entity))) for entity in world.entities()]


def _contents(has: dict[type, Any]) -> list[str]:
    parts = has.items()
    return sorted(
        f"{kind.__name__}{_plain(part)}"
        for kind, part in parts
        if not issubclass(kind, Table | Shape | Occupancy | ModEffects)
    )


def _outside_state(mod: LoadedMod) -> dict[tuple[str, str], object]:
    """The mod's globals and class attributes, by the advice that goes with a change in each."""
    state = {}
    modules = mod.modules.values()
    own_names = {module.__name__ for module in modules}
    for name, value in [item for module in modules for item in vars(module).items()]:
        if isinstance(value, type) and value.__module__ in own_names:
            own = {k: v for k, v in vars(value).items() if not k.startswith("__")}
            state[_ON_SELF, name] = _plain(own)
        elif not name.startswith("__") and not isinstance(value, type | FunctionType | ModuleType):
            state[_IN_GLOBAL, name] = _plain(value)
    return state


def _plain(value: Any, depth: int = 0) -> Any:
    """Something comparable that changes if the value does, even where its repr shows nothing."""
    if depth > 6 or isinstance(value, type | FunctionType | ModuleType):
        return ""
    if isinstance(value, dict):
        return sorted((repr(key), repr(_plain(item, depth + 1))) for key, item in value.items())
    if isinstance(value, list | tuple):
        return [_plain(item, depth + 1) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(map(repr, value))
    return (
        _plain(vars(value), depth + 1)
        if getattr(value, "__dict__", None)
        else repr(value).split(" at 0x")[0]
    )

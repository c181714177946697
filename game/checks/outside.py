"""Finds where a mod's rules read the mouse, the keyboard or the clock, which no replay records."""

import dis
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

from game.base.language import tr
from game.config.problems import Problem
from game.modding.built_in import SYSTEMS
from game.modding.mod import LoadedMod
from game.modding.requirements import with_requirements
from game.toolkit.phases import Phase, world_of

_OUTSIDE = {"arcade", "pyglet", "time", "datetime"}
_TABLES = {"color", "csscolor", "math", "sleep", "perf_counter"}
"""These parts of them do not tell a mod anything that it could play by."""
_HANDLERS = ("on_mouse_", "on_key_", "push_handlers")


def outside_inputs(mod: LoadedMod) -> list[Problem]:
    """Read the code of all but its RENDER and scene systems, which may do as they like."""
    files = {str(file) for file in mod.files}
    placed = [(SYSTEMS[name][0], system) for name, system in mod.replaced.items()]
    placed += [(system.phase, system.kind) for system in mod.systems]
    systems = [s for phase, s in placed if phase is not Phase.RENDER and world_of(phase) != "scene"]
    text = tr(
        "it uses {name} outside Phase.RENDER, so a replay would differ. Take keys from "
        "mod.action, clicks from mod.pointer, and time from tick.now."
    )
    problems = []
    for function in _reachable([*systems, mod.randomiser], files):
        for name, line in _outside_names(function.__code__, function.__globals__):
            path = Path(function.__code__.co_filename)
            problems.append(Problem(text.format(name=name), path, line=line))
    for module in mod.modules.values():
        for name in _names_in(module, files):
            if name.startswith(_HANDLERS):
                problems.append(Problem(text.format(name=name), Path(str(module.__file__))))
    return problems


def unasked_pointer(mod: LoadedMod) -> list[Problem]:
    """Find a mod that waits for Pointer events, which would never come."""
    if any(each.has_pointer for each in with_requirements([mod])) or mod.is_only_scene:
        return []
    files = {str(file) for file in mod.files}
    text = tr("it reads Pointer, but its setup does not call mod.pointer()")
    return [
        Problem(text, Path(str(module.__file__)))
        for module in mod.modules.values()
        if "Pointer" in _names_in(module, files)
    ]


def _reachable(roots: list[object], files: set[str]) -> list[FunctionType]:
    """Return the mod's own functions that these classes and functions hold or name."""
    functions: list[FunctionType] = []
    waiting = list(roots)
    seen = set()
    while waiting:
        item = waiting.pop()
        if id(item) in seen:
            continue
        seen.add(id(item))
        if isinstance(item, type):
            waiting += [member for kind in item.__mro__ for member in vars(kind).values()]
        elif isinstance(item, FunctionType) and item.__code__.co_filename in files:
            functions.append(item)
            names = {name for code in _codes_in(item.__code__) for name in code.co_names}
            named = [item.__globals__.get(name) for name in names]
            own_modules = [each for each in named if getattr(each, "__file__", None) in files]
            waiting += [*named, *(vars(m).get(name) for m in own_modules for name in names)]
    return functions


def _outside_names(code: CodeType, scope: dict[str, object]) -> Iterator[tuple[str, int | None]]:
    for inner in _codes_in(code):
        steps = list(dis.get_instructions(inner))
        for step, following in pairwise(steps):
            if step.opname == "IMPORT_NAME":
                origin = step.argval
            elif step.opname == "LOAD_GLOBAL":
                origin = _origin_of(scope.get(step.argval))
            else:
                continue
            package, *parts = origin.split(".")
            if package in _OUTSIDE and _TABLES.isdisjoint([*parts, str(following.argval)]):
                yield package, step.positions.lineno if step.positions else None


def _origin_of(value: object) -> str:
    """Return the dotted name of the module that it is, or comes from. Plain data has none."""
    if isinstance(value, ModuleType):
        return value.__name__
    if isinstance(value, tuple):  # A colour or a vector.
        return ""
    return f"{getattr(value, '__module__', '')}.{getattr(value, '__name__', '')}"


def _names_in(module: ModuleType, files: set[str]) -> set[str]:
    functions = _reachable(list(vars(module).values()), files)
    codes = [code for function in functions for code in _codes_in(function.__code__)]
    return {name for code in codes for name in (code.co_name, *code.co_names)}


def _codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes_in(constant)

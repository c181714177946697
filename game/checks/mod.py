"""Plays a mod, looking for errors and for whatever would break undo and replays."""

import ast
import random
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import esper

from game.board.timeline import Timeline
from game.checks.mod_names import NAMED_IN, unknown_names
from game.components.board import Occupancy
from game.components.cell import Tint
from game.components.common import Colour, Shape
from game.components.effects import ModEffects
from game.components.inputs import Edge, Paint
from game.config.problems import Problem
from game.config.resolving import resolve_strictly
from game.config.settings import Request
from game.ecs.streams import Stream
from game.ecs.tick import Tick
from game.ecs.world import components_of, each, queries_reversed
from game.language import later, tr
from game.modding.errors import ModError
from game.modding.guarding import Guarded
from game.modding.loading import load_mod
from game.modding.mod import LoadedMod
from game.rules.fields import Table
from game.rules.ruleset import Rules
from game.systems.phases import Phase

TICKS = 2400
RULESETS = ("guideline", "win32")

_ON_SELF = later(
    "{name} keeps state on itself, which undo cannot restore. Move it into a component: "
    "mod.state(MyState), then tick.one(MyState)."
)
_IN_GLOBAL = later(
    "the global {name} changes during play, which undo cannot restore. Move it into a "
    "component: mod.state(MyState), then tick.one(MyState)."
)
_RANDOM = later(
    'it uses the {name} module, so a replay would differ. Use tick.random("name") for chance '
    "and tick.now for time."
)
_ORDER = later(
    "it relies on the order of esper's queries, which changes after undo. Use each(...), which "
    "goes in entity order."
)
_DRAWING_CHANGES = later(
    "a RENDER system changes the game, which no replay could repeat. Move that into another phase."
)
_UNREPEATABLE = later(
    "it plays differently after a snapshot is restored. Keep all state in components, and take "
    "chance and time from the tick."
)


def check_mod(name: str, path: Path) -> list[Problem]:
    """Each problem says how to fix it. A mod that `draws` needs somewhere to do that."""
    found: list[Problem] = []
    try:
        for ruleset in RULESETS:
            found = found or _check_on(name, path, ruleset)
    except ModError as error:
        found.append(Problem(error.reason, error.path, line=error.line))
    return list(dict.fromkeys(found))


def draws(mod: LoadedMod) -> bool:
    return any(phase is Phase.RENDER for phase, _ in mod.systems) or bool(
        mod.replaced.get("render")
    )


def _check_on(name: str, path: Path, ruleset: str) -> list[Problem]:
    def start() -> tuple[LoadedMod, Timeline]:
        mod = load_mod(name, path, fresh=True)
        before.update(_outside_state(mod))
        return mod, Timeline(resolve_strictly(Request(ruleset, "zen", (path,))).board, seed=1)

    before: dict[tuple[str, str], object] = {}
    dice = random.getstate()
    mod, timeline = start()
    problems = [problem for file in mod.files for problem in _imports(file)]
    seen: set[object] = set()
    expected = _play(mod, timeline, seen=seen)
    problems += unknown_names(mod.files, path, seen)
    if random.getstate() != dice and not problems:
        problems.append(Problem(tr(_RANDOM, name="random"), path))
    for (message, what), state in _outside_state(mod).items():
        if state != before.get((message, what)):
            problems.append(Problem(tr(message, name=what), path))
    for slot in timeline.sim.schedule.slots:
        if isinstance(slot.system, Guarded):
            system = slot.system.system
            if _plain(vars(system)) != _plain(vars(type(system)())):
                problems.append(Problem(tr(_ON_SELF, name=slot.name), path))

    if problems:
        return problems

    if _play(*start()) != expected:
        return [Problem(tr(_UNREPEATABLE), path)]
    with queries_reversed():
        if _play(*start()) != expected:
            return [Problem(tr(_ORDER), path)]
    if _play(*start(), rewinding=True) != expected:
        return [Problem(tr(_UNREPEATABLE), path)]
    if draws(mod):
        mod, timeline = start()
        timeline.sim.draw_with(_DrawsNothing())
        if _play(mod, timeline, drawing=True) != expected:
            return [Problem(tr(_DRAWING_CHANGES), path)]
    return []


class _DrawsNothing(esper.Processor):
    """Stands for the window's own render system, which a mod may replace."""

    def process(self, tick: Tick) -> None:
        pass


def _imports(path: Path) -> list[Problem]:
    problems = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = (
                [node.module] if isinstance(node, ast.ImportFrom) else [a.name for a in node.names]
            )
            for name in {"random", "secrets"}.intersection(names):
                problems.append(Problem(tr(_RANDOM, name=name), path, line=node.lineno))
    return problems


def _outside_state(mod: LoadedMod) -> dict[tuple[str, str], object]:
    """The mod's globals and class attributes, by the advice that goes with a change in each."""
    state = {}
    for name, value in vars(mod.module).items():
        if isinstance(value, type) and value.__module__ == mod.module.__name__:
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


def _play(
    mod: LoadedMod,
    timeline: Timeline,
    *,
    rewinding: bool = False,
    drawing: bool = False,
    seen: set[object] | None = None,
) -> list[object]:
    """What the world holds each second, in a game of random keys in which rows get cleared.

    The sounds and colours that come up are added to `seen`.
    """
    rules, dice = timeline.sim.one(Rules), Stream.named(0, "audit")
    actions = [*rules.actions, *mod.actions]
    sim, contents = timeline.sim, []

    def stretch(seed: int) -> None:
        keys = Stream(seed)
        for _ in range(60):
            if keys.randrange(5) == 0:
                action = keys.choice(actions)
                timeline.pending += [Edge(action, True), Edge(action, False)]
            events = timeline.step()
            if seen is not None:
                seen.update(event for event in events if type(event) in NAMED_IN)
            if drawing and sim.now % 10 == 1:
                sim.schedule.run(Tick(sim.now), sim.schedule.phases(Phase.RENDER))
        if keys.randrange(2):
            rows = timeline.sim.one(Occupancy).rows[: keys.randint(1, 4)]
            gaps = [
                (x, y, "X")
                for y, row in enumerate(rows)
                for x in range(rules.width)
                if x not in row
            ]
            timeline.push(Paint(tuple(gaps)))

    for _ in range(TICKS // 60):
        seed = dice.randrange(2**32)
        if rewinding:
            snapshot = timeline.snapshot()
            stretch(seed)
            timeline.restore(snapshot)
        stretch(seed)
        timeline.sim.world.enter()
        contents.append([(entity, _contents(entity)) for entity in sorted(esper.get_entities())])
        if seen is not None:
            seen.update(part for _, part in each(Colour) + each(Tint))
    return list(contents)


def _contents(entity: int) -> list[str]:
    parts = components_of(entity).items()
    return sorted(
        f"{kind.__name__}{_plain(part)}"
        for kind, part in parts
        if not issubclass(kind, Table | Shape | Occupancy | ModEffects)
    )

"""Plays a mod, looking for errors and for whatever would break undo and replays."""

import ast
import random
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from game.base.language import later, tr
from game.checks.files import Findings, check_pack
from game.checks.mod_names import Name, names_in, unknown_names
from game.checks.outside import outside_inputs
from game.components.board import Occupancy
from game.components.common import Shape
from game.components.effects import ModEffects
from game.components.events import Sending
from game.components.inputs import Edge, Paint
from game.config.library import Library, files_of_pack
from game.config.problems import Problem
from game.config.resolver import resolve_strictly
from game.config.settings import Request
from game.ecs.streams import Stream
from game.ecs.world import queries_reversed
from game.engine.board.timeline import Timeline
from game.engine.headless.mod_bot import decide
from game.modding.errors import ModError
from game.modding.guard import Guarded
from game.modding.loader import load_mod
from game.modding.mod import LoadedMod
from game.modding.packs import is_module
from game.modding.source_reader import syntax_tree
from game.rules.fields import Table
from game.rules.goal import Goal
from game.rules.ruleset import Rules
from game.rules.timing import TICKS_PER_SECOND
from game.systems.phases import Phase

TICKS = 2400
MAX_MODES = 3
PLAYS = 6  # of each game, at most, counting the one that is rewound twice
MAX_SECONDS = 20.0  # for all the plays together, unless a single tick takes longer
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
_TOO_SLOW = later("a tick takes {ms} ms, and a game has only 16 for each. Make it quicker.")
_UNREPEATABLE = later(
    "it plays differently after a snapshot is restored. Keep all state in components, and take "
    "chance and time from the tick."
)


def check_mod(name: str, path: Path, show_progress: Callable[[float], None]) -> Findings:
    """Each mistake says how to fix it. A mod that `draws` needs somewhere to do that."""
    library = Library()
    library.mods_given[name] = path
    found = Findings()
    try:
        mod = load_mod(name, path)
        found = check_pack(library, name)
        found.mistakes += outside_inputs(mod)
        requests = _games_for(library, name, path, found)
        budget = _Budget(len(requests) * PLAYS, show_progress)
        for request in requests:
            found.mistakes = found.mistakes or _check_on(library, name, request, budget)
        if budget.ticks < TICKS:
            text = tr("more than {seconds} seconds of play, since the mod is slow")
            found.unchecked.append(text.format(seconds=round(budget.ticks / TICKS_PER_SECOND, 1)))
    except ModError as error:
        found.mistakes = [Problem(error.reason, error.path, line=error.line)]
    found.unchecked.append(tr("what it reads from files, or what random keys did not reach"))
    return found


class _Budget:
    """Shortens the games of a slow mod, so that the check ends in time."""

    def __init__(self, plays: int, show_progress: Callable[[float], None]) -> None:
        self.ticks = TICKS
        """How long each play is."""
        self.seconds_a_tick = 0.0
        self._plays = plays
        self._show_progress = show_progress
        self._ticks_played = 0

    def note_tick(self) -> None:
        self._ticks_played += 1
        self._show_progress(min(1, self._ticks_played / (self._plays * self.ticks)))

    def is_spent(self, ticks: int, seconds: float) -> bool:
        """Say whether a game's first play has to stop here. The others are then as short."""
        self.seconds_a_tick = seconds / ticks
        if seconds > MAX_SECONDS / self._plays:
            self.ticks = ticks
        return ticks >= self.ticks


def _games_for(library: Library, name: str, path: Path, found: Findings) -> list[Request]:
    """Return a pack's own modes, or else games on two very different rulesets."""
    folder = library.packs([]).get(name)
    modes = list(files_of_pack(folder, "modes").values()) if folder else []
    if rest := [mode.stem for mode in modes[MAX_MODES:]]:
        found.unchecked.append(tr("play in the modes {names}", names=", ".join(rest)))
    if modes:
        return [Request(mode=str(mode), mods=(path,)) for mode in modes[:MAX_MODES]]
    return [Request(ruleset, "zen", (path,)) for ruleset in RULESETS]


def draws(mod: LoadedMod) -> bool:
    return any(phase is Phase.RENDER for phase, _ in mod.systems) or bool(
        mod.replaced.get("render")
    )


def _check_on(library: Library, name: str, request: Request, budget: _Budget) -> list[Problem]:
    path = Path(request.mods[0])

    def start() -> tuple[LoadedMod, Timeline]:
        mod = load_mod(name, path, fresh=True)
        before.update(_outside_state(mod))
        board = resolve_strictly(request, library).board
        goal = Goal(cannot_lose=True, field=board.goal.field, garbage_rows=board.goal.garbage_rows)
        return mod, Timeline(replace(board, goal=goal), seed=1)

    before: dict[tuple[str, str], object] = {}
    dice = random.getstate()
    mod, timeline = start()
    problems = [problem for file in mod.files if is_module(file) for problem in _imports(file)]
    seen: set[Name] = set()
    expected = _play(mod, timeline, budget, seen=seen)
    if budget.seconds_a_tick > 1 / TICKS_PER_SECOND:
        problems.append(Problem(tr(_TOO_SLOW, ms=round(budget.seconds_a_tick * 1000)), path))
    problems += unknown_names(library, mod, seen)
    timeline.sim.memory()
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

    for bot in mod.bots:
        decide(bot, start()[1].snapshot())
    if _play(*start(), budget) != expected:
        return [Problem(tr(_UNREPEATABLE), path)]
    with queries_reversed():
        if _play(*start(), budget) != expected:
            return [Problem(tr(_ORDER), path)]
    if _play(*start(), budget, rewinding=True) != expected:
        return [Problem(tr(_UNREPEATABLE), path)]
    if draws(mod):
        mod, timeline = start()
        if _play(mod, timeline, budget, drawing=True) != expected:
            return [Problem(tr(_DRAWING_CHANGES), path)]
    return []


def _imports(path: Path) -> list[Problem]:
    problems = []
    for node in ast.walk(syntax_tree(path)):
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


def _play(
    mod: LoadedMod,
    timeline: Timeline,
    budget: _Budget,
    *,
    rewinding: bool = False,
    drawing: bool = False,
    seen: set[Name] | None = None,
) -> list[object]:
    """What the world holds each second, in a game of random keys in which rows get cleared.

    What it sends comes back to it. The names of the sounds, pictures and colours join `seen`.
    The play that is given `seen` is a game's first, and is timed.
    """
    rules = timeline.sim.one(Rules)
    dice = Stream.named(0, "audit")
    actions = [*rules.actions, *mod.actions]
    sim = timeline.sim
    contents = []
    started = time.perf_counter()

    def stretch(seed: int) -> None:
        keys = Stream(seed)
        for _ in range(min(TICKS_PER_SECOND, budget.ticks - sim.now)):
            if keys.randrange(5) == 0:
                action = keys.choice(actions)
                timeline.pending += [Edge(action, True), Edge(action, False)]
            cards = asked[0].cards if (asked := sim.asking) else ()
            if cards:
                timeline.choose(keys.randrange(len(cards)))
            events = timeline.step()
            timeline.pending += [event.message for event in events if type(event) is Sending]
            budget.note_tick()
            if seen is not None:
                seen.update(names_in([*events, *cards]))
                if budget.is_spent(sim.now, time.perf_counter() - started):
                    break
            if drawing and sim.now % 10 == 1:
                for slot in sim.schedule.phases(Phase.RENDER):
                    sim.render(slot)
        if keys.randrange(2):
            rows = timeline.sim.one(Occupancy).rows[: keys.randint(1, 4)]
            gaps = [
                (x, y, "X")
                for y, row in enumerate(rows)
                for x in range(rules.width)
                if x not in row
            ]
            timeline.push(Paint(tuple(gaps)))

    while sim.now < budget.ticks and not sim.over:
        seed = dice.randrange(2**32)
        if rewinding:
            snapshot = timeline.snapshot()
            stretch(seed)
            timeline.restore(snapshot)
        stretch(seed)
        world = timeline.sim.world
        parts = {entity: world.components_of(entity) for entity in world.entities()}
        contents.append([(entity, _contents(has)) for entity, has in parts.items()])
        if seen is not None:
            for has in parts.values():
                seen.update(names_in(has.values()))
    return list(contents)


def _contents(has: dict[type, Any]) -> list[str]:
    parts = has.items()
    return sorted(
        f"{kind.__name__}{_plain(part)}"
        for kind, part in parts
        if not issubclass(kind, Table | Shape | Occupancy | ModEffects)
    )

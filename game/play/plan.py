"""Resolves a choice of ruleset, mode and mods, with the user's files, into what a game runs on."""

from dataclasses import dataclass, field
from pathlib import Path

from game.config.documents import Mode, Ruleset, narrowed
from game.config.keys import key_name
from game.config.library import Library
from game.config.problems import BadInput, Problem
from game.config.reading import Data
from game.config.schema import Config
from game.config.validating import Layer
from game.language import tr, unknown
from game.modding.errors import ModError
from game.modding.finding import find_mod
from game.modding.loading import load_mod
from game.modding.mod import LoadedMod
from game.modding.settings import settings_from, settings_model
from game.play.simulation import Setup
from game.rules.fields import Mistake
from game.rules.goal import Goal
from game.rules.handling import Handling
from game.rules.ruleset import Rules


@dataclass(frozen=True)
class Choice:
    """What the player picked, or the command line or a program asked for."""

    ruleset: str = "guideline"
    mode: str | None = None
    mods: tuple[str | Path, ...] = ()
    rules: Data = field(default_factory=dict)
    handling: Data = field(default_factory=dict)
    board: tuple[str, ...] = ()
    queue: tuple[str, ...] = ()


@dataclass(frozen=True)
class Plan:
    ruleset_id: str
    mode_id: str
    ruleset: Ruleset
    mode: Mode
    setup: Setup
    layers: list[Layer]  # that made the ruleset, first to last
    mode_layers: list[Layer]
    files: list[Path]  # that it depends on
    mod_errors: list[ModError]


def make_plan(library: Library, config: Config, choice: Choice) -> Plan:
    """Later wins: defaults, ruleset, mode, [rules], [ruleset.NAME], the choice itself.

    Lesser mistakes are left in `library.problems`. Raises BadInput.
    """
    ruleset_id = library.find("rulesets", choice.ruleset).stem.lower()
    ruleset, layers = library.load(Ruleset, "rulesets", choice.ruleset)
    tweaks = [
        Layer(config.rules, library.config_file, "rules."),
        Layer(config.ruleset.get(ruleset_id, {}), library.config_file, f"ruleset.{ruleset_id}."),
        Layer(choice.rules, None, "rules."),
    ]
    mode_name = choice.mode or _own_mode(library, [*layers, *tweaks])
    mode_file = library.find("modes", mode_name)
    mode, mode_layers = library.load(Mode, "modes", mode_name)
    for layer in [Layer(mode.value.rules, mode_file, "rules."), *tweaks]:
        if layer.data:
            ruleset = library.apply(Ruleset, ruleset.data, layer)
            layers.append(Layer(ruleset.accepted, layer.file, layer.prefix))
    if choice.board:
        mode = library.apply(Mode, mode.data, Layer({"field": choice.board}))

    rules, goal = narrowed(ruleset.value, Rules), narrowed(mode.value, Goal)
    try:
        goal.check(rules)
    except Mistake as reason:
        text = tr("{mode} cannot be played on {ruleset}: {reason}")
        raise BadInput(
            text.format(mode=mode_file.stem, ruleset=ruleset_id, reason=reason)
        ) from None

    own = library.apply(
        Handling, config.handling.model_dump(), Layer(choice.handling, None, "handling.")
    )
    handling = own.value.model_copy(update=ruleset.value.handling.model_dump(exclude_unset=True))

    wanted = [(name, mode_file, "mods") for name in mode.value.mods]
    wanted_too = [(name, library.config_file, "mods.enabled") for name in config.mods.enabled]
    paths = _find_mods(library, [*wanted, *wanted_too, *((m, None, "mod") for m in choice.mods)])
    mods, settings, errors = [], [], []
    for name, path in sorted(paths.items()):
        tables = [
            Layer(mode.value.mod.get(name, {}), mode_file, f"mod.{name}."),
            Layer(config.mod.get(name, {}), library.config_file, f"mod.{name}."),
        ]
        try:
            mod = load_mod(name, path)
            settings += mod_settings(library, mod, tables)
            mods.append(mod)
        except ModError as error:
            errors.append(error)

    setup = Setup(rules, goal, handling, tuple(mods), tuple(settings), choice.queue)
    files = [layer.file for layer in layers + mode_layers if layer.file] + list(paths.values())
    mode_id = mode_file.stem.lower()
    return Plan(
        ruleset_id, mode_id, ruleset.value, mode.value, setup, layers, mode_layers, files, errors
    )


def strict_plan(choice: Choice) -> Plan:
    """A plan that owes nothing to config.toml. Any mistake raises BadInput or ModError."""
    library = Library()
    try:
        plan = make_plan(library, Config(), choice)
    except BadInput as error:
        raise BadInput(library.problems + error.problems) from None
    if library.problems:
        raise BadInput(library.problems)
    if plan.mod_errors:
        raise plan.mod_errors[0]
    return plan


def _own_mode(library: Library, layers: list[Layer]) -> str:
    modes = library.files("modes")
    for layer in reversed(layers):
        if isinstance(name := layer.data.get("mode"), str):
            if name.strip().lower() in modes:
                return name
            library.problems.append(
                Problem(unknown(name, modes), layer.file, f"{layer.prefix}mode")
            )
    return str(Ruleset.model_fields["mode"].default)


def _find_mods(
    library: Library, wanted: list[tuple[str | Path, Path | None, str]]
) -> dict[str, Path]:
    paths = {}
    for name, file, key in wanted:
        is_path = str(name).lower().endswith(".py")
        try:
            found, path = find_mod(
                file.parent / Path(name).expanduser() if file and is_path else name
            )
            paths[found] = path
        except (ValueError, OSError, RuntimeError) as error:
            library.problems.append(Problem(str(error), file, key))
    return paths


def mod_settings(library: Library, mod: LoadedMod, tables: list[Layer]) -> list[object]:
    """The mod's settings component, if it has one, with its keys checked. Raises ModError."""
    try:
        mod.actions = {name: tuple(map(key_name, keys)) for name, keys in mod.actions.items()}
        if mod.settings is None:
            unused = tr("this mod has no settings")
            library.problems += [Problem(unused, t.file, t.prefix[:-1]) for t in tables if t.data]
            return []
        data: Data = {}
        for layer in tables:
            result = library.apply(settings_model(mod.settings), data, layer)
            data = result.data
        return [settings_from(mod.settings, result.value)]
    except Exception as error:
        raise ModError(mod.name, mod.path, error) from error

"""Resolves a choice of ruleset, mode and mods, with the user's files, into what a game runs on."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from game.board.simulation import Setup
from game.config.documents import Mode, Ruleset, narrowed
from game.config.keys import Keys, key_name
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
from game.paths import typed_path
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
    mod_settings: Data = field(default_factory=dict)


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
    handling = handling_under(ruleset.value, own.value)

    paths = _find_mods(library, mode.value.mods, mode_file, "mods")
    paths |= _enabled_mods(library, config) | _find_mods(library, choice.mods, None, "mod")
    mods, settings, errors = [], [], []
    for name, path in sorted(paths.items()):
        tables = [
            Layer(mode.value.mod.get(name, {}), mode_file, f"mod.{name}."),
            Layer(config.mod.get(name, {}), library.config_file, f"mod.{name}."),
            Layer(choice.mod_settings.get(name, {}), None, f"mod_settings.{name}."),
        ]
        try:
            mod = load_mod(name, path)
            settings += _mod_settings(library, mod, tables)
            mods.append(mod)
        except ModError as error:
            errors.append(error)

    setup = Setup(rules, goal, handling, tuple(mods), tuple(settings), choice.queue)
    files = [layer.file for layer in layers + mode_layers if layer.file] + list(paths.values())
    mode_id = mode_file.stem.lower()
    return Plan(
        ruleset_id, mode_id, ruleset.value, mode.value, setup, layers, mode_layers, files, errors
    )


def handling_under(ruleset: Ruleset, own: Handling) -> Handling:
    """A player's handling, except for what the ruleset fixes."""
    return own.model_copy(update=ruleset.handling.model_dump(exclude_unset=True))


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
    library: Library, names: Sequence[str | Path], file: Path | None, key: str
) -> dict[str, Path]:
    """A path that is given in a file counts from that file."""
    paths = {}
    for name in names:
        is_path = str(name).lower().endswith(".py")
        try:
            found, path = find_mod(file.parent / typed_path(name) if file and is_path else name)
            paths[found] = path
        except ValueError as error:
            library.problems.append(Problem(str(error), file, key))
    return paths


def _enabled_mods(library: Library, config: Config) -> dict[str, Path]:
    """While a name in the list is misspelt, the mods that were running stay on."""
    known = len(library.problems)
    found = _find_mods(library, config.mods.enabled, library.config_file, "mods.enabled")
    if len(library.problems) > known:
        found = {name: path for name, path in library.last_mods.items() if path.is_file()} | found
    library.last_mods = found
    return found


def _mod_settings(library: Library, mod: LoadedMod, tables: list[Layer]) -> list[object]:
    """The mod's settings component, if it has one, with its keys checked. Raises ModError."""
    try:
        if taken := mod.actions.keys() & Keys.model_fields.keys():
            raise ValueError(f"the game has an action {min(taken)!r} of its own")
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

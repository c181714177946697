"""Everything that the user's files say about one game, resolved."""

import dataclasses
from dataclasses import dataclass

from game.config.bindings import Bindings, KeyTable, bind
from game.config.checking import check_names
from game.config.documents import Theme
from game.config.keys import Keys
from game.config.library import Library
from game.config.problems import BadInput, Problem
from game.config.reading import Data, flatten
from game.config.schema import Config
from game.config.validating import Layer
from game.language import speak, unknown
from game.modding.finding import actions_of, installed_mods
from game.play.plan import Choice, Plan, make_plan
from game.rules.ruleset import BLOCK_ACTIONS

ALWAYS = ("pause", "retry", "hint", "mute", "inspect", "step", "fullscreen")


@dataclass(frozen=True)
class InForce:
    config: Config
    choice: Choice
    plan: Plan
    theme: Theme
    theme_layers: list[Layer]
    keys: Bindings
    sides: Bindings  # of two players at one keyboard; their actions are "0:left" and "1:left"
    problems: list[Problem]

    def values(self) -> Data:
        """Every setting by its dotted key, to show or to compare."""
        resolved = {"rules", "ruleset", "colours", "mod", "handling", "keys", "format"}
        plan = self.plan
        owners = {mod.settings: mod.name for mod in plan.setup.mods}
        return flatten(
            {
                "rules": plan.ruleset.model_dump(exclude={"handling", "keys", "colours", "format"}),
                "mode": plan.mode.model_dump(exclude={"rules", "mod", "format"}),
                "handling": plan.setup.handling.model_dump(),
                "keys": self.config.keys.model_dump() | self.keys.keys,
                **self.config.model_dump(exclude=resolved),
                "theme": self.theme.model_dump(include={"cells", "grid", "glow"}),
                "colours": self.theme.colours,
                "mod": {owners[s.__class__]: _fields(s) for s in plan.setup.settings},
            }
        )


def _fields(settings: object) -> Data:
    assert dataclasses.is_dataclass(settings)
    return {field.name: getattr(settings, field.name) for field in dataclasses.fields(settings)}


def resolve(library: Library, choice: Choice | None = None) -> InForce:
    """Read the files afresh. No choice means the game that Play starts. Raises BadInput."""
    config = library.config().value
    if speak(config.display.language):  # Have any mistakes named in the new language.
        library.take_problems()
        config = library.config().value
    try:
        choice, plan = _plan(library, config, choice)
    except BadInput as error:
        raise BadInput(library.take_problems() + error.problems) from None
    by_path = [file.stem.lower() for file in plan.files if file.suffix.lower() == ".py"]
    check_names(library, config, lambda: [*installed_mods(), *by_path])
    theme, theme_layers = _theme(library, config, plan)
    keys, sides = _keys(library, config, plan), _sides(library, config, plan)
    problems = [*library.take_problems(), *keys.problems, *sides.problems]
    return InForce(config, choice, plan, theme, theme_layers, keys, sides, problems)


def _plan(library: Library, config: Config, choice: Choice | None) -> tuple[Choice, Plan]:
    if choice is None:
        start = config.start
        choice = Choice(start.ruleset, None if start.mode == "auto" else start.mode)
        try:
            return choice, make_plan(library, config, choice)
        except BadInput as error:
            library.problems += error.placed(library.config_file, "start")
            choice = Choice(mode="marathon")
    return choice, make_plan(library, config, choice)


def _theme(library: Library, config: Config, plan: Plan) -> tuple[Theme, list[Layer]]:
    """The most particular choice wins: for this ruleset, for all, then the ruleset's own."""
    chosen = [layer for layer in plan.layers if "theme" in layer.data]
    names = [(plan.ruleset.theme, chosen[-1].file, f"{chosen[-1].prefix}theme")] if chosen else []
    if config.display.theme != "auto":
        for_this_ruleset = bool(chosen) and chosen[-1].prefix.startswith("ruleset.")
        names.insert(for_this_ruleset, (config.display.theme, library.config_file, "display.theme"))
    for name, file, key in names:
        try:
            library.last_theme = library.load(Theme, "themes", name)
            break
        except BadInput as error:
            library.problems += error.placed(file, key)
            if library.last_theme:
                break
    else:
        library.last_theme = library.load(Theme, "themes", "midnight")
    theme, layers = library.last_theme[0].value, library.last_theme[1]

    used = {*theme.colours, *(block.colour for block in plan.ruleset.blocks.values())}
    for name in config.colours.keys() - used:
        library.problems.append(
            Problem(unknown(name, used), library.config_file, f"colours.{name}")
        )
    own = config.ruleset.get(plan.ruleset_id, {}).get("colours", {})
    particular = {name: colour for name, colour in plan.ruleset.colours.items() if name in own}
    colours = theme.colours | plan.ruleset.colours | config.colours | particular
    return theme.model_copy(update={"colours": colours}), layers


def _keys(library: Library, config: Config, plan: Plan) -> Bindings:
    added = {name: keys for mod in plan.setup.mods for name, keys in mod.actions.items()}
    yours = config.keys.model_dump(exclude_unset=True)
    tables = [
        KeyTable(added),
        KeyTable(Keys().model_dump()),
        KeyTable(yours, library.config_file, "keys."),
    ]
    given = tables[-1:]
    seen: set[str] = set()
    for layer in reversed(plan.layers):
        own = {
            a: keys
            for a, keys in plan.ruleset.keys.items()
            if a in layer.data.get("keys", ()) and a not in seen
        }
        seen |= own.keys()
        # A ruleset's own keys quietly win over the general ones; the user's are checked.
        tables.insert(
            3, KeyTable(own, layer.file if layer.prefix else None, f"{layer.prefix}keys.")
        )
        given.append(KeyTable(own, layer.file, f"{layer.prefix}keys."))

    known = {*Keys.model_fields, *added}
    if any(table.keys.keys() - known for table in given):
        known |= {action for path in installed_mods().values() for action in actions_of(path)}
    for table in given:
        for name in table.keys.keys() - known:
            library.problems.append(
                Problem(unknown(name, sorted(known)), table.file, table.prefix + name)
            )

    wanted: list[str] = [action for action in BLOCK_ACTIONS if action in plan.ruleset.actions]
    wanted += [*added, *("undo", "redo") * plan.mode.undo]
    wanted += ["target"] * (plan.mode.opponents == "royale")
    return bind(tables, [*wanted, *ALWAYS])


def _sides(library: Library, config: Config, plan: Plan) -> Bindings:
    if plan.mode.opponents != "versus":
        return Bindings()
    halves = config.opponents.left_keys, config.opponents.right_keys
    keys = {
        f"{player}:{action}": half[action]
        for player, half in enumerate(halves)
        for action in half
        if action in plan.ruleset.actions
    }
    return bind([KeyTable(keys, library.config_file, "opponents: ")], keys)

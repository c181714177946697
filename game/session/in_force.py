"""Everything that the user's files say about one game, resolved."""

import dataclasses
from dataclasses import dataclass, replace

from game.config.bindings import Bindings
from game.config.documents import Theme
from game.config.keymap import keys_for, sides_for
from game.config.library import Library
from game.config.names import check_names
from game.config.problems import BadInput, Problem
from game.config.reading import Data, flatten
from game.config.schema import Config
from game.config.theming import theme_for
from game.config.validating import Layer
from game.language import speak
from game.play.plan import Choice, Plan, handling_under, make_plan


@dataclass(frozen=True)
class InForce:
    config: Config
    choice: Choice
    plan: Plan
    theme: Theme
    theme_layers: list[Layer]
    keys: Bindings
    sides: Bindings  # of two players at one keyboard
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


def resolve(library: Library, choice: Choice | None = None, playing: Plan | None = None) -> InForce:
    """Read the files afresh. No choice means the game that Play starts.

    If the choice can no longer be played, the plan that is `playing` stays, and all else still
    applies. Without one, raises BadInput.
    """
    config = library.config().value
    if speak(config.display.language):  # Have any mistakes named in the new language.
        library.take_problems()
        config = library.config().value
    try:
        choice, plan = _plan(library, config, choice)
    except BadInput as error:
        if not (choice and playing):
            raise BadInput(library.take_problems() + error.problems) from None
        library.problems += error.problems
        handling = handling_under(playing.ruleset, config.handling)
        plan = replace(playing, setup=replace(playing.setup, handling=handling))
    running = [file.stem.lower() for file in plan.files if file.suffix.lower() == ".py"]
    check_names(library, config, running)
    theme, theme_layers = theme_for(library, config, plan)
    keys, sides = keys_for(library, config, plan), sides_for(library, config, plan)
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

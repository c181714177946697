"""Which setting wins: turns a Request and the user's files into the Settings of one game.

Later wins: defaults, the ruleset, the mode, [rules], [ruleset.NAME], and the request itself.
"""

from dataclasses import replace

from game.config.documents import Mode, Ruleset, narrowed
from game.config.keymap import keys_for, shared_keys_for
from game.config.library import Library
from game.config.mods import enabled_mods, find_mods, load_mods, replaced_twice
from game.config.names import check_names
from game.config.problems import BadInput, Problem
from game.config.schema import Config
from game.config.settings import BoardSettings, Request, Settings
from game.config.theming import theme_for
from game.config.validating import Layer
from game.language import speak, tr, unknown
from game.paths import id_of
from game.rules.fields import Mistake
from game.rules.goal import Goal
from game.rules.handling import Handling
from game.rules.ruleset import Rules


def resolve(
    library: Library, request: Request | None = None, previous: Settings | None = None
) -> Settings:
    """Read the files afresh. No request means the game that Play starts.

    What can no longer be used stays as it was in `previous`: a theme, the enabled mods, or the
    whole game if it is the same request. Otherwise, raises BadInput.
    """
    problems: list[Problem] = []
    config = library.config(problems).value
    if speak(config.display.language):  # Have any mistakes named in the new language.
        config = library.config(problems := []).value
    if request is None:
        start = config.start
        try:
            request = Request(start.ruleset, None if start.mode == "auto" else start.mode)
            settings = _game(library, config, request, previous, problems)
            return _for_window(library, settings, previous, problems)
        except BadInput as error:
            problems += error.placed(library.config_file, "start")
            request = Request(mode="marathon")
    try:
        settings = _game(library, config, request, previous, problems)
    except BadInput as error:
        problems += error.problems
        if not (previous and previous.request == request):
            raise BadInput(problems) from None
        board = replace(previous.board, handling=previous.ruleset.handling_for(config.handling))
        settings = replace(previous, config=config, board=board)
    return _for_window(library, settings, previous, problems)


def resolve_strictly(request: Request, library: Library | None = None) -> Settings:
    """Without config.toml, a theme or keys. Any mistake raises BadInput or ModError."""
    problems: list[Problem] = []
    try:
        settings = _game(library or Library(), Config(), request, None, problems)
    except BadInput as error:
        raise BadInput(problems + error.problems) from None
    if problems:
        raise BadInput(problems)
    if settings.mod_errors:
        raise settings.mod_errors[0]
    return settings


def _game(
    library: Library,
    config: Config,
    request: Request,
    previous: Settings | None,
    problems: list[Problem],
) -> Settings:
    """Lesser mistakes are added to `problems`. Raises BadInput."""
    ruleset_id = id_of(library.find("rulesets", request.ruleset).stem)
    ruleset, layers = library.load(Ruleset, "rulesets", request.ruleset, problems)
    tweaks = [
        Layer(config.rules, library.config_file, "rules."),
        Layer(config.ruleset.get(ruleset_id, {}), library.config_file, f"ruleset.{ruleset_id}."),
        Layer(request.rules, None, "rules."),
    ]
    mode_name = request.mode or _own_mode(library, [*layers, *tweaks], problems)
    mode_file = library.find("modes", mode_name)
    mode, mode_layers = library.load(Mode, "modes", mode_name, problems)
    for layer in [Layer(mode.value.rules, mode_file, "rules."), *tweaks]:
        if layer.data:
            ruleset = library.apply(Ruleset, ruleset.data, layer, problems)
            layers.append(Layer(ruleset.accepted, layer.file, layer.prefix))
    if request.board:
        mode = library.apply(Mode, mode.data, Layer({"field": request.board}), problems)

    rules, goal = narrowed(ruleset.value, Rules), narrowed(mode.value, Goal)
    try:
        goal.check(rules)
    except Mistake as reason:
        text = tr("{mode} cannot be played on {ruleset}: {reason}")
        raise BadInput(
            text.format(mode=mode_file.stem, ruleset=ruleset_id, reason=reason)
        ) from None
    asked = Layer(request.handling, None, "handling.")
    own = library.apply(Handling, config.handling.model_dump(), asked, problems).value

    enabled = enabled_mods(library, config, previous.enabled_mods if previous else {}, problems)
    mod_files = find_mods(mode.value.mods, mode_file, "mods", problems) | enabled
    mod_files |= find_mods(request.mods, None, "mod", problems)
    tables = [
        Layer(mode.value.mod, mode_file, "mod."),
        Layer(config.mod, library.config_file, "mod."),
        Layer(request.mod_settings, None, "mod_settings."),
    ]
    mods, mod_settings, mod_errors = load_mods(library, mod_files, tables, problems)
    return Settings(
        request=request,
        config=config,
        ruleset_id=ruleset_id,
        mode_id=id_of(mode_file.stem),
        ruleset=ruleset.value,
        mode=mode.value,
        board=BoardSettings(
            rules, goal, ruleset.value.handling_for(own), mods, mod_settings, request.queue
        ),
        layers=layers,
        mode_layers=mode_layers,
        mod_files=mod_files,
        enabled_mods=enabled,
        mod_errors=mod_errors,
    )


def _own_mode(library: Library, layers: list[Layer], problems: list[Problem]) -> str:
    modes = library.files("modes")
    for layer in reversed(layers):
        if isinstance(name := layer.data.get("mode"), str):
            if name.strip().lower() in modes:
                return name
            problems.append(Problem(unknown(name, modes), layer.file, f"{layer.prefix}mode"))
    return str(Ruleset.model_fields["mode"].default)


def _for_window(
    library: Library, settings: Settings, previous: Settings | None, problems: list[Problem]
) -> Settings:
    check_names(library, settings.config, settings.mod_files, problems)
    problems += replaced_twice(settings.board.mods)
    theme, theme_layers = theme_for(library, settings, previous, problems)
    keys, shared_keys = keys_for(library, settings, problems), shared_keys_for(library, settings)
    return replace(
        settings,
        theme=theme,
        theme_layers=theme_layers,
        keys=keys,
        shared_keys=shared_keys,
        problems=list(dict.fromkeys([*problems, *keys.problems, *shared_keys.problems])),
    )

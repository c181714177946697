"""Gathers the tables of keys that bear on one game."""

from game.config.bindings import Bindings, KeyTable, bind
from game.config.keys import WINDOW_ACTIONS, Keys
from game.config.library import Library
from game.config.mods import keys_of
from game.config.names import check_actions
from game.config.problems import Problem
from game.config.settings import Settings
from game.rules.ruleset import BLOCK_ACTIONS

SHARED_ACTIONS = {
    f"{table}.{action}": (seat, action)
    for seat, table in enumerate(("left_keys", "right_keys"))
    for action in BLOCK_ACTIONS
}
"""For two people at one keyboard: whose action each key of [opponents] is, and which."""


def keys_for(library: Library, settings: Settings, problems: list[Problem]) -> Bindings:
    """Later wins: the mods' suggestions, the usual keys, [keys], and the ruleset's own."""
    ruleset, mode = settings.ruleset, settings.mode
    mods = [KeyTable(keys_of(mod), mod.path, fallback=True) for mod in settings.board.mods]
    added = [action for table in mods for action in table.keys]
    chosen = settings.config.keys.model_dump(exclude_unset=True)
    yours = KeyTable(chosen, library.config_file, "keys.")
    check_actions(yours, added, problems)

    rulesets = []
    for layer in settings.layers:
        keys = {action: ruleset.keys[action] for action in layer.data.get("keys", ())}
        table = KeyTable(keys, layer.file, f"{layer.prefix}keys.")
        check_actions(table, added, problems)
        # A ruleset's own keys win over the general ones quietly; only the user's clashes count.
        rulesets.append(table if layer.prefix else KeyTable(keys))

    offered = {"undo": mode.undo, "redo": mode.undo, "target": mode.opponents == "royale"}
    wanted = [
        *(action for action in BLOCK_ACTIONS if action in ruleset.actions),
        *added,
        *(action for action in WINDOW_ACTIONS if offered.get(action, True)),
    ]
    return bind([*mods, KeyTable(Keys().model_dump()), yours, *rulesets], wanted)


def shared_keys_for(library: Library, settings: Settings) -> Bindings:
    """Its actions are those of SHARED_ACTIONS."""
    if settings.mode.opponents != "versus":
        return Bindings()
    keys = {
        f"{table}.{action}": names
        for table in ("left_keys", "right_keys")
        for action, names in getattr(settings.config.opponents, table).items()
        if action in settings.ruleset.actions
    }
    return bind([KeyTable(keys, library.config_file, "opponents.")], keys)

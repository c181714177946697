"""Gathers the tables of keys that bear on one game."""

from game.config.bindings import Bindings, KeyTable, bind
from game.config.keys import WINDOW_ACTIONS, Keys
from game.config.library import Library
from game.config.names import check_actions
from game.config.schema import Config
from game.play.plan import Plan
from game.rules.ruleset import BLOCK_ACTIONS


def keys_for(library: Library, config: Config, plan: Plan) -> Bindings:
    mods = [KeyTable(mod.actions, mod.path, fallback=True) for mod in plan.setup.mods]
    added = [action for table in mods for action in table.keys]
    yours = KeyTable(config.keys.model_dump(exclude_unset=True), library.config_file, "keys.")
    check_actions(library, yours, added)

    rulesets = []
    for layer in plan.layers:
        keys = {action: plan.ruleset.keys[action] for action in layer.data.get("keys", ())}
        table = KeyTable(keys, layer.file, f"{layer.prefix}keys.")
        check_actions(library, table, added)
        # A ruleset's own keys win over the general ones quietly; only the user's clashes count.
        rulesets.append(table if layer.prefix else KeyTable(keys))

    offered = {"undo": plan.mode.undo, "redo": plan.mode.undo}
    offered["target"] = plan.mode.opponents == "royale"
    wanted = [
        *(action for action in BLOCK_ACTIONS if action in plan.ruleset.actions),
        *added,
        *(command for command in WINDOW_ACTIONS if offered.get(command, True)),
    ]
    return bind([*mods, KeyTable(Keys().model_dump()), yours, *rulesets], wanted)


def sides_for(library: Library, config: Config, plan: Plan) -> Bindings:
    """For two players at one keyboard. Their actions are named "0:left" and "1:left"."""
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

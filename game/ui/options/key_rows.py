"""The rows on which keys and gamepad buttons are bound."""

from functools import partial

from game.base.language import tr
from game.config.controls.idle import why_idle
from game.config.descriptions import part_of, schema_of
from game.config.keymap import SIDES
from game.config.schema import Config
from game.config.toml_reader import KeyPath
from game.rules.ruleset import BLOCK_ACTIONS
from game.ui.app import App
from game.ui.labels import caps
from game.ui.options.key_prompt import Rebinding, action_name, bound_to
from game.ui.paint.rect import Rect
from game.ui.widgets.widgets import Button, Widget


def bindable(app: App, table: str) -> list[KeyPath]:
    """Return where each action is bound, for "keys", "pad", or the "sides" of a shared keyboard."""
    of_mods = list(app.settings.mod_actions)
    if table == "sides":
        return [("opponents", side, a) for side in SIDES for a in (*BLOCK_ACTIONS, *of_mods)]
    actions = part_of(schema_of(Config), [table])["properties"]
    return [(table, action) for action in (*actions, *of_mods)]


def key_row(app: App, keys: KeyPath, rivals: list[KeyPath], rect: Rect) -> list[Widget]:
    """Return a button that rebinds an action, and one that adds another key to it."""

    def rebind(*, add: bool) -> None:
        app.open(Rebinding(app, keys, rivals, add=add))

    name = ".".join(keys)
    label = action_name(app, keys[-1])
    is_shared = keys[0] == "opponents"
    if is_shared:
        label = f"{tr('Player {number}', number=SIDES.index(keys[1]) + 1)} · {label}"
    schema = part_of(schema_of(Config), keys[:2])
    idle_note = why_idle(f"keys.{keys[-1]}" if is_shared else name, app.settings)
    if idle_note:
        label = f"{label} ({tr('no effect')})"
    about = f"{idle_note} {tr(schema.get('description', ''))}".strip()
    bound = caps(bound_to(app, keys)) or "–"
    main = rect.inset(0, 0, 46, 0)
    add = partial(rebind, add=True)
    return [
        Button(name, main, label, partial(rebind, add=False), "value", bound, about=about),
        Button(f"{name}+", rect.right_end(40), "+", add, about=tr("Add another key.")),
    ]

"""Which player's action a key or a button stands for."""

from game.config.keymap import SHARED_ACTIONS
from game.config.settings import Settings
from game.rules.ruleset import BLOCK_ACTIONS
from game.ui.devices.press import Press


def action_of(press: Press, settings: Settings, pads: int, *, shared: bool) -> tuple[int, str]:
    """The seat and the action, which is "" if there is none. Two people play with `shared` keys."""
    if press.pad is not None:
        # With one gamepad between two people, it is the second player's.
        seat = min(press.pad + (pads == 1), 1) if shared else 0
        return seat, next((a for a, buttons in settings.config.pad if press.name in buttons), "")
    for name in press.names:
        if shared and name in settings.shared_keys.actions:
            return SHARED_ACTIONS[settings.shared_keys.actions[name]]
        action = settings.keys.actions.get(name)
        if action and not (shared and action in BLOCK_ACTIONS):
            return 0, action
    return 0, ""

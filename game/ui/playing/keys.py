"""Which player's action a key or a button stands for."""

from game.config.keymap import seat_and_action
from game.config.keys import WINDOW_ACTIONS
from game.config.settings import Settings
from game.ui.devices.press import Press


def action_of(press: Press, settings: Settings, pads: int, *, shared: bool) -> tuple[int, str]:
    """Return the seat and the action that a press stands for. The action is "" if there is none.

    `shared` is true when two people play at this computer.
    """
    if press.pad is not None:
        # With one gamepad between two people, it is the second player's.
        seat = 1 if shared and (pads == 1 or press.pad > 0) else 0
        return seat, settings.pad.actions.get(press.name, "")
    for name in press.names:
        if shared and name in settings.shared_keys.actions:
            return seat_and_action(settings.shared_keys.actions[name])
        action = settings.keys.actions.get(name)
        if action and (action in WINDOW_ACTIONS or not shared):
            return 0, action
    return 0, ""

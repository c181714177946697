"""Binds an action to the next key or button that is pressed."""

from typing import get_args

from game.base.language import tr
from game.config.bindings import sides
from game.config.keys import PadButton
from game.config.toml_reader import KeyPath
from game.ui.app import App
from game.ui.devices.press import Press
from game.ui.dialog import Dialog
from game.ui.labels import caps
from game.ui.paint.text_styles import DETAIL, PROMPT
from game.ui.widgets.layout import Column, Part, Text
from game.wording.words import name_of


def _home(app: App, setting: KeyPath) -> KeyPath:
    """Return the path in config.toml at which a new binding for `setting` is saved.

    If the current ruleset has its own keys for the action, the binding is saved for that ruleset
    only.
    """
    own = setting[0] == "keys" and setting[1] in app.settings.ruleset.keys
    return ("ruleset", app.settings.ruleset_id, *setting) if own else setting


def bound_to(app: App, setting: KeyPath) -> tuple[str, ...]:
    table = setting[0]
    action = setting[-1]
    settings = app.settings
    if table == "opponents":
        written = getattr(app.config.opponents, setting[1]).get(action, ())
        return tuple(written or settings.shared_keys.keys.get(f"{setting[1]}.{action}", ()))
    in_force = (settings.pad if table == "pad" else settings.keys).keys
    return in_force.get(action) or tuple(getattr(getattr(app.config, table), action, ()))


def action_name(app: App, action: str) -> str:
    return name_of(action, app.settings.mod_actions.get(action, ""))


def _what_became_of(action: str, keys: tuple[str, ...]) -> str:
    if not keys:
        return tr("{action} has lost it, and now has no key.", action=action)
    return tr("{action} has lost it, and is now on {keys}.", action=action, keys=caps(keys))


class Rebinding(Dialog):
    width = 440

    def __init__(self, app: App, setting: KeyPath, rivals: list[KeyPath], *, add: bool) -> None:
        """`rivals` are the settings that cannot share a key with this one."""
        super().__init__(app, action_name(app, setting[-1]))
        self.setting = setting
        self.rivals = rivals
        self.add = add
        self._for_pad = setting[0] == "pad"

    @property
    def wants_every_key(self) -> bool:
        return True

    def press(self, press: Press) -> None:
        self.back()
        from_pad = press.pad is not None
        usable = press.name in get_args(PadButton) if from_pad else press.name not in ("", "Esc")
        if from_pad == self._for_pad and usable:
            self._bind(press.name)

    def click(self, x: float, y: float, *, primary: bool) -> None:
        self.back()

    def _bind(self, name: str) -> None:
        app = self.app
        home = _home(self.app, self.setting)
        before = bound_to(app, self.setting)
        given_up = () if self.add else tuple(key for key in before if name not in sides(key))
        changes = {home: tuple(dict.fromkeys([*before, name] if self.add else [name]))}
        moved = []
        for rival in self.rivals:
            theirs = bound_to(app, rival)
            kept = tuple(key for key in theirs if name not in sides(key))
            if rival != self.setting and kept != theirs:
                # An action that would be left without a key gets the ones that were given up.
                for_ruleset = home[0] == "ruleset"
                changes[(*home[:2], *rival) if for_ruleset else _home(app, rival)] = (
                    kept or given_up
                )
                moved.append(_what_became_of(action_name(app, rival[-1]), kept or given_up))
        app.save(changes)
        if moved:
            title = tr("{key} was already in use", key=caps([name]))
            app.notices.post("rebinding", title, moved, "accent")

    def content(self) -> Part:
        prompt = tr("Press a button on the gamepad") if self._for_pad else tr("Press a key")
        return Column(
            Text(prompt, PROMPT.in_colour("accent")),
            Text(tr("Esc or a click cancels"), DETAIL, height=36),
            height=72,
        )

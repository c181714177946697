"""Which settings are under each tab of the Tweak panel."""

from dataclasses import replace

from game.base.language import later, tr
from game.config.controls.mod_settings import own_settings_of, switch_of
from game.config.controls.rule_settings import rule_settings
from game.config.controls.setting import Setting
from game.config.controls.table_settings import colour_settings, table_settings
from game.config.settings import Settings
from game.ui.options.installed import Installed

TITLES = {
    "rules": later("Rules"),
    "handling": later("Handling"),
    "look": later("Look"),
    "mods": later("Mods"),
}
PERSONAL = ("handling", "look")
"""These change nothing for anybody else, so they are offered online too."""


def settings_under(tab: str, settings: Settings, installed: Installed) -> list[Setting]:
    if tab == "rules":
        return rule_settings(settings)
    if tab == "handling":
        return table_settings(settings, "handling")
    if tab == "look":
        sound = table_settings(settings, "sound")
        return [*installed.display_settings(), *sound, *colour_settings(settings)]
    found = []
    for mod in installed.mods:
        if mod.name not in settings.mode_mods:
            found.append(switch_of(mod, settings))
        found += [
            replace(own, title=tr("{name}: {text}", name=mod.title, text=own.title))
            for own in own_settings_of(mod, settings)
        ]
    return found

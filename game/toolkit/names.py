"""The names of mods' modules and classes, with and without the mod's version."""

import re
from functools import cache

MODULE_PREFIX = "quadfall_mod_"


def module_name_for(name: str, digest: str) -> str:
    """Return the module name for one version of a mod.

    Each version has its own modules, so that a replay can run an old version beside the new one.
    """
    return MODULE_PREFIX + re.sub(r"\W", "_", name) + f"@{digest}"


@cache
def plain_module_name(module: str) -> str:
    """Return a module's name without its version."""
    return re.sub(r"@\w+", "", module)


def name_of_class(kind: type) -> str:
    """Return the name under which replays store an event of this class."""
    if kind.__module__.startswith("game."):
        return kind.__name__
    module = plain_module_name(kind.__module__).removeprefix(MODULE_PREFIX)
    return f"{module}.{kind.__qualname__}"

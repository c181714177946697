"""Writes the source of a mod that replaces a built-in system with a copy of it."""

import ast
import inspect
from pathlib import Path

from game.modding.built_in import SYSTEMS

HEADER = """\
# This is a copy of the built-in system "{system}", which it replaces.
# Play it with `quadfall play --mod {name}`. Then edit this file and save it.
"""
WARNING = """\
#
# It imports internal modules, and not only game.api. Those may change in any release of Quadfall.
"""
SETUP = """

def setup(mod: Mod) -> None:
    mod.replace("{system}", {class_name})
"""
IMPORT = "from game.api import "


def copy_of(system: str, name: str) -> str:
    """Return the code of the mod `name`. Raises OSError if the system's source cannot be read."""
    kind = SYSTEMS[system][1]
    # In the standalone app a module's file is a .pyc, with the source beside it.
    source = Path(inspect.getfile(kind)).with_suffix(".py").read_text("utf-8")
    imports = [node for node in ast.parse(source).body if isinstance(node, ast.ImportFrom)]
    ours = [node for node in imports if (node.module or "").startswith("game.")]
    header = HEADER.format(system=system, name=name)
    if any(node.module != "game.api" for node in ours):
        header += WARNING
    setup = SETUP.format(system=system, class_name=kind.__name__)
    return f"{header}\n{_importing_mod(source, ours[0])}{setup}"


def _importing_mod(source: str, first: ast.ImportFrom) -> str:
    """Add `Mod` to the source's imports, of which `first` is the first from the game."""
    lines = source.splitlines(keepends=True)
    start = first.lineno - 1
    if first.module == "game.api":
        names = sorted([*(alias.name for alias in first.names), "Mod"], key=_import_order)
        lines[start : first.end_lineno] = [IMPORT + "(\n", *(f"    {n},\n" for n in names), ")\n"]
    else:
        lines.insert(start, f"{IMPORT}Mod\n")
    return "".join(lines)


def _import_order(name: str) -> tuple[bool, str]:
    """Sort constants first, then classes, then functions."""
    return not name.isupper(), name

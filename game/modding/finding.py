"""Finds mods' files and reads what they say of themselves, without running any of them."""

import ast
import importlib.machinery
import importlib.util
import os
from functools import cache
from pathlib import Path

from game.language import tr, unknown
from game.paths import ASSETS, files_by_id, typed_path, user_folder

ENTRY_POINTS = "quadfall.mods"


@cache
def packaged_mods() -> dict[str, tuple[Path, str]]:
    """The file and module name of each installed package's entry point."""
    from importlib.metadata import entry_points  # Slow to import, and rarely needed.

    found = {}
    for entry in entry_points(group=ENTRY_POINTS):
        # Looking for "a.b" in one go would import "a".
        top, *inner = entry.module.split(".")
        spec = importlib.util.find_spec(top)
        for part in inner:
            folders = spec.submodule_search_locations if spec else None
            spec = importlib.machinery.PathFinder.find_spec(part, list(folders or ()))
        if spec and spec.origin:
            found[entry.name.lower()] = Path(spec.origin), entry.module
    return found


def installed_mods() -> dict[str, Path]:
    """By name. The user's take the place of packages', and those of the bundled ones."""
    return (
        files_by_id(ASSETS / "mods", ".py")
        | {name: path for name, (path, _) in packaged_mods().items()}
        | files_by_id(user_folder() / "mods", ".py")
    )


def find_mod(name_or_path: str | Path) -> tuple[str, Path]:
    """A mod's name and file. Raises ValueError if there is none."""
    path = typed_path(name_or_path)
    if path.suffix.lower() == ".py":
        if not os.path.isfile(path):  # noqa: PTH113 (pathlib raises for an overlong name)
            raise ValueError(tr("there is no file {path}", path=path))
        return path.stem.lower(), path.absolute()
    name, mods = str(name_or_path).strip().lower(), installed_mods()
    if name not in mods:
        raise ValueError(unknown(name, mods))
    return name, mods[name]


def _syntax_tree(path: Path) -> ast.Module:
    try:
        return ast.parse(path.read_bytes())
    except (OSError, SyntaxError, ValueError):
        return ast.Module([], [])


def description_of(path: Path) -> str:
    """The first line of the mod's docstring."""
    return (ast.get_docstring(_syntax_tree(path)) or "").partition("\n")[0]


def actions_of(path: Path) -> list[str]:
    """The actions that a mod seems to add, so that keys bound to them are no mistake."""
    return [
        str(node.args[0].value)
        for node in ast.walk(_syntax_tree(path))
        if isinstance(node, ast.Call)
        and getattr(node.func, "attr", "") == "action"
        and node.args
        and isinstance(node.args[0], ast.Constant)
    ]

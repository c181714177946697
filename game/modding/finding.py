"""Finds mods' files and reads what they say of themselves, without running any of them."""

import ast
import dataclasses
import importlib.machinery
import importlib.util
from functools import cache
from pathlib import Path
from typing import Any

from game.language import backslash_advice, tr, unknown
from game.paths import ASSETS, exists, files_by_id, id_of, typed_path, user_folder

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


def package_files(path: Path) -> list[Path]:
    """All the Python files of the installed package that holds this mod, if one does."""
    if path.is_relative_to(ASSETS) or path.parent == user_folder() / "mods":
        return []
    for file, module in packaged_mods().values():
        depth = module.count(".") + (file.stem == "__init__")
        if file == path and depth:
            return sorted(path.parents[depth - 1].rglob("*.py"))
    return []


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
        if not (exists(path) and path.is_file()):
            if not str(path).isprintable():
                raise ValueError(backslash_advice())
            raise ValueError(tr("there is no file {path}", path=path))
        return id_of(path.stem), path.absolute()
    name, mods = id_of(str(name_or_path).strip()), installed_mods()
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


def settings_of(path: Path) -> type | None:
    """A copy of the mod's settings class, if it can be read from the text; None if there is none.

    Raises ValueError if only running the mod could tell.
    """
    tree = _syntax_tree(path)
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    names = [
        ast.unparse(c.args[0])
        for c in calls
        if getattr(c.func, "attr", "") == "settings" and c.args
    ]
    if not names and "setup" in [getattr(node, "name", "") for node in tree.body]:
        return None
    for node in tree.body:
        if isinstance(node, ast.ClassDef) and node.name in names and not node.bases:
            lines = [line for line in node.body if isinstance(line, ast.AnnAssign)]
            return dataclasses.make_dataclass("Settings", list(map(_field, lines)))
    raise ValueError(path)


def _field(line: ast.AnnAssign) -> tuple[str, Any, Any]:
    if line.value is None:
        raise ValueError(line.lineno)
    if isinstance(line.value, ast.Call):
        options = {str(word.arg): ast.literal_eval(word.value) for word in line.value.keywords}
    else:
        options = {"default": ast.literal_eval(line.value)}
    hint = {"int": int, "float": float, "str": str, "bool": bool}.get(
        ast.unparse(line.annotation), Any
    )
    default, metadata = options.get("default"), options.get("metadata")
    return ast.unparse(line.target), hint, dataclasses.field(default=default, metadata=metadata)

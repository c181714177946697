"""Reads a mod's description, actions and settings from its source, without running any of it."""

import ast
import contextlib
import dataclasses
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from game.modding.manifest import manifest_of
from game.modding.packs import code_of, files_under, folder_of, is_module


def syntax_tree(path: Path) -> ast.Module:
    """Parse the file that has the mod's `setup`. The tree is empty if that cannot be read."""
    return _parsed(_source_of(path))


def _source_of(path: Path) -> bytes:
    with contextlib.suppress(OSError, ValueError):
        if code := code_of(path):
            return code.read_bytes()
    return b""


def _parsed(source: bytes) -> ast.Module:
    with contextlib.suppress(SyntaxError, ValueError):
        return ast.parse(source)
    return ast.Module([], [])


def description_of(path: Path) -> str:
    """Return the description in its `pack.toml`, or else the first line of its docstring."""
    if description := manifest_of(path).get("description"):
        return description
    return (ast.get_docstring(syntax_tree(path)) or "").partition("\n")[0]


def texts_in(path: Path) -> list[str]:
    nodes = ast.walk(syntax_tree(path))
    return [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]


def actions_of(path: Path) -> list[str]:
    """Return the actions that a mod seems to add, so that keys bound to them are not reported."""
    return list(_names_given_to("action", _source_of(path)))


def figures_of(path: Path) -> list[str]:
    """Return the figures that a mod seems to add."""
    return list(_names_given_to("figure", _source_of(path)))


@lru_cache(maxsize=256)
def _names_given_to(method: str, source: bytes) -> tuple[str, ...]:
    """Return the first argument of each call of this method.

    This is asked of every installed mod whenever settings are resolved, so it is cached.
    """
    return tuple(
        str(node.args[0].value)
        for node in ast.walk(_parsed(source))
        if isinstance(node, ast.Call)
        and getattr(node.func, "attr", "") == method
        and node.args
        and isinstance(node.args[0], ast.Constant)
    )


def settings_of(path: Path) -> type | None:
    """Return a copy of the mod's settings class, built from its source, or None if it has none.

    Raises ValueError if the settings cannot be known without running the mod.
    """
    tree = syntax_tree(path)
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    names = [
        ast.unparse(c.args[0])
        for c in calls
        if getattr(c.func, "attr", "") == "settings" and c.args
    ]
    if not names and "setup" in [getattr(node, "name", "") for node in tree.body]:
        return None
    others = [] if is_module(path) else filter(is_module, files_under(folder_of(path)))
    for node in (node for module in (tree, *map(syntax_tree, others)) for node in module.body):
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
    spelt = ast.unparse(line.annotation)
    hint: Any = {"int": int, "float": float, "str": str, "bool": bool}.get(spelt, Any)
    if spelt.startswith("Literal["):
        hint = Literal[ast.literal_eval(spelt.removeprefix("Literal")[1:-1])]
    default = options.get("default")
    metadata = options.get("metadata")
    return ast.unparse(line.target), hint, dataclasses.field(default=default, metadata=metadata)

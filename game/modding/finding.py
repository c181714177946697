"""Finds mods and packs by name or by path, without running any of them."""

import os
from pathlib import Path

from game.language import backslash_advice, tr, unknown
from game.modding.packs import CODE, holds_a_pack, is_module, is_zip, packaged_mods
from game.paths import ASSETS, exists, files_by_id, id_of, listed, typed_path, user_folder


def mods_in(folder: Path) -> dict[str, Path]:
    """By name. Of several with one name, a Python file wins over a folder, and that over a zip."""
    inside = [path for path in listed(folder) if not path.name.startswith((".", "_"))]
    folders = {id_of(path.name): path for path in inside if holds_a_pack(path)}
    return dict(
        sorted((files_by_id(folder, ".zip") | folders | files_by_id(folder, ".py")).items())
    )


def installed_mods(*, bundled_only: bool = False) -> dict[str, Path]:
    """By name. The user's take the place of packages', and those of the bundled ones."""
    bundled = mods_in(ASSETS / "mods")
    if bundled_only:
        return bundled
    packaged = {name: path for name, (path, _) in packaged_mods().items()}
    return bundled | packaged | mods_in(user_folder() / "mods")


def is_path(name_or_path: str | Path) -> bool:
    """And not a mod's name."""
    text = str(name_or_path).strip()
    return (
        text in (".", "..")
        or "/" in text
        or os.sep in text
        or text.lower().endswith((".py", ".zip"))
    )


def find_mod(name_or_path: str | Path) -> tuple[str, Path]:
    """A mod's name and path. Raises ValueError if there is none."""
    path = Path(os.path.normpath(typed_path(name_or_path).absolute()))
    if not is_path(name_or_path):
        name, mods = id_of(str(name_or_path).strip()), installed_mods()
        if name in mods:
            return name, mods[name]
        if not (name and holds_a_pack(path)):
            raise ValueError(unknown(name, mods))
    if not str(path).isprintable() and not exists(path):
        raise ValueError(backslash_advice())
    if (is_module(path) or is_zip(path)) and exists(path) and path.is_file():
        packaged = [name for name, (file, _) in packaged_mods().items() if file == path]
        if packaged or path.name != CODE:
            return (packaged[0] if packaged else id_of(path.stem)), path
        path = path.parent
    if holds_a_pack(path):
        return id_of(path.name), path
    if exists(path):
        raise ValueError(
            tr("this is not a pack: it has no __init__.py, and no folder such as modes")
        )
    raise ValueError(tr("there is no file {path}", path=typed_path(name_or_path)))

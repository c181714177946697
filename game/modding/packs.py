"""What a mod consists of. Its path is one Python file, a folder, a zip, or a package's module.

The last three are packs, and may hold data as well as code. For a zip, all here raise BadPack.
"""

import importlib.machinery
import importlib.util
import os
from functools import cache
from pathlib import Path

from game.language import tr
from game.modding.zips import BadPack, is_litter, unpacked
from game.paths import ASSETS, file_in, listed, user_folder

ENTRY_POINTS = "quadfall.mods"
CODE = "__init__.py"
DATA = ("rulesets", "modes", "themes", "puzzles", "locales")


@cache
def packaged_mods() -> dict[str, tuple[Path, str]]:
    """The file and module name of each installed package's entry point."""
    from importlib.metadata import entry_points  # Slow to import.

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


def package_folder(path: Path) -> Path | None:
    """The top of the installed package that holds this module, if one does."""
    if path.suffix == ".py" and path.parent not in (ASSETS / "mods", user_folder() / "mods"):
        for file, module in packaged_mods().values():
            if file == path and (depth := module.count(".") + (file.name == CODE)):
                return path.parents[depth - 1]
    return None


def is_module(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def is_zip(path: Path) -> bool:
    """And not the folder that one has been unpacked into, which has its name."""
    return path.suffix.lower() == ".zip" and not os.path.isdir(path)  # noqa: PTH112 (never raises)


def is_pack(path: Path) -> bool:
    return not is_module(path) or package_folder(path) is not None


def holds_a_pack(folder: Path) -> bool:
    return any(path.name.lower() in (CODE, *DATA) for path in listed(folder))


def folder_of(path: Path) -> Path:
    """Where its pictures, sounds and data are."""
    if not is_zip(path):
        return path.parent if is_module(path) else path
    folder = unpacked(path)
    if not holds_a_pack(folder) and len(inside := listed(folder)) == 1:
        folder = inside[0]  # Zipping a folder in a file manager puts it one level down.
    if not holds_a_pack(folder):
        raise BadPack(tr("this is not a pack: it has no __init__.py, and no folder such as modes"))
    return folder


def code_of(path: Path) -> Path | None:
    """The file that has `setup`. A pack may have none."""
    return path if is_module(path) else file_in(folder_of(path), CODE)


def has_code(path: Path) -> bool:
    """Whether it can be switched on. This one never raises."""
    try:
        return code_of(path) is not None
    except BadPack:
        return False


def top_of(path: Path) -> Path:
    """The folder, or for a lone Python file that file, whose every change makes a new version."""
    return (package_folder(path) or path) if is_module(path) else folder_of(path)


def files_under(top: Path) -> list[Path]:
    """In the same order on every system."""
    if is_module(top):
        return [top]
    found = []
    for folder, folders, names in os.walk(top):
        folders[:] = [name for name in folders if not is_litter(name)]
        found += [Path(folder, name) for name in names if not is_litter(name)]
    return sorted(found, key=Path.as_posix)

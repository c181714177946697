"""Finds the code and the files that a mod consists of.

A mod's path is one Python file, a folder, a zip, or a module of an installed package. The last
three are packs, and may hold data as well as code. A function here that has to look inside a zip or
a folder may raise BadPack.
"""

import importlib.machinery
import importlib.util
import os
from functools import cache
from pathlib import Path

from game.base.language import tr
from game.base.paths import ASSETS, cache_folder, file_in, listed, user_folder
from game.modding.zip_cache import unpacked
from game.modding.zips import UNREADABLE, BadPack, is_litter

ENTRY_POINTS = "quadfall.mods"
CODE = "__init__.py"
DATA = ("rulesets", "modes", "themes", "puzzles", "locales")
KEPT_VERSIONS = "mod_versions"

MAX_WRAPPERS = 3
"""How many folders deep a pack may lie in a zip, or in a folder of the mods folder."""
MAX_SEARCHED = 50
"""A folder with more entries than this is not searched for a pack inside it."""


@cache
def packaged_mods() -> dict[str, tuple[Path, str]]:
    """Return the file and module name of each mod that an installed package offers, by name."""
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


def entry_module_of(path: Path) -> str:
    """Return the dotted name of this mod's module if it is inside an installed package, or ""."""
    if is_kept(path):
        return path.stem.partition("+")[2]
    if path.suffix == ".py" and path.parent not in (ASSETS / "mods", user_folder() / "mods"):
        for file, module in packaged_mods().values():
            if file == path and ("." in module or file.name == CODE):
                return module
    return ""


def package_folder(path: Path) -> Path | None:
    """Return the top of the installed package that holds this mod, if one does."""
    if not (module := entry_module_of(path)):
        return None
    if is_kept(path):
        return unpacked(path, check_limits=False) / module.partition(".")[0]
    return path.parents[module.count(".") - (0 if path.name == CODE else 1)]


def kept_file_name(digest: str, path: Path) -> str:
    """Return the file name for a kept version. For a package, it names the module with `setup`."""
    module = entry_module_of(path)
    return f"{digest}+{module}.zip" if module else f"{digest}.zip"


def is_kept(path: Path) -> bool:
    """Say whether this is a copy of an earlier version, which a stored game uses."""
    return path.parent.parent.name == KEPT_VERSIONS


def is_module(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def is_zip(path: Path) -> bool:
    """Say whether this is a zip file. A folder named NAME.zip, as in the cache, is not one."""
    return path.suffix.lower() == ".zip" and not os.path.isdir(path)  # noqa: PTH112 (never raises)


def is_pack(path: Path) -> bool:
    return not is_module(path) or package_folder(path) is not None


def holds_a_mod(folder: Path) -> bool:
    """Say whether this folder is a pack, or is wrapped around a mod. This one never raises."""
    return bool(_mods_within(folder, MAX_WRAPPERS))


def not_a_pack() -> BadPack:
    return BadPack(tr("this is not a pack: it has no __init__.py, and no folder such as modes"))


def folder_of(path: Path) -> Path:
    """Return the folder that has the mod's pictures, sounds and data."""
    found = _mod_at(path)
    return found.parent if is_module(found) else found


def code_of(path: Path) -> Path | None:
    """Return the file that has `setup`. A pack may have none."""
    found = _mod_at(path)
    return found if is_module(found) else file_in(found, CODE)


def _mod_at(path: Path) -> Path:
    """Return the pack's own folder or the Python file, without the zip or folders around it."""
    if is_module(path):
        return path
    if is_kept(path) and (package := package_folder(path)):
        entry = package.parent.joinpath(*entry_module_of(path).split("."))
        return entry / CODE if entry.is_dir() else entry.with_suffix(".py")
    outermost = unpacked(path, check_limits=not is_kept(path)) if is_zip(path) else path
    found = _mods_within(outermost, MAX_WRAPPERS)
    if not found:
        raise not_a_pack()
    if len(found) > 1:
        names = ", ".join(mod.name for mod in found)
        raise BadPack(tr("it holds several mods; install each by itself: {names}", names=names))
    return found[0]


def _mods_within(folder: Path, depth: int) -> list[Path]:
    """Return the mods in this folder, searching up to `depth` folders down.

    Zipping, unzipping and GitHub can each put a folder around a pack, often with a README.
    """
    entries = [path for path in listed(folder) if not is_litter(path.name)]
    if any(path.name.lower() in (CODE, *DATA) for path in entries):
        return [folder]
    if len(entries) > MAX_SEARCHED:
        return []
    if scripts := [path for path in entries if _is_lone_mod(path)]:
        return scripts
    inner = [path for path in entries if path.name.lower() not in ("test", "tests")]
    return [mod for path in inner for mod in _mods_within(path, depth - 1)] if depth else []


def _is_lone_mod(path: Path) -> bool:
    try:
        return is_module(path) and b"def setup(" in path.read_bytes()
    except OSError:
        return False


def no_such_file(name: str, folder: Path) -> str:
    """Return the message for a file that a pack lacks, with advice if its zip spoilt the name."""
    text = tr("there is no file {path}", path=name)
    if not name.isascii() and has_unreadable_names(folder):
        return f"{text}; {unreadable_names_advice()}"
    return text


def has_unreadable_names(folder: Path) -> bool:
    """Say whether a file's name could not be decoded.

    That happens only in zips, so only the cache is searched.
    """
    if not folder.is_relative_to(cache_folder().resolve()):
        return False
    return any(UNREADABLE in str(file.relative_to(folder)) for file in files_under(folder))


def unreadable_names_advice() -> str:
    return tr("the names in the zip are not UTF-8; use quadfall mod pack")


def has_code(path: Path) -> bool:
    """Say whether the mod has code, and so can be switched on. This never raises BadPack."""
    try:
        return code_of(path) is not None
    except BadPack:
        return False


def top_of(path: Path) -> Path:
    """Return the folder that holds all of the mod's files, or the file if the mod is one script."""
    return package_folder(path) or (path if is_module(path) else folder_of(path))


def files_under(top: Path) -> list[Path]:
    """List a mod's files, in the same order on every system."""
    if is_module(top):
        return [top]
    found = []
    for folder, folders, names in os.walk(top):
        folders[:] = [name for name in folders if not is_litter(name)]
        found += [Path(folder, name) for name in names if not is_litter(name)]
    return sorted(found, key=Path.as_posix)

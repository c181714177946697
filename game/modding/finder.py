"""Finds mods and packs by name, by path or by contents, without running any of them."""

import contextlib
import os
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from game.base.language import backslash_advice, tr, unknown
from game.base.paths import ASSETS, exists, id_of, is_test, listed, typed_path, user_folder
from game.modding.digests import stored_digests_at
from game.modding.manifest import file_name_of, is_called, name_at, version_at
from game.modding.packs import CODE, holds_a_mod, is_module, is_zip, not_a_pack, packaged_mods
from game.modding.zips import BadPack


def copies_in(folder: Path) -> dict[str, list[Path]]:
    """Return the mods in a folder, by name. Of several copies, the one to use comes first."""
    copies: dict[str, list[Path]] = {}
    for path in listed(folder):
        is_passed_over = path.name.startswith((".", "_")) or is_test(path)
        if not is_passed_over and (is_module(path) or is_zip(path) or holds_a_mod(path)):
            copies.setdefault(name_at(path), []).append(path)
    return {name: _best_first(copies[name]) for name in sorted(copies)}


def _best_first(copies: list[Path]) -> list[Path]:
    """Sort the copies of one mod, with the one to use first.

    A Python file wins over a folder, and a folder over a zip. After that the highest version wins,
    if every copy has a version, and then the copy that was modified last.
    """
    if len(copies) == 1:
        return copies
    versions = {path: version_at(path) for path in copies}
    can_compare = all(versions.values())

    def merit(path: Path) -> tuple[object, ...]:
        modified = path.stat().st_mtime_ns if exists(path) else 0
        return is_module(path), not is_zip(path), versions[path] if can_compare else (), modified

    return sorted(copies, key=merit, reverse=True)


@cache
def _bundled_copies() -> dict[str, list[Path]]:
    return copies_in(ASSETS / "mods")


def installed_copies(*, bundled_only: bool = False) -> dict[str, list[Path]]:
    """Return every copy of each mod. The user's come first, then a package's, then the bundled."""
    sources = [_bundled_copies()]
    if not bundled_only:
        sources.append({name: [path] for name, (path, _) in packaged_mods().items()})
        sources.append(copies_in(user_folder() / "mods"))
    copies: dict[str, list[Path]] = {}
    for source in sources:
        for name, paths in source.items():
            copies[name] = paths + copies.get(name, [])
    return copies


def installed_mods(*, bundled_only: bool = False) -> dict[str, Path]:
    """Return the copy of each mod that is used, by name."""
    copies = installed_copies(bundled_only=bundled_only)
    return {name: paths[0] for name, paths in copies.items()}


def name_meant(spelling: str, mods: Mapping[str, Path]) -> str | None:
    """Return which of these mods a config, a mode or a replay means."""
    if (name := id_of(spelling.strip())) in mods:
        return name
    return next((name for name, path in mods.items() if is_called(spelling, name, path)), None)


def copy_with_digest(digest: str, paths: Iterable[Path]) -> Path | None:
    """Return the first of these mods that is exactly this version, whatever it is called."""
    for path in paths:
        with contextlib.suppress(OSError, BadPack):
            if digest in stored_digests_at(path):
                return path
    return None


def is_path(name_or_path: str | Path) -> bool:
    """Say whether this is a path, and not a mod's name."""
    text = str(name_or_path).strip()
    return (
        text in (".", "..")
        or "/" in text
        or os.sep in text
        or text.lower().endswith((".py", ".zip"))
    )


def find_mod(name_or_path: str | Path) -> tuple[str, Path]:
    """Return a mod's name and path. Raises ValueError if there is none."""
    path = Path(os.path.normpath(typed_path(name_or_path).absolute()))
    if not is_path(name_or_path):
        spelling = id_of(str(name_or_path).strip())
        if found := _find_installed(spelling):
            return found
        if not (spelling and holds_a_mod(path)):
            raise ValueError(unknown(spelling, installed_mods()))
    if not str(path).isprintable() and not exists(path):
        raise ValueError(backslash_advice())
    if (is_module(path) or is_zip(path)) and exists(path) and path.is_file():
        for name, (file, _) in packaged_mods().items():
            if file == path:
                return name, path
        if path.name != CODE:
            return name_at(path), path
        path = path.parent
    if holds_a_mod(path):
        return name_at(path), path
    if exists(path):
        raise not_a_pack()
    raise ValueError(tr("there is no file {path}", path=typed_path(name_or_path)))


def _find_installed(spelling: str) -> tuple[str, Path] | None:
    """Return the name and path of the installed mod that `spelling` means, or None.

    A file's whole name, such as "spells-1.2", picks that copy of the mod.
    """
    copies = installed_copies()
    if spelling in copies:
        return spelling, copies[spelling][0]
    for name, paths in copies.items():
        for path in paths:
            if file_name_of(path) == spelling:
                return name, path
    meant = name_meant(spelling, {name: paths[0] for name, paths in copies.items()})
    return (meant, copies[meant][0]) if meant else None

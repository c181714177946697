"""Copies of the versions of mods that stored games use: `mod_versions/NAME/DIGEST.zip`.

A copy is only ever made from a mod on this computer, never from a replay or a network, and it
runs only while a mod of its name is installed. `assets/mod_versions/` has the bundled mods of
earlier releases in the same form.
"""

import contextlib
from collections.abc import Collection, Mapping
from pathlib import Path

from game.base.atomic import write_atomically
from game.base.paths import ASSETS, exists, listed, user_folder
from game.modding.digests import Contents, contents_of, stored_digests_at
from game.modding.finder import copy_with_digest, name_meant
from game.modding.packs import KEPT_VERSIONS, entry_module_of, kept_file_name
from game.modding.zips import BadPack, zipped

PINNED = ".pinned"
"""A file with this suffix stands beside a version that a replay outside the user's folder uses.

We cannot know when that replay is deleted, so the version is never pruned.
"""

Copies = Mapping[str, list[Path]]
"""The paths of every copy of each mod that may run, by the mod's name."""


def keep(name: str, digest: str, path: Path, contents: Contents, *, pinned: bool = False) -> None:
    """Keep this version of the mod at `path`, unless it is kept already. Raises OSError."""
    file = user_folder() / KEPT_VERSIONS / name / kept_file_name(digest, path)
    if not exists(file):
        if module := entry_module_of(path):  # A package has to be imported by its own name.
            package = module.partition(".")[0]
            contents = {f"{package}/{inner}": content for inner, content in contents.items()}
        write_atomically(file, zipped(contents, check_limits=False))
    if pinned:
        file.with_suffix(PINNED).touch()


def find_kept(digest: str, available: Copies) -> tuple[str, Path] | None:
    """Return what the mod is called now and the kept copy, if that mod is still available."""
    mods = {name: paths[0] for name, paths in available.items()}
    for folder in (*_users_folders(), *listed(ASSETS / KEPT_VERSIONS)):
        file = _versions_in(folder).get(digest)
        if file and (name := name_meant(folder.name, mods) or _new_name_of(folder, available)):
            return name, file
    return None


def any_kept() -> bool:
    return bool(_users_folders())


def tidy(in_use: Collection[str], installed: Copies) -> None:
    """Keep the versions that have these digests, and no others. Raises OSError."""
    for folder in _users_folders():
        if folder.name not in installed and (name := _new_name_of(folder, installed)):
            _move_versions(folder, folder.with_name(name))
    for name, paths in installed.items():
        for path in paths:
            _keep_if_in_use(name, path, in_use)
    for folder in _users_folders():
        for digest, file in _versions_in(folder).items():
            if digest not in in_use and not exists(file.with_suffix(PINNED)):
                file.unlink()
        with contextlib.suppress(OSError):  # This fails if the folder still has files.
            folder.rmdir()


def _keep_if_in_use(name: str, path: Path, in_use: Collection[str]) -> None:
    """Keep a copy of an installed mod if a stored game uses this version of it.

    A game may lack such a copy if release 1.1 stored it, or if it was put in the folder by hand.
    """
    if not path.is_relative_to(ASSETS):
        with contextlib.suppress(OSError, BadPack):
            for digest in stored_digests_at(path).intersection(in_use):
                keep(name, digest, path, contents_of(path))


def _new_name_of(folder: Path, available: Copies) -> str | None:
    """Return the current name of the mod whose versions are in this folder, or None.

    A renamed mod is recognised by a digest that it has had under both names.
    """
    digests = _versions_in(folder).keys()
    for name, paths in available.items():
        if digests & _versions_in(folder.with_name(name)).keys():
            return name
        if any(copy_with_digest(digest, paths) for digest in digests):
            return name
    return None


def _move_versions(old: Path, new: Path) -> None:
    new.mkdir(exist_ok=True)
    for file in listed(old):
        file.replace(new / file.name)


def _users_folders() -> list[Path]:
    return listed(user_folder() / KEPT_VERSIONS)


def _versions_in(folder: Path) -> dict[str, Path]:
    """Return the copies in one mod's folder, by digest."""
    files = [file for file in listed(folder) if file.suffix != PINNED and file.name[0] != "."]
    return {file.stem.partition("+")[0]: file for file in files}

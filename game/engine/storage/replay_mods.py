"""Finds the version of each mod that a stored game ran, and keeps copies of those versions."""

import contextlib
import gzip
import re
import zlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from game.base.atomic import locked
from game.base.language import tr
from game.base.paths import ASSETS, user_folder
from game.engine.storage.gzip_lines import MAX_UNPACKED_BYTES, SUFFIX
from game.modding import kept_versions
from game.modding.errors import ModError
from game.modding.finder import copy_with_digest, find_mod, installed_copies, name_meant
from game.modding.loader import load_mod
from game.modding.mod import LoadedMod
from game.modding.zips import BadPack


class ModsMissing(Exception):
    """A stored game's mod is not installed, or cannot be loaded. The message says which."""


class ModFinder:
    """Loads the mods of one stored game. Their names are only looked up, never used as paths."""

    def __init__(self, given: Sequence[str]) -> None:
        """Mods that are `given` by name or path count as installed."""
        self._given = given
        self.optional: Collection[str] = ()
        """The names of mods that are left out unless their very version can be loaded."""
        self.changed: list[str] = []
        """The mods for which another version has had to stand in."""
        self.installed: dict[str, Path] = {}
        """The path of each mod as a new game would use it, by the mod's name in the stored game."""

    @property
    def warnings(self) -> list[str]:
        text = tr("the mod {name} has changed since this was recorded, so the game may differ")
        return [text.format(name=name) for name in dict.fromkeys(self.changed)]

    def load(self, digests: Mapping[str, str]) -> tuple[LoadedMod, ...]:
        """Return these versions, under the names that they had then. Raises ModsMissing."""
        try:
            available = self._available() if digests or self._given else {}
            paths = {name: self._find(name, digest, available) for name, digest in digests.items()}
            needed = [name for name in paths if name not in self.optional]
            if missing := [name for name in needed if paths[name] is None]:
                text = tr("it needs a mod that is not installed: {names}", names=", ".join(missing))
                raise ModsMissing(text)
            found = {name: path for name, path in paths.items() if path}
            return tuple(filter(None, (self._load(name, found) for name in found)))
        except (ValueError, ModError) as error:
            raise ModsMissing(str(error)) from None

    def _load(self, name: str, paths: Mapping[str, Path]) -> LoadedMod | None:
        try:
            return load_mod(name, paths[name], paths)
        except ModError:
            if name in self.optional:
                return None
            raise

    def _available(self) -> dict[str, list[Path]]:
        copies = installed_copies()
        for name, path in map(find_mod, self._given):
            copies[name] = [path, *copies.get(name, [])]
        return copies

    def _find(self, name: str, digest: str, available: dict[str, list[Path]]) -> Path | None:
        meant = name_meant(name, {name: paths[0] for name, paths in available.items()})
        found = (
            _installed_version(digest, {meant: available[meant]} if meant else {})
            or kept_versions.find_kept(digest, available)
            or _installed_version(digest, available)
        )
        if not found and meant and name not in self.optional:
            self.changed.append(name)
            found = meant, available[meant][0]
        if not found:
            return None
        name_now, path = found
        self.installed[name] = available[name_now][0]
        return path


def _installed_version(digest: str, mods: dict[str, list[Path]]) -> tuple[str, Path] | None:
    for name, paths in mods.items():
        if path := copy_with_digest(digest, paths):
            return name, path
    return None


def keep_versions(mods: Iterable[LoadedMod], game_file: Path) -> None:
    """Keep copies of the versions of mods that this game file needs.

    The caller must hold the user's folder `locked` until the game file is written. This raises
    nothing, because a game is worth storing even if its mods cannot be kept.
    """
    is_ours = game_file.resolve().is_relative_to((user_folder() / "replays").resolve())
    for mod in mods:
        with contextlib.suppress(OSError, BadPack):
            kept_versions.keep(mod.name, mod.digest, mod.path, mod.contents, pinned=not is_ours)


def tidy_kept_versions() -> None:
    """Keep the versions of mods that the user's stored games use, and delete the rest.

    Another thread may call this.
    """
    folder = user_folder()
    installed = installed_copies()
    has_own_mods = any(not paths[0].is_relative_to(ASSETS) for paths in installed.values())
    if has_own_mods or kept_versions.any_kept():
        # Nothing is deleted unless every game could be read.
        with contextlib.suppress(OSError):
            # This first call fills the cache. It is slow, so it runs before the lock is taken.
            _digests_in_use(folder)
            with locked(folder):
                kept_versions.tidy(_digests_in_use(folder), installed)


def _digests_in_use(folder: Path) -> set[str]:
    digests: set[str] = set()
    for file in (folder / "replays").rglob(f"*{SUFFIX}*"):
        status = file.stat()
        digests |= _digests_in(file, status.st_size, status.st_mtime_ns)
    return digests


@lru_cache(maxsize=4096)
def _digests_in(file: Path, *_stamp: int) -> frozenset[str]:
    """Return every string in the file that looks like a digest. This is quicker than parsing."""
    text = bytearray()
    with contextlib.suppress(EOFError, gzip.BadGzipFile, zlib.error), gzip.open(file) as opened:
        while len(text) <= MAX_UNPACKED_BYTES and (more := opened.read1(1 << 20)):
            text += more
    return frozenset(digest.decode() for digest in re.findall(rb'"([0-9a-f]{16})"', text))

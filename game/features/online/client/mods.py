"""Finds a room's mods on this computer.

A server only names mods, and never sends them. A mod that is not bundled runs only if the player
has agreed to it.
"""

from collections.abc import Mapping
from pathlib import Path

from game.base.language import tr
from game.base.paths import ASSETS
from game.config.documents import Mode
from game.config.library import Library
from game.config.mods import mods_of_mode
from game.modding.finder import copy_with_digest, installed_copies
from game.modding.loader import load_mod
from game.modding.mod import LoadedMod


class OwnMods:
    """The mods on this computer.

    In each method, `wanted` maps a mod's name to the digest that the server wants.
    """

    def __init__(self, trusted: Mapping[str, Path]) -> None:
        """`trusted` are the mods that the player already runs.

        These and the bundled mods may run without asking the player.
        """
        self._given = dict(trusted)
        self._trusted = set(trusted.values())
        self.look_again()

    def look_again(self) -> None:
        self._copies = installed_copies()
        for name, path in self._given.items():
            self._copies[name] = [path, *self._copies.get(name, [])]
        self._found: dict[tuple[str, str], Path | None] = {}

    def lacking(self, wanted: Mapping[str, str]) -> list[str]:
        """Return the names of the wanted mods that are missing, or here in another version."""
        return [name for name, digest in wanted.items() if not self._path_of(name, digest)]

    def what_is_lacking(self, wanted: Mapping[str, str]) -> str:
        """Say which mods are missing, or else which are here in another version."""
        lacking = self.lacking(wanted)
        if missing := [name for name in lacking if name not in self._copies]:
            return tr("You do not have these mods: {names}", names=", ".join(missing))
        text = tr("You have another version of these mods, and need the host's: {names}")
        return text.format(names=", ".join(lacking))

    def untrusted(self, wanted: Mapping[str, str]) -> list[str]:
        """Return the names of the mods that are here, but that the player has not agreed to run."""
        here = self._paths_of(wanted).items()
        return [n for n, path in here if path not in self._trusted and ASSETS not in path.parents]

    def trust(self, wanted: Mapping[str, str]) -> None:
        self._trusted.update(self._paths_of(wanted).values())

    def can_run(self, wanted: Mapping[str, str]) -> bool:
        return not (self.lacking(wanted) or self.untrusted(wanted))

    def safe_mode_name(self, mode: str, wanted: Mapping[str, str]) -> str:
        """Return the mode's name, or "versus" if that mode is not safe to show here.

        It is not safe if our own file for it is unusable, or would run mods that the room does not
        have.
        """
        library = Library()
        if isinstance(own := library.catalogue("modes").get(mode), Mode):
            mods = mods_of_mode(library, own, library.find("modes", mode), [], to_play=True)
            return mode if mods.keys() <= wanted.keys() else "versus"
        return "versus" if mode in library.files("modes") else mode

    def load(self, wanted: Mapping[str, str]) -> tuple[LoadedMod, ...]:
        """Load these mods. Check `can_run` first. Raises ModError."""
        paths = self._paths_of(wanted)
        return tuple(load_mod(name, path, paths) for name, path in paths.items())

    def _paths_of(self, wanted: Mapping[str, str]) -> dict[str, Path]:
        paths = {name: self._path_of(name, digest) for name, digest in wanted.items()}
        return {name: path for name, path in paths.items() if path}

    def _path_of(self, name: str, digest: str) -> Path | None:
        """Find the copy that has these contents, whatever it is called here."""
        if (name, digest) not in self._found:
            everything = (path for paths in self._copies.values() for path in paths)
            paths = [*self._copies.get(name, []), *everything]
            self._found[name, digest] = copy_with_digest(digest, paths)
        return self._found[name, digest]

"""Finds a room's mods on this computer. A server only names them, and none runs unasked."""

from collections.abc import Mapping
from pathlib import Path

from game.config.documents import Mode
from game.config.library import Library
from game.config.mods import mods_of_mode
from game.modding.finding import installed_mods
from game.modding.loading import digest_at, load_mod
from game.modding.mod import LoadedMod
from game.modding.zips import BadPack
from game.paths import ASSETS


class OwnMods:
    """Each method takes the digests that a server wants, by name."""

    def __init__(self, trusted: Mapping[str, Path]) -> None:
        """The player runs the `trusted` ones already. The bundled ones need no asking either."""
        self._trusted = dict(trusted)
        self.look_again()

    def look_again(self) -> None:
        self._paths = installed_mods() | self._trusted
        self._digests: dict[str, str] = {}

    def lacking(self, wanted: Mapping[str, str]) -> list[str]:
        """Those that are not here, or not in that version."""
        return [name for name, digest in wanted.items() if self._digest(name) != digest]

    def untrusted(self, wanted: Mapping[str, str]) -> list[str]:
        """Those that are here, but that the player has not agreed to run."""
        here = {name: self._paths[name] for name in wanted if name in self._paths}
        return [
            n for n, path in here.items() if n not in self._trusted and ASSETS not in path.parents
        ]

    def trust(self, wanted: Mapping[str, str]) -> None:
        self._trusted |= {name: self._paths[name] for name in self.untrusted(wanted)}

    def can_run(self, wanted: Mapping[str, str]) -> bool:
        return not (self.lacking(wanted) or self.untrusted(wanted))

    def safe_mode_name(self, mode: str, wanted: Mapping[str, str]) -> str:
        """A mode's name, unless presenting it here would run other mods than the room's."""
        library = Library()
        if isinstance(own := library.catalogue("modes").get(mode), Mode):
            mods = mods_of_mode(library, own, library.find("modes", mode), [], to_play=True)
            return mode if mods.keys() <= wanted.keys() else "versus"
        return "versus" if mode in library.files("modes") else mode

    def load(self, wanted: Mapping[str, str]) -> tuple[LoadedMod, ...]:
        """Only if it `can_run` them. Raises ModError."""
        return tuple(load_mod(name, self._paths[name]) for name in wanted)

    def _digest(self, name: str) -> str | None:
        if name in self._paths and name not in self._digests:
            try:
                self._digests[name] = digest_at(self._paths[name])
            except (OSError, BadPack):
                return None
        return self._digests.get(name)

"""Finds the pictures and sounds that running mods name, and has them watched."""

from collections.abc import Callable, Sequence
from pathlib import Path

from game.base.paths import exists, file_in
from game.config.problems import Problem
from game.modding.mod import LoadedMod
from game.modding.packs import no_such_file


class ModFiles:
    def __init__(self, watch: Callable[[Path], None]) -> None:
        self._watch = watch
        self.problems: list[Problem] = []
        self._found: dict[tuple[object, ...], Path | None] = {}

    def forget(self) -> None:
        self._found.clear()

    def find(self, mods: Sequence[LoadedMod], owner: str, name: str) -> Path | None:
        """Find a file in the mod `owner`, or else in another mod.

        If the file is not found, return None and add a problem to `problems`.
        """
        if (key := (*mods, owner, name)) not in self._found:
            ordered = sorted(mods, key=lambda mod: mod.name != owner)
            found = next(filter(None, (file_in(mod.folder, name) for mod in ordered)), None)
            if not found and name.lower().endswith(".wav") and exists(Path(name)):
                found = Path(name)  # A sound may be anywhere.
            if ordered and not found:
                text = no_such_file(name, ordered[0].folder)
                self.problems.append(Problem(text, ordered[0].path))
            if ordered and (found or (Path(name).suffix and name.isprintable())):
                self._watch(found or ordered[0].folder / name)
            self._found[key] = found
        return self._found[key]

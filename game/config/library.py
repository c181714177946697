"""Finds and reads the bundled and the user's TOML files, and remembers their last good values."""

import contextlib
import copy
from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeVar, cast

from game.base.language import tr, unknown
from game.base.paths import ASSETS, file_in, files_by_id, id_of, typed_path, user_folder
from game.config.documents import Mode, Ruleset, Theme
from game.config.problems import BadInput, Problem
from game.config.schema import Config
from game.config.toml_reader import Data, merge, read_document
from game.config.validation import Layer, M, Validated, validate
from game.modding.finder import installed_mods
from game.modding.manifest import Manifest, manifest_file
from game.modding.packs import folder_of, is_pack
from game.modding.zips import BadPack
from game.rules.fields import Document

T = TypeVar("T")

Kind = Literal["rulesets", "modes", "themes"]
KINDS: dict[Kind, type[Document]] = {"rulesets": Ruleset, "modes": Mode, "themes": Theme}

MAX_EXTENDS = 16
NOT_INHERITED = ("title", "description", "card", "medals", "next", "after")
"""A file does not inherit these keys, unless it has the same name as the file that it extends."""


def files_of_pack(folder: Path, kind: str) -> dict[str, Path]:
    return files_by_id(file_in(folder, kind) or folder / kind, ".toml")


def _folder_of_pack(mod: Path) -> Path | None:
    return folder_of(mod) if is_pack(mod) else None


class Library:
    """Reads files afresh on each call. Mistakes that it works around are added to `problems`."""

    def __init__(self, config_file: Path | None = None, *, bundled_only: bool = False) -> None:
        """If there is no `config_file`, every setting has its default."""
        self.config_file = config_file
        self._bundled_only = bundled_only
        self.overrides: Data = {}
        """Settings for this run only: from the command line, or that could not be saved."""
        self.mods_given: dict[str, Path] = {}
        """Mods that have been asked for by path in this run. They count as installed."""
        self._parsed: dict[Path, Data] = {}
        self._accepted: dict[Hashable, Data] = {}
        self._seen: dict[Hashable, Any] | None = None  # Only a view from `as_it_is_now` has this.

    def as_it_is_now(self) -> "Library":
        """Return a view that looks at each folder and file only once. It is for one job."""
        view = copy.copy(self)
        view._seen = {} if self._seen is None else self._seen
        return view

    def fresh(self) -> "Library":
        """Return a library of the same files that remembers no good values, and shares none."""
        other = Library(self.config_file, bundled_only=self._bundled_only)
        other.overrides = self.overrides
        other.mods_given = self.mods_given
        return other

    def _once(self, key: Hashable, look: Callable[[], T]) -> T:
        if self._seen is None:
            return look()
        if key not in self._seen:
            self._seen[key] = look()
        return cast(T, self._seen[key])

    def with_mods(self, given: dict[str, Path]) -> "Library":
        """Return a view of this library in which these mods count as installed too."""
        view = copy.copy(self)
        view.mods_given = self.mods_given | given
        return view

    def language(self) -> str:
        """Return the language that the user has asked for."""
        return self.config([]).value.display.language

    def mods(self) -> dict[str, Path]:
        """Every mod and pack that can be named."""
        installed = self._once("mods", lambda: installed_mods(bundled_only=self._bundled_only))
        return installed | self.mods_given

    def packs(self, problems: list[Problem]) -> dict[str, Path]:
        """The folder of each pack that can be opened, by name."""
        folders = {}
        for name, path in self.mods().items():
            try:
                if folder := self._once(("pack", path), partial(_folder_of_pack, path)):
                    folders[name] = folder
            except BadPack as error:
                problems.append(Problem(str(error), path))
        return folders

    def check_manifests(self, problems: list[Problem]) -> None:
        """Add the mistakes in every pack's `pack.toml` to `problems`."""
        for mod in self.mods().values():
            if not (file := self._once(("manifest", mod), partial(manifest_file, mod))):
                continue
            try:
                self.apply(Manifest, {}, Layer(read_document(file), file), problems)
            except BadInput as error:
                problems += error.problems

    def pack_of(self, file: Path) -> str | None:
        """The name of the pack that holds this ruleset, mode or theme."""
        if (folder := file.parent.parent) in (ASSETS, user_folder()):
            return None
        return next((name for name, its in self.packs([]).items() if its == folder), None)

    def files(self, kind: Kind | Literal["puzzles"]) -> dict[str, Path]:
        """Return the files of one kind, by id.

        A pack's file never takes the place of a bundled one or of the user's.
        """
        own = self._own_files(kind)
        packed: dict[str, Path] = {}
        for folder in self.packs([]).values():
            packed |= self._once((folder, kind), partial(files_of_pack, folder, kind))
        return own | {name: path for name, path in packed.items() if name not in own}

    def has(self, kind: Kind, name: str) -> bool:
        return name in self._own_files(kind) or name in self.files(kind)

    def _own_files(self, kind: str) -> dict[str, Path]:
        """Return the bundled and the user's files by id. If both have an id, the user's wins."""
        files: dict[str, Path] = {}
        for root in [ASSETS] if self._bundled_only else [ASSETS, user_folder()]:
            files |= self._once(root / kind, partial(files_by_id, root / kind, ".toml"))
        return files

    def catalogue(self, kind: Kind) -> dict[str, Document]:
        """Return every file of a kind that can be loaded, by id.

        Mistakes are not reported here, but when the file is used in a game.
        """
        found = {}
        once = Library().with_mods(self.mods_given).as_it_is_now()
        for name in once.files(kind):
            with contextlib.suppress(BadInput):
                found[name] = once.load(KINDS[kind], kind, name, [])[0].value
        return found

    def find(self, kind: Kind, name: str) -> Path:
        """Return the file that an id or a path names. Raises BadInput."""
        if name.lower().endswith(".toml"):
            return typed_path(name).absolute()
        wanted = id_of(name.strip())
        if (path := self._own_files(kind).get(wanted) or self.files(kind).get(wanted)) is None:
            raise BadInput([Problem(unknown(name, self.files(kind)), key=kind.removesuffix("s"))])
        return path

    def apply(
        self, model: type[M], base: Data, layer: Layer, problems: list[Problem]
    ) -> Validated[M]:
        """Lay a table over a base, remembering its good values. Raises BadInput."""
        identity = (model.__name__, layer.file, layer.prefix)
        result = validate(model, base, layer, self._accepted.get(identity, {}))
        if layer.file:
            self._accepted[identity] = result.accepted
        problems += result.problems
        return result

    def config(self, problems: list[Problem]) -> Validated[Config]:
        data: Data = {}
        if self.config_file:
            try:
                data = self._read(self.config_file, problems) if self.config_file.exists() else {}
            except BadInput as error:
                problems += error.problems
            except OSError as error:
                message = tr("the file cannot be read: {reason}", reason=error.strerror)
                problems.append(Problem(message, self.config_file))
            self._parsed[self.config_file] = data
        data = merge(data, self.overrides)
        defaults = {"opponents": Config().opponents.model_dump(exclude={"right_handling"})}
        try:
            return self.apply(Config, defaults, Layer(data, self.config_file), problems)
        except BadInput as error:
            problems += error.problems
            return validate(Config, defaults, Layer({}), {})

    def load(
        self, model: type[M], kind: Kind, name: str, problems: list[Problem]
    ) -> tuple[Validated[M], list[Layer]]:
        """Load a file on top of the files that it extends. Raises BadInput.

        Return the result, and one layer for each of those files, with the named file last.
        """
        path = self.find(kind, name)
        try:
            return self._load(model, kind, path, problems)
        except BadInput as error:
            # If the user's file cannot be used, load the bundled or pack's file that it replaces.
            bundled = self._beneath(kind, name) or path
            if bundled == path:
                raise
            problems += error.problems
            return self._load(model, kind, bundled, problems)

    def _load(
        self, model: type[M], kind: Kind, path: Path, problems: list[Problem]
    ) -> tuple[Validated[M], list[Layer]]:
        chain = self._chain(kind, path, problems)
        if kind == "themes":  # Every theme extends midnight, so that no colour is missing.
            chain += self._chain(kind, ASSETS / kind / "midnight.toml", problems)
        data: Data = {}
        layers = []
        stem = None
        for layer in reversed(chain):
            is_same = stem == (stem := layer.file and layer.file.stem.lower())
            inherited = {k: v for k, v in data.items() if is_same or k not in NOT_INHERITED}
            result = self.apply(model, inherited, layer, problems)
            data = result.data
            layers.append(Layer(result.accepted, layer.file))
        return result, layers

    def _beneath(self, kind: Kind, name: str) -> Path | None:
        """Return the bundled or pack's file that a user's file of this name would replace."""
        for folder in (ASSETS, *reversed(self.packs([]).values())):
            if path := files_of_pack(folder, kind).get(name.strip().lower()):
                return path
        return None

    def _chain(self, kind: Kind, path: Path, problems: list[Problem]) -> list[Layer]:
        chain = [Layer(self._read(path, problems), path)]
        while isinstance(name := chain[-1].data.get("extend"), str) and name.strip():
            child = path
            try:
                is_path = name.lower().endswith(".toml")
                path = self.find(kind, str(child.parent / name) if is_path else name)
            except BadInput as error:
                raise BadInput(error.placed(child, "extend")) from None
            if path == child:  # The user's guideline.toml may extend the bundled one.
                path = self._beneath(kind, child.stem) or child
            if any(layer.file == path for layer in chain) or len(chain) > MAX_EXTENDS:
                names = " → ".join([layer.file.stem for layer in chain if layer.file] + [path.stem])
                message = tr("these files extend one another in a cycle: {names}", names=names)
                raise BadInput([Problem(message, child, "extend")])
            chain.append(Layer(self._read(path, problems), path))
        return chain

    def _read(self, path: Path, problems: list[Problem]) -> Data:
        try:
            self._parsed[path] = self._once(path, partial(read_document, path))
        except BadInput as error:
            if path not in self._parsed:
                raise
            problems += error.problems
        return self._parsed[path]

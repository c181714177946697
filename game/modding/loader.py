"""Runs a mod's file and its `setup`, and loads the mods that it requires."""

import dataclasses
import importlib.util
import linecache
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from pathlib import Path
from types import ModuleType
from typing import Any

from game.base.language import tr
from game.modding import watchdog
from game.modding.digests import Contents, contents_of, digest_of
from game.modding.errors import ModError, is_ctrl_c
from game.modding.finder import find_mod, is_path, name_meant
from game.modding.messages import ALWAYS_SENDABLE
from game.modding.mod import (
    LoadedMod,
    declarations_of,
)
from game.modding.packs import (
    CODE,
    code_of,
    entry_module_of,
    files_under,
    folder_of,
    has_unreadable_names,
    is_kept,
    is_module,
    top_of,
    unreadable_names_advice,
)
from game.modding.zips import BadPack
from game.toolkit.names import module_name_for, name_of_class, plain_module_name

MOST_VARIANTS = 4


@dataclasses.dataclass
class _Loading:
    """A mod whose file is being run."""

    name: str
    others: Mapping[str, Path]
    requires: list[LoadedMod] = dataclasses.field(default_factory=list)


# The mods that are being loaded. Each has required the next.
_loading: ContextVar[tuple[_Loading, ...]] = ContextVar("loading", default=())
# A replay may run the same files as a live game, with other versions of the mods that they require.
_loaded: dict[tuple[str, Path], list[LoadedMod]] = {}
# The digest and error of each mod that took too long to load. Trying again would stall the game.
_too_slow: dict[Path, tuple[str, ModError]] = {}
_imported: dict[str, str] = {}  # by installed package: its digest when it was last imported


def load_mod(
    name: str, path: Path, others: Mapping[str, Path] | None = None, *, fresh: bool = False
) -> LoadedMod:
    """Load the mod as its files now are. Raises ModError.

    A mod that it requires is looked for in `others`, by name, and then among the installed mods.
    Its code is run again only if its files or theirs have changed, or if `fresh` is true.
    """
    loading = _Loading(name, others or {})
    token = _loading.set((*_loading.get(), loading))
    try:
        contents = contents_of(path)
        digest = digest_of(contents)
        if path in _too_slow and _too_slow[path][0] == digest:
            raise _too_slow[path][1]
        known = [m for m in _loaded.get((name, path), []) if m.digest == digest and not fresh]
        mod = next((mod for mod in reversed(known) if _is_current(mod, loading)), None)
        if mod is None:
            mod = watchdog.limited(_run, loading, path, contents, digest)
            _loaded[name, path] = [*known[-MOST_VARIANTS:], mod]
    except BaseException as error:
        if is_ctrl_c(error) or (path in _too_slow and error is _too_slow[path][1]):
            raise
        failure = ModError(name, path, error)
        if isinstance(error, watchdog.TooSlow):
            _too_slow[path] = digest, failure
        raise failure from error
    finally:
        _loading.reset(token)
    return mod


def require(name: str) -> Any:
    """Return the module of the mod of this name. That mod then runs too, before the caller.

    Call it at the top of a mod's file, or in a test. Raises ValueError if there is no such mod, and
    ModError if it cannot be loaded.
    """
    loading = _loading.get()
    if not loading and watchdog.is_in_a_mod():
        raise RuntimeError("call require at the top of the mod's file, and not during a game")
    mod = _load_required(str(name), loading[-1].others if loading else {})
    if loading and mod not in loading[-1].requires:
        loading[-1].requires.append(mod)
    return mod.module


def _load_required(spelling: str, others: Mapping[str, Path]) -> LoadedMod:
    if is_path(spelling):
        raise ValueError(f"require needs a mod's name, and not a path such as {spelling!r}")
    try:
        meant = name_meant(spelling, others)
        name, path = (meant, others[meant]) if meant else find_mod(spelling)
    except ValueError as error:
        raise ValueError(tr("it requires a mod that is missing: {reason}", reason=error)) from None
    waiting = [loading.name for loading in _loading.get()]
    if name in waiting:
        circle = " → ".join([*waiting[waiting.index(name) :], name])
        raise ValueError(tr("these mods require one another in a circle: {names}", names=circle))
    return load_mod(name, path, others)


def _is_current(mod: LoadedMod, loading: _Loading) -> bool:
    """Say whether running the mod's file again would give it the mods that it has now."""
    try:
        same = [_load_required(each.name, loading.others) is each for each in mod.requires]
    except (ValueError, ModError):
        return False
    return all(same) and mod.folder.is_dir()


def _run(loading: _Loading, path: Path, contents: Contents, digest: str) -> LoadedMod:
    name = loading.name
    code = code_of(path)
    folder = folder_of(path)
    files = files_under(top_of(path))
    source = code.read_bytes() if code else b"def setup(mod): pass"
    module = _new_module(module_name_for(name, digest), path, code or folder / CODE)
    package = (module.__package__ or module.__name__).partition(".")[0]
    watchdog.mods_files.update(map(str, files))
    linecache.checkcache()
    with _importing(path, package, digest):
        sys.modules[module.__name__] = module  # dataclasses look their module up
        try:
            # Use exec, because importlib's bytecode cache misses a second save within one second.
            exec(compile(_text_of(source), str(code), "exec", dont_inherit=True), module.__dict__)
        except ImportError as error:
            if not str(error).isascii() and has_unreadable_names(top_of(path)):
                raise BadPack(f"{error}; {unreadable_names_advice()}") from None
            raise
        if not callable(getattr(module, "setup", None)):
            raise TypeError("a mod needs a function setup(mod)")
        declared = declarations_of(module.setup)
        modules = {module.__name__: module} | _modules_in(package)
    events = _sendable(modules.values())
    for required in loading.requires:
        events |= required.events
    return LoadedMod(
        **vars(declared),
        name=name,
        path=path,
        folder=folder,
        files=tuple(files),
        digest=digest,
        contents=contents,
        module=module,
        modules={plain_module_name(name): module for name, module in modules.items()},
        events=events,
        requires=tuple(loading.requires),
    )


def _new_module(name: str, path: Path, code: Path) -> ModuleType:
    module = ModuleType(name)
    module.__file__ = str(code)
    if entry := entry_module_of(path):
        module.__package__ = entry if code.name == CODE else entry.rpartition(".")[0]
    elif not is_module(path):  # So that `from . import cards` finds its other files.
        module.__package__ = name
        module.__path__ = [str(code.parent)]
    return module


def _modules_in(package: str) -> dict[str, ModuleType]:
    imported = list(sys.modules.items())
    return {name: module for name, module in imported if name.partition(".")[0] == package}


def _sendable(modules: Iterable[ModuleType]) -> dict[str, type]:
    kinds = list(ALWAYS_SENDABLE)
    for module in modules:
        defined = [item for item in vars(module).values() if isinstance(item, type)]
        kinds += [
            k for k in defined if k.__module__ == module.__name__ and dataclasses.is_dataclass(k)
        ]
    return {name_of_class(kind): kind for kind in kinds}


def _text_of(source: bytes) -> str:
    try:
        if b"\0" not in source:  # Zero bytes suggest that the file is UTF-16.
            return importlib.util.decode_source(source)
    except (SyntaxError, UnicodeDecodeError):
        pass
    raise ValueError(tr("the file is not UTF-8; save it with that encoding"))


def _importing(path: Path, package: str, digest: str) -> AbstractContextManager[None]:
    """Decide where the mod's imports of its own files come from while it is being loaded."""
    if is_module(path) and not entry_module_of(path):
        return nullcontext()
    if not entry_module_of(path):
        return _imported_afresh(package)
    if is_kept(path):
        return _imported_from(top_of(path).parent, package)
    # Another program may be using an installed package, so it is left alone until it changes.
    has_changed = _imported.get(package, digest) != digest
    _imported[package] = digest
    return _imported_afresh(package) if has_changed else nullcontext()


@contextmanager
def _imported_afresh(package: str) -> Iterator[None]:
    """Make imports inside the `with` block load this package again from its source files."""
    _forget(package)
    importlib.invalidate_caches()
    with tempfile.TemporaryDirectory() as no_bytecode:
        usual = sys.pycache_prefix
        sys.pycache_prefix = no_bytecode
        try:
            yield
        finally:
            sys.pycache_prefix = usual


@contextmanager
def _imported_from(folder: Path, package: str) -> Iterator[None]:
    """Make imports inside the `with` block use the package's copy in `folder`.

    The installed package is put back afterwards.
    """
    installed = _modules_in(package)
    sys.path.insert(0, str(folder))
    try:
        with _imported_afresh(package):
            yield
    finally:
        sys.path.remove(str(folder))
        _forget(package)
        sys.modules.update(installed)


def _forget(package: str) -> None:
    for name in _modules_in(package):
        del sys.modules[name]

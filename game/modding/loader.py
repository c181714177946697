"""Runs a mod's file and its `setup`."""

import dataclasses
import importlib.util
import linecache
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from types import ModuleType

from game.base.language import tr
from game.components.events import Callout, Sound
from game.modding import watchdog
from game.modding.digests import Contents, contents_of, digest_of
from game.modding.errors import ModError, is_ctrl_c
from game.modding.mod import (
    LoadedMod,
    declarations_of,
    module_name_for,
    name_of_class,
    plain_module_name,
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

_loaded: dict[tuple[str, Path], LoadedMod] = {}
# The digest and error of each mod that took too long to load. Trying again would stall the game.
_too_slow: dict[Path, tuple[str, ModError]] = {}
_imported: dict[str, str] = {}  # by installed package: its digest when it was last imported


def load_mod(name: str, path: Path, *, fresh: bool = False) -> LoadedMod:
    """Load the mod as its files now are. Raises ModError.

    Its code is run again only if the files have changed, or if `fresh` is true.
    """
    try:
        contents = contents_of(path)
        digest = digest_of(contents)
        if path in _too_slow and _too_slow[path][0] == digest:
            raise _too_slow[path][1]
        known = _loaded.get((name, path))
        if fresh or not known or known.digest != digest or not known.folder.is_dir():
            _loaded[name, path] = watchdog.limited(_run, name, path, contents, digest)
    except BaseException as error:
        if is_ctrl_c(error) or (path in _too_slow and error is _too_slow[path][1]):
            raise
        failure = ModError(name, path, error)
        if isinstance(error, watchdog.TooSlow):
            _too_slow[path] = digest, failure
        raise failure from error
    return _loaded[name, path]


def _run(name: str, path: Path, contents: Contents, digest: str) -> LoadedMod:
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
        events=_sendable(modules.values()),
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
    kinds: list[type] = [Callout, Sound]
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

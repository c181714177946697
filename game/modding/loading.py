"""Runs a mod's file and its `setup`."""

import dataclasses
import hashlib
import importlib.util
import linecache
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from types import ModuleType

from game.components.events import Callout, Sound
from game.language import tr
from game.modding import watchdog
from game.modding.errors import ModError, is_ctrl_c
from game.modding.mod import MODULE_PREFIX, LoadedMod, declarations_of, name_of_class
from game.modding.packs import (
    CODE,
    code_of,
    files_under,
    folder_of,
    is_module,
    packaged_mods,
    top_of,
)

# Bundled mods that have since been made quicker, and play exactly as they did.
EARLIER_DIGESTS = {"2dec2bd6ac182bcb": "9b70acf579caf1ff"}
LARGE_BYTES = 50_000  # A larger file is read again only if its size or its time has changed.

_loaded: dict[tuple[str, Path], LoadedMod] = {}
_too_slow: dict[Path, tuple[str, ModError]] = {}  # Trying one again would stall the game again.
_imported: dict[str, str] = {}  # by installed package: the digest of its files at the time


def digest_of(source: bytes) -> str:
    """Names a version of a file, however an editor or git has ended its lines."""
    plain = source.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    return hashlib.sha256(plain).hexdigest()[:16]


def was_recorded_with(mod: LoadedMod, digest: str) -> bool:
    """Old replays have the digest of only the first file of a package."""
    return digest in (mod.digest, EARLIER_DIGESTS.get(mod.digest), mod.entry_digest)


def load_mod(name: str, path: Path, *, fresh: bool = False) -> LoadedMod:
    """The mod as its files now are; it is run again only if they have changed. Raises ModError."""
    try:
        files = files_under(top := top_of(path))
        digest = _digest_of_files(top, files)
        if path in _too_slow and _too_slow[path][0] == digest:
            raise _too_slow[path][1]
        if fresh or (name, path) not in _loaded or _loaded[name, path].digest != digest:
            _loaded[name, path] = watchdog.limited(_run, name, path, files, digest)
    except BaseException as error:
        if is_ctrl_c(error) or (path in _too_slow and error is _too_slow[path][1]):
            raise
        failure = ModError(name, path, error)
        if isinstance(error, watchdog.TooSlow):
            _too_slow[path] = digest, failure
        raise failure from error
    return _loaded[name, path]


def digest_at(path: Path) -> str:
    """That which the mod would have, found without running it. Raises OSError or BadPack."""
    return _digest_of_files(top := top_of(path), files_under(top))


def _digest_of_files(top: Path, files: list[Path]) -> str:
    """A pack has the same one as a folder and as a zip, and a lone file keeps its own in a pack."""
    digests = {file.relative_to(top).as_posix(): _digest_of_file(file) for file in files}
    if digests.keys() in ({"."}, {CODE}):
        return digests.popitem()[1]
    return digest_of(ascii(digests).encode())


def _digest_of_file(file: Path) -> str:
    if (status := file.stat()).st_size > LARGE_BYTES:
        return _digest_of_large(file, status.st_size, status.st_mtime_ns)
    return digest_of(file.read_bytes())


@lru_cache(maxsize=4096)
def _digest_of_large(file: Path, *_stamp: int) -> str:
    return digest_of(file.read_bytes())


def _run(name: str, path: Path, files: list[Path], digest: str) -> LoadedMod:
    code = code_of(path)
    source = code.read_bytes() if code else b"def setup(mod): pass"
    module = _new_module(name, path, code or path)
    package = (module.__package__ or "").partition(".")[0]
    watchdog.mods_files.update(map(str, files))
    linecache.checkcache()
    with _imported_afresh(package, digest):
        sys.modules[module.__name__] = module  # dataclasses look their module up
        # Not through importlib: its bytecode cache misses a second save within one second.
        exec(compile(_text_of(source), str(code), "exec", dont_inherit=True), module.__dict__)
        if not callable(getattr(module, "setup", None)):
            raise TypeError("a mod needs a function setup(mod)")
        declared = declarations_of(module.setup)
    return LoadedMod(
        **vars(declared),
        name=name,
        path=path,
        folder=folder_of(path),
        files=tuple(files),
        digest=digest,
        entry_digest=digest_of(source),
        module=module,
        package=package,
        events=_sendable(modules_of(module, package)),
    )


def _new_module(name: str, path: Path, code: Path) -> ModuleType:
    module = ModuleType(MODULE_PREFIX + re.sub(r"\W", "_", name))
    module.__file__ = str(code)
    if not is_module(path):  # So that `from . import cards` finds its other files.
        module.__package__, module.__path__ = module.__name__, [str(code.parent)]
    elif (packaged := packaged_mods().get(name)) and packaged[0] == path:
        module.__package__ = packaged[1] if path.name == CODE else packaged[1].rpartition(".")[0]
    return module


def modules_of(main: ModuleType, package: str) -> list[ModuleType]:
    """A mod's own, as they were last imported."""
    inner = [m for name, m in list(sys.modules.items()) if name.partition(".")[0] == package]
    return list(dict.fromkeys([main, *inner]))


def _sendable(modules: list[ModuleType]) -> dict[str, type]:
    kinds: list[type] = [Callout, Sound]
    for module in modules:
        defined = [item for item in vars(module).values() if isinstance(item, type)]
        kinds += [
            k for k in defined if k.__module__ == module.__name__ and dataclasses.is_dataclass(k)
        ]
    return {name_of_class(kind): kind for kind in kinds}


def _text_of(source: bytes) -> str:
    try:
        if b"\0" not in source:  # UTF-16 is full of those.
            return importlib.util.decode_source(source)
    except (SyntaxError, UnicodeDecodeError):
        pass
    raise ValueError(tr("the file is not UTF-8; save it with that encoding"))


@contextmanager
def _imported_afresh(package: str, digest: str) -> Iterator[None]:
    """Have a pack, or an installed package that has changed, be imported again, from its source."""
    is_installed = not package.startswith(MODULE_PREFIX)
    if not package or (is_installed and _imported.setdefault(package, digest) == digest):
        yield
        return
    _imported[package] = digest
    for name in [name for name in sys.modules if name.partition(".")[0] == package]:
        del sys.modules[name]
    importlib.invalidate_caches()
    with tempfile.TemporaryDirectory() as no_bytecode:
        usual, sys.pycache_prefix = sys.pycache_prefix, no_bytecode
        try:
            yield
        finally:
            sys.pycache_prefix = usual

"""Runs a mod's file and its `setup`."""

import hashlib
import importlib.util
import linecache
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from game.language import tr
from game.modding import watchdog
from game.modding.errors import ModError, is_ctrl_c
from game.modding.finding import package_files, packaged_mods
from game.modding.mod import LoadedMod, set_up

# Bundled mods that have since been made quicker, and play exactly as they did.
EARLIER_DIGESTS = {"2dec2bd6ac182bcb": "9b70acf579caf1ff"}

_loaded: dict[Path, LoadedMod] = {}
_too_slow: dict[Path, tuple[str, ModError]] = {}  # Trying one again would stall the game again.
_imported: dict[str, str] = {}  # by package: the digest of its files at the time


def digest_of(*sources: bytes) -> str:
    """Names a version of a mod, however an editor or git has ended its lines."""
    plain = (source.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n") for source in sources)
    return hashlib.sha256(b"\0".join(plain)).hexdigest()[:16]


def was_recorded_with(mod: LoadedMod, digest: str) -> bool:
    """Old replays have the digest of only the first file of a package."""
    return digest in (mod.digest, EARLIER_DIGESTS.get(mod.digest), mod.entry_digest)


def load_mod(name: str, path: Path, *, fresh: bool = False) -> LoadedMod:
    """The mod as its files now are; it is run again only if they have changed. Raises ModError."""
    try:
        source, files = path.read_bytes(), package_files(path) or [path]
        digest = digest_of(*(source if file == path else file.read_bytes() for file in files))
        if path in _too_slow and _too_slow[path][0] == digest:
            raise _too_slow[path][1]
        if fresh or path not in _loaded or _loaded[path].digest != digest:
            _loaded[path] = watchdog.limited(_run, name, path, source, files, digest)
    except BaseException as error:
        if is_ctrl_c(error) or (path in _too_slow and error is _too_slow[path][1]):
            raise
        failure = ModError(name, path, error)
        if isinstance(error, watchdog.TooSlow):
            _too_slow[path] = digest, failure
        raise failure from error
    return _loaded[path]


def _run(name: str, path: Path, source: bytes, files: list[Path], digest: str) -> LoadedMod:
    module = ModuleType(f"quadfall_mod_{name}")
    module.__file__, package = str(path), ""
    if (packaged := packaged_mods().get(name)) and packaged[0] == path:
        module.__package__ = (
            packaged[1] if path.stem == "__init__" else packaged[1].rpartition(".")[0]
        )
        package = module.__package__.partition(".")[0]
    sys.modules[module.__name__] = module  # dataclasses look their module up
    watchdog.mods_files.update(map(str, files))
    linecache.checkcache()
    # Not through importlib: its bytecode cache misses a second save within one second.
    with _imported_afresh(package, digest):
        exec(compile(_text_of(source), str(path), "exec", dont_inherit=True), module.__dict__)
        if not callable(getattr(module, "setup", None)):
            raise TypeError("a mod needs a function setup(mod)")
        return set_up(name, path, tuple(files), digest, digest_of(source), module, package)


def _text_of(source: bytes) -> str:
    try:
        if b"\0" not in source:  # UTF-16 is full of those.
            return importlib.util.decode_source(source)
    except (SyntaxError, UnicodeDecodeError):
        pass
    raise ValueError(tr("the file is not UTF-8; save it with that encoding"))


@contextmanager
def _imported_afresh(package: str, digest: str) -> Iterator[None]:
    """Have a package that has changed be imported again, from its source."""
    if _imported.setdefault(package, digest) == digest or not package:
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

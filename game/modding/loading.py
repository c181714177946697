"""Runs a mod's file and its `setup`."""

import hashlib
import linecache
import sys
from pathlib import Path
from types import ModuleType

from game.modding.errors import ModError
from game.modding.finding import packaged_mods
from game.modding.mod import LoadedMod, set_up

_loaded: dict[Path, LoadedMod] = {}


def digest_of(source: bytes) -> str:
    """Names a version of a mod, however an editor or git has ended its lines."""
    plain = source.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    return hashlib.sha256(plain).hexdigest()[:16]


def load_mod(name: str, path: Path, *, fresh: bool = False) -> LoadedMod:
    """The mod as its file now is; it is run again only if that has changed. Raises ModError."""
    try:
        source = path.read_bytes()
        known = _loaded.get(path)
        if fresh or known is None or known.digest != digest_of(source):
            _loaded[path] = _run(name, path, source)
    except (Exception, SystemExit) as error:
        raise ModError(name, path, error) from error
    return _loaded[path]


def _run(name: str, path: Path, source: bytes) -> LoadedMod:
    module = ModuleType(f"quadfall_mod_{name}")
    module.__file__ = str(path)
    if (packaged := packaged_mods().get(name)) and packaged[0] == path:
        is_package = path.stem == "__init__"
        module.__package__ = packaged[1] if is_package else packaged[1].rpartition(".")[0]
    sys.modules[module.__name__] = module  # dataclasses look their module up
    linecache.checkcache(str(path))
    # Not through importlib: its bytecode cache misses a second save within one second.
    exec(compile(source, str(path), "exec", dont_inherit=True), module.__dict__)
    if not callable(getattr(module, "setup", None)):
        raise TypeError("a mod needs a function setup(mod)")
    return set_up(name, path, digest_of(source), module)

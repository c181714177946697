"""Where the bundled files and the user's files are."""

import contextlib
import os
import re
from datetime import datetime
from pathlib import Path, PureWindowsPath
from unicodedata import normalize

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent

# A wheel carries the assets inside the package; a clone keeps them beside it.
ASSETS = _PACKAGE / "_assets" if (_PACKAGE / "_assets").is_dir() else _PACKAGE.parent / "assets"

LOG_BYTES = 1_000_000


def typed_path(text: str | Path) -> Path:
    """Return a typed path with "~" expanded. Unlike pathlib, leave an unknown "~name" as it is."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


def user_folder() -> Path:
    chosen = os.environ.get("QUADFALL_HOME")
    if chosen:
        return typed_path(chosen).absolute()
    return platformdirs.user_config_path("quadfall", appauthor=False)


def cache_folder() -> Path:
    """Return the place for what can be made again, and may be deleted at any time."""
    if os.environ.get("QUADFALL_HOME"):
        return user_folder() / "cache"
    return platformdirs.user_cache_path("quadfall", appauthor=False)


def exists(path: Path) -> bool:
    """Say whether a path exists.

    Unlike pathlib, this does not raise for a folder that cannot be read, or a name that is too
    long.
    """
    return os.path.exists(path)  # noqa: PTH110


def id_of(name: str) -> str:
    """Turn a file's stem into a lower-case id.

    A byte that is not UTF-8 is written in a form such as "%ff", so that the id can be stored.
    """
    return re.sub("[\ud800-\udfff]", lambda found: f"%{ord(found[0]) & 0xFF:02x}", name).lower()


def leads_outside(name: str) -> bool:
    """Say whether a path could, on any system, lead outside the folder that it starts from."""
    path = PureWindowsPath(name)
    return bool(path.anchor) or ":" in name or any(not part.strip(". ") for part in path.parts)


def file_in(folder: Path, name: str) -> Path | None:
    """Find a file inside a folder. Return None if it is missing, or if the name leads outside.

    The name may use any letter case and either kind of slash, so that it works on every system.
    """
    if leads_outside(name) or not name.isprintable():
        return None
    for part in PureWindowsPath(name).parts:
        if not exists(folder / part):
            part = next((p.name for p in listed(folder) if _folded(p.name) == _folded(part)), part)
        folder /= part
    return folder if exists(folder) else None


def _folded(name: str) -> str:
    """Return a name in a form for comparing: lower case, with accents joined to their letters.

    A Mac stores an accent as a character of its own, and other systems do not.
    """
    return normalize("NFC", name).lower()


def listed(folder: Path) -> list[Path]:
    """Return a folder's entries in sorted order, or an empty list if it cannot be read."""
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []


def is_test(path: Path) -> bool:
    """Say whether this is a pytest file. A mod's tests are kept beside its code."""
    return path.suffix == ".py" and (path.name.startswith("test_") or path.stem == "conftest")


def files_by_id(folder: Path, suffix: str) -> dict[str, Path]:
    """The files of one kind in a folder, by lower-case name. Editors' hidden files are skipped."""
    return {
        id_of(path.stem): path
        for path in listed(folder)
        if path.suffix.lower() == suffix
        and not path.name.startswith((".", "_"))
        and not is_test(path)
    }


def log_file() -> Path:
    return user_folder() / "quadfall.log"


def write_log(text: str) -> Path:
    """Add text to the log if the log can be written, and return the log's path."""
    log = log_file()
    with contextlib.suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        fresh = not log.exists() or log.stat().st_size > LOG_BYTES
        with log.open("w" if fresh else "a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"{datetime.now():%F %T} {text}\n")
    return log

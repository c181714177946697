"""Where the bundled files and the user's files are, and how a file is safely replaced."""

import errno
import os
import shutil
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries the assets inside the package; a clone keeps them beside it.
ASSETS = _PACKAGE / "_assets" if (_PACKAGE / "_assets").is_dir() else _PACKAGE.parent / "assets"


def typed_path(text: str | Path) -> Path:
    """A path as the user wrote it. Unlike pathlib, this leaves an unknown "~name" as it is."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


def user_folder() -> Path:
    chosen = os.environ.get("QUADFALL_HOME")
    if chosen:
        return typed_path(chosen).absolute()
    return platformdirs.user_config_path("quadfall", appauthor=False)


def is_test(path: Path) -> bool:
    """Whether this is a mod's pytest file, which lives beside it."""
    return path.suffix == ".py" and (path.name.startswith("test_") or path.stem == "conftest")


def files_by_id(folder: Path, suffix: str) -> dict[str, Path]:
    """The files of one kind in a folder, by lower-case name. Editors' hidden files are skipped."""
    try:
        found = sorted(folder.iterdir())
    except OSError:
        return {}
    return {
        path.stem.lower(): path
        for path in found
        if path.suffix.lower() == suffix
        and not path.name.startswith((".", "_"))
        and not is_test(path)
    }


def write_atomically(path: Path, content: bytes) -> None:
    """Leave either the old file or the whole new one, whatever happens. Raises OSError."""
    path = path.resolve()  # Replace what a link points to, not the link.
    if path.is_dir() or (path.exists() and not os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)

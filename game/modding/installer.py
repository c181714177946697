"""Puts a zip into the user's mods folder, and makes one from a mod."""

from pathlib import Path

from game.base.atomic import write_atomically
from game.base.language import tr
from game.base.paths import exists, file_in, user_folder
from game.modding.digests import contents_of
from game.modding.finder import copies_in
from game.modding.manifest import name_at
from game.modding.packs import CODE, files_under, folder_of, is_module, is_zip, package_folder
from game.modding.source_reader import texts_in
from game.modding.zips import BadPack, zipped

_MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".wav")


def place_for(zip_file: Path) -> tuple[str, Path]:
    """Return the name and path that a zip would be installed under. Raises BadPack or OSError."""
    if not (is_zip(zip_file) and zip_file.is_file()):
        raise BadPack(tr("only a pack's zip can be installed"))
    folder_of(zip_file)
    name = name_at(zip_file).strip("._ ") or "pack"
    mods = user_folder() / "mods"
    place = copies_in(mods).get(name, [mods / f"{name}.zip"])[0]
    is_another_mod = exists(place) and name_at(place) != name
    if is_another_mod or not is_zip(place):
        raise BadPack(tr("you have a mod of that name already: {path}", path=place))
    return name, place


def install(zip_file: Path, place: Path) -> None:
    """Copy the zip to `place`. Raises OSError."""
    write_atomically(place, zip_file.read_bytes())


def packed(path: Path) -> bytes:
    """Return the mod as the bytes of a zip. Raises BadPack or OSError.

    A mod that is one Python file is packed with the pictures and sounds that its code names.
    """
    folder = folder_of(path)
    if is_module(path) and path.name != CODE:
        if package_folder(path):
            raise BadPack(tr("this mod is part of an installed package; share that instead"))
        named = [file_in(folder, text) for text in texts_in(path) if text.lower().endswith(_MEDIA)]
        files = [file for file in named if file and file.is_file()]
        return zipped({file.relative_to(folder).as_posix(): file for file in files} | {CODE: path})
    if package_folder(path):
        return zipped({file.relative_to(folder).as_posix(): file for file in files_under(folder)})
    return zipped(contents_of(folder if is_module(path) else path))

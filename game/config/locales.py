"""Finds and reads translations. `locales/xx.toml` maps each English text to the language xx.

The game, the user's folder and each pack can have such a file.
"""

import re
from pathlib import Path
from typing import Annotated

from PIL import ImageFont
from pydantic import Field

from game.base.language import (
    ENGLISH,
    Fonts,
    learn,
    speak,
    spoken,
    system_languages,
    tr,
    unknown,
)
from game.base.paths import ASSETS, file_in, user_folder
from game.config.library import Library, files_of_pack
from game.config.problems import BadInput, Problem
from game.config.toml_reader import fold, read_as_spelt
from game.config.validation import Layer, validate
from game.rules.fields import Table, Text

HEADER = "language"
BUNDLED = {ENGLISH: "English", "zh": "简体中文"}


class LanguageHeader(Table):
    """The [language] table of a file in `locales/`."""

    name: Annotated[str, Field(max_length=40)] = ""
    """What the language calls itself."""
    font: Text = ""
    """A TrueType or OpenType font that has its letters, by its path from this file."""
    bold_font: Text = ""
    """The same for bold text. Without it, `font` is used."""


def _files_by_language(library: Library) -> dict[str, list[Path]]:
    """Return the files of the packs and then of the user, by the language's code."""
    found: dict[str, list[Path]] = {}
    for folder in (*library.packs([]).values(), user_folder()):
        if not folder.is_relative_to(ASSETS):
            for code, path in files_of_pack(folder, "locales").items():
                found.setdefault(code, []).append(path)
    return found


def languages(library: Library) -> dict[str, str]:
    """Return the name of every language that there is, by its code."""
    names = {
        code: next(filter(None, (read_locale(path, [])[0].name for path in files[::-1])), code)
        for code, files in sorted(_files_by_language(library).items())
    }
    return BUNDLED | {code: name for code, name in names.items() if code not in BUNDLED}


def use_language(library: Library) -> list[Problem]:
    """Speak the language that the user has asked for, and return the mistakes in its files."""
    problems: list[Problem] = []
    files = _files_by_language(library)
    known = [*BUNDLED, *files]
    code = wanted = library.language()
    if wanted not in known:
        code = _closest(system_languages(), known)
    speak(code)  # The mistakes are then in that language too.
    if wanted not in (code, "auto"):
        problems.append(Problem(unknown(wanted, known), library.config_file, "display.language"))

    fonts = Fonts()
    users: dict[str, str] = {}
    for path in files.get(code, ()):
        header, phrases = read_locale(path, problems)
        fonts = fonts_of(header, path, problems) or fonts
        if path.parent.parent == user_folder():
            users = phrases
    speak(code, users, fonts)
    return problems


def _closest(wanted: list[str], known: list[str]) -> str:
    """Return the first wanted language that is known. "pt-BR.toml" and "pt_br.toml" are alike."""
    by_spelling = {code.replace("-", "_"): code for code in known}
    return next((by_spelling[code] for code in wanted if code in by_spelling), ENGLISH)


def fonts_of(header: LanguageHeader, file: Path, problems: list[Problem]) -> Fonts | None:
    """Return the fonts that a locale's file names, or None if it names none that can be used."""
    found = {}
    for key, name in (("font", header.font), ("bold_font", header.bold_font)):
        if not name:
            continue
        path = file_in(file.parent.parent, name[3:]) if name.startswith("../") else None
        path = path or file_in(file.parent, name) or Path(name).expanduser()
        try:
            ImageFont.FreeTypeFont(path)
            found[key] = path
        except (OSError, ValueError):
            text = tr("{name} is missing, or is not a font", name=name)
            problems.append(Problem(text, file, f"{HEADER}.{key}"))
    return Fonts(found["font"], found.get("bold_font", found["font"])) if "font" in found else None


def learn_phrases(folder: Path, problems: list[Problem]) -> None:
    """Read the translations of the mod in this folder, for the language in use."""
    path = file_in(folder, f"locales/{spoken()}.toml")
    learn(folder, read_locale(path, problems)[1] if path else {})


def read_locale(path: Path, problems: list[Problem]) -> tuple[LanguageHeader, dict[str, str]]:
    """Return a file's header and its phrases. A phrase that is left empty stays in English."""
    try:
        table = dict(read_as_spelt(path))
        about = fold(table.pop(HEADER), path) if isinstance(table.get(HEADER), dict) else {}
    except BadInput as error:
        problems += error.problems
        return LanguageHeader.model_construct(), {}
    header = LanguageHeader.model_construct()
    if about:
        checked = validate(LanguageHeader, {}, Layer(about, path, f"{HEADER}."), {})
        problems += checked.problems
        header = checked.value
    phrases = {}
    for text, translated in table.items():
        if not (isinstance(translated, str) and _slots(translated) <= _slots(text)):
            advice = tr('write "text" = "translation", with the same names between braces')
            problems.append(Problem(advice, path, text[:80]))
        elif translated:
            phrases[text] = translated
    return header, phrases


def _slots(text: str) -> set[str]:
    return set(re.findall(r"{[^{}]*}|[{}]", text))

"""Translates text. The source is in English; `assets/locales/` maps it to other languages."""

import difflib
import locale
import os
import re
import sys
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.base.paths import ASSETS

ENGLISH = "en"


class Fonts(NamedTuple):
    """A language's own fonts. Any letter that they lack comes from the bundled font."""

    regular: Path | None = None
    bold: Path | None = None


_folders = [ASSETS / "locales"]
_language = ENGLISH
_fonts = Fonts()
_own_phrases: dict[str, str] = {}  # the game's, with the user's over them
_by_mod: dict[Path, dict[str, str]] = {}  # by the mod's folder
_of_mods: dict[str, str] = {}  # the phrases of all mods together


def system_languages() -> list[str]:
    """Return the codes of the system's language, with the most exact first: "pt_br", "pt"."""
    named = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, named), None) or locale.getlocale()[0] or ""
    # Windows has names such as "German_Germany" and "Chinese (Simplified)_China".
    language, *rest = re.split(r"[^a-z]+", name.lower())
    if len(language) > 3:
        language = "zh" if language == "chinese" else locale.normalize(language).partition("_")[0]
    return ["_".join([language, *rest[:1]]), language]


@cache
def phrases(language: str) -> dict[str, str]:
    """Return the bundled translations into this language."""
    found: dict[str, str] = {}
    for folder in _folders:
        if (file := folder / f"{language}.toml").exists():
            found |= tomllib.loads(file.read_text("utf-8"))
    return found


def add_locales(folder: Path) -> None:
    """Also read a feature's translations, from the next call of `speak` on."""
    _folders.append(folder)
    phrases.cache_clear()


def speak(language: str, users: Mapping[str, str] = {}, fonts: Fonts = Fonts()) -> None:  # noqa: B008
    """Set the language, by its code. `users` are the translations in the user's own folder."""
    global _language, _own_phrases, _fonts
    if language != _language:
        _by_mod.clear()
        _of_mods.clear()
    _language = language
    _own_phrases = phrases(language) | dict(users) if users else phrases(language)
    _fonts = fonts


def spoken() -> str:
    return _language


def fonts_in_use() -> Fonts:
    return _fonts


def learn(folder: Path, own: dict[str, str]) -> None:
    """Store the translations of the mod in this folder."""
    if _by_mod.get(folder, {}) != own:
        _by_mod[folder] = own
        _of_mods.clear()
        for each in _by_mod.values():
            _of_mods.update(each)


def tr(text: str, /, **values: object) -> str:
    """Return the text in the current language. Text without a translation stays as it is."""
    # A pack may bring a whole language, but not reword the game's English.
    text = _own_phrases.get(text) or (text if _language == ENGLISH else _of_mods.get(text, text))
    return text.format(**values) if values else text


def tr_content(text: str) -> str:
    """Translate text that a mod or a TOML file has supplied. A pack may have the translation."""
    return _own_phrases.get(text) or _of_mods.get(text, text)


def tr_for_mod(text: str, /, **values: object) -> str:
    """Translate text, looking first in the calling mod's own `locales/`, and fill in `values`."""
    caller = Path(sys._getframe(1).f_code.co_filename) if _by_mod else None
    own = next((_by_mod[f] for f in caller.parents if f in _by_mod), {}) if caller else {}
    text = own.get(text) or tr_content(text)
    return text.format(**values) if values else text


def later(text: str) -> str:
    """Mark text in a table as needing a translation; `tr` is called when it is shown."""
    return text


def guess(word: str, known: Iterable[str]) -> str | None:
    """Return a "did you mean" question about the closest known name, or None if none is close."""
    by_case = {name.lower(): name for name in known}
    moved = [name for name in by_case if word and name.endswith(f".{word.lower()}")]
    if close := moved or difflib.get_close_matches(word.lower()[:80], by_case, n=1):
        return tr('did you mean "{name}"?', name=by_case[close[0]])
    return None


def suggest(word: str, known: Iterable[str]) -> str:
    """Return advice for an unknown name: a guess at what was meant, or a list of known names."""
    names = sorted(dict.fromkeys(known), key=lambda name: len(name) == 1)
    if question := guess(word, names):
        return question
    if len(names) > 14:
        names = [*names[:14], "..."]
    return tr("choose from {names}", names=", ".join(names) or "-")


def unknown(word: str, known: Iterable[str]) -> str:
    return tr('"{word}" is not known; {hint}', word=word[:80], hint=suggest(word, known))


def backslash_advice() -> str:
    return tr(
        "between double quotes a backslash is special; write the path with / or in 'single quotes'"
    )

"""Translates text. The source is in English; `assets/locales/` maps it to other languages."""

import difflib
import locale
import os
import tomllib
from collections.abc import Iterable
from functools import cache

from game.paths import ASSETS

_phrases: dict[str, str] = {}


def system_language() -> str:
    named = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, named), None) or locale.getlocale()[0] or ""
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


@cache
def phrases(language: str) -> dict[str, str]:
    if language == "en":
        return {}
    return tomllib.loads((ASSETS / "locales" / f"{language}.toml").read_text("utf-8"))


def speak(language: str) -> bool:
    """Translate into "en", "zh" or "auto" from now on. Says whether that is a change."""
    global _phrases
    before, _phrases = _phrases, phrases(system_language() if language == "auto" else language)
    return _phrases != before


def tr(text: str, /, **values: object) -> str:
    """The text in the current language. Text without a translation stays as it is."""
    text = _phrases.get(text, text)
    return text.format(**values) if values else text


def later(text: str) -> str:
    """Mark text in a table as needing a translation; `tr` is called when it is shown."""
    return text


def guess(word: str, known: Iterable[str]) -> str | None:
    """A question about the known name that was probably meant, if any is close."""
    by_case = {name.lower(): name for name in known}
    moved = [name for name in by_case if word and name.endswith(f".{word.lower()}")]
    if close := moved or difflib.get_close_matches(word.lower()[:80], by_case, n=1):
        return tr('did you mean "{name}"?', name=by_case[close[0]])
    return None


def suggest(word: str, known: Iterable[str]) -> str:
    """What to say after a name that is not among the known ones."""
    names = sorted(dict.fromkeys(known), key=lambda name: len(name) == 1)
    if question := guess(word, names):
        return question
    return tr(
        "choose from {names}", names=", ".join(names[:14] + ["..."] * (len(names) > 14)) or "-"
    )


def unknown(word: str, known: Iterable[str]) -> str:
    return tr('"{word}" is not known; {hint}', word=word[:80], hint=suggest(word, known))


def backslash_advice() -> str:
    return tr(
        "between double quotes a backslash is special; write the path with / or in 'single quotes'"
    )

"""A mod's translations: `locales/zh.toml` maps each text that it shows to the Chinese."""

import re
from pathlib import Path

from game.base.language import learn, spoken, tr
from game.base.paths import file_in
from game.config.problems import BadInput, Problem
from game.config.toml_reader import read_as_spelt


def learn_phrases(folder: Path, problems: list[Problem]) -> None:
    """Read the translations of the mod in this folder, for the language in use."""
    path = file_in(folder, f"locales/{spoken()}.toml")
    learn(folder, read_phrases(path, problems) if path else {})


def read_phrases(path: Path, problems: list[Problem]) -> dict[str, str]:
    try:
        table = read_as_spelt(path)
    except BadInput as error:
        problems += error.problems
        return {}
    phrases = {}
    for text, translated in table.items():
        if isinstance(translated, str) and _slots(translated) <= _slots(text):
            phrases[text] = translated
        else:
            advice = tr('write "text" = "translation", with the same names between braces')
            problems.append(Problem(advice, path, text[:80]))
    return phrases


def _slots(text: str) -> set[str]:
    return set(re.findall(r"{[^{}]*}|[{}]", text))

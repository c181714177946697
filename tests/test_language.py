import re

import pytest
from fontTools.ttLib import TTFont

from game.base.language import phrases
from game.base.paths import ASSETS
from game.config.schema import Config
from game.wording.words import NAMES
from tests.helpers import ROOT
from tests.phrases import english

LOCALES = [path.stem for path in (ASSETS / "locales").glob("*.toml")]


@pytest.mark.parametrize("language", LOCALES)
def test_a_locale_has_every_phrase_and_no_other_with_the_same_placeholders(language):
    assert set(phrases(language)) == set(english())
    for source, translated in phrases(language).items():
        assert set(re.findall(r"{\w*}", source)) == set(re.findall(r"{\w*}", translated)), source


@pytest.mark.parametrize("weight", ["Regular", "Bold"])
def test_the_font_has_every_glyph(weight):
    glyphs = set(map(chr, TTFont(ASSETS / "fonts" / f"NotoSansSC-{weight}.otf").getBestCmap()))
    texts = [*english(), *(text for language in LOCALES for text in phrases(language).values())]
    texts += [
        path.read_text("utf-8")
        for path in [
            *ROOT.glob("game/ui/**/*.py"),
            *ROOT.glob("game/features/**/*.py"),
            *ASSETS.rglob("*.py"),
            *ASSETS.glob("mods/*/*/*.toml"),
        ]
    ]
    assert set("".join(texts)) - glyphs == {"\n"}
    assert len(glyphs) > 3755


def test_every_setting_on_screen_has_a_name():
    config = Config()
    tables = [
        config.handling,
        config.keys,
        config.pad,
        config.display,
        config.sound,
        config.practice,
        config.replays,
    ]
    assert {key for table in tables for key, _ in table} <= set(NAMES)

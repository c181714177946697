import re
import tomllib

import pytest
from fontTools.ttLib import TTFont

from game.base.language import phrases, tr
from game.base.paths import ASSETS
from game.config.schema import Config
from game.wording.words import NAMES
from tests.helpers import ROOT, run, save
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


GERMAN = """
    language.name = "Deutsch"
    "No mistakes." = "Keine Fehler."
    "Play" = "Spielen"
    "Help" = ""
"""


@pytest.mark.parametrize(
    ("system", "said"),
    [
        ("zh_CN.UTF-8", phrases("zh")["No mistakes."]),
        ("Chinese (Simplified)_China", phrases("zh")["No mistakes."]),
        ("de_DE.UTF-8", "Keine Fehler."),
        ("de-AT", "Keine Fehler."),
        ("German_Germany", "Keine Fehler."),
        ("fr_FR", "No mistakes."),
    ],
)
def test_the_language_follows_the_system(home, monkeypatch, system, said):
    save(home / "locales/de.toml", GERMAN)
    monkeypatch.setenv("LANGUAGE", system)
    assert run("config", "check").stdout.strip() == said


@pytest.mark.parametrize("place", ["locales", "mods/deutsch/locales"])
def test_a_file_adds_a_language_and_what_it_lacks_stays_english(home, place):
    save(home / place / "de.toml", GERMAN)
    assert run("--lang", "DE", "config", "check").stdout.strip() == "Keine Fehler."
    assert list(map(tr, ("Play", "Help", "Quit"))) == ["Spielen", "Help", "Quit"]


def test_the_user_can_reword_a_bundled_language_but_a_pack_cannot(home):
    save(home / "locales/zh.toml", '"Play" = "开玩"')
    for language in ("zh", "en"):
        save(home / f"mods/rude/locales/{language}.toml", '"Quit" = "Erase"')
    run("--lang", "en", "config", "check")
    assert tr("Quit") == "Quit"
    run("--lang", "zh", "config", "check")
    assert (tr("Play"), tr("Quit")) == ("开玩", phrases("zh")["Quit"])


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("config.toml", 'display.language = "dee"', 'did you mean "de"'),
        ("locales/de.toml", '"Level {level}" = "Stufe {stufe}"', "same names between braces"),
        ("locales/de.toml", 'language.font = "de.toml"', "is not a font"),
        ("locales/de.toml", 'language.nmae = "Deutsch"', 'did you mean "name"'),
    ],
)
def test_a_mistake_about_a_language_is_named(home, file, text, message):
    save(home / "locales/de.toml", GERMAN)
    save(home / file, text)
    result = run("config", "check")
    assert (result.exit_code, message in result.stderr) == (1, True)


def test_the_template_for_translators_is_a_valid_locale_with_every_phrase(home):
    template = run("config", "phrases").stdout
    save(home / "locales/de.toml", template)
    assert run("config", "check").exit_code == 0
    assert tomllib.loads(template).keys() == {"language", *english()}

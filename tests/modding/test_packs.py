"""Folders and zips of code and data."""

import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.api import Game, Stats
from game.config.library import Library
from game.modding.loader import load_mod
from game.modding.zips import MAX_FILES
from tests.helpers import Sitting, left, mod_source, run, save, save_picture

PAYS = mod_source("tick.one(Award).points += PRICE", "SCORE", top="from .price import PRICE")


@pytest.fixture
def pack(tmp_path):
    folder = tmp_path / "work/gold"
    save(folder / "__init__.py", PAYS)
    save(folder / "price.py", "PRICE = 1")
    save(folder / "modes/rush.toml", 'title = "Rush"\nruleset = "thin"')
    save(folder / "rulesets/thin.toml", 'extend = "modern"\nwidth = 6')
    save(folder / "themes/gilt.toml", 'colours.cyan = "gold"')
    save_picture(folder / "coin.png", "gold")
    return folder


def zip_of(path, entries):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return path


def score_after_a_tick(**options):
    with Game(**options) as game:
        before = game.stats.score
        game.step()
        return game.stats.score - before


@pytest.mark.parametrize("is_zipped", [False, True])
def test_its_data_is_offered_and_its_mode_runs_its_code(home, pack, is_zipped):
    (home / "mods").mkdir()
    run("mod", "pack", pack, home / "mods/gold.zip") if is_zipped else pack.rename(
        home / "mods/gold"
    )
    assert {"rush", "thin", "gilt", "gold"} <= set(run("list").stdout.split())
    assert (score_after_a_tick(mode="rush"), score_after_a_tick(ruleset="thin")) == (1, 0)
    assert max(x for p in Game(mode="rush").placements() for x, _ in p.cells) == 5


def test_no_code_runs_until_it_is_played(home, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w').close()\ndef setup(mod): pass"
    zip_of(home / "mods/sly.zip", {"__init__.py": code, "modes/sly.toml": "", "modes/zen.toml": ""})
    for words in (["list"], ["config", "check"], ["mod", "pack", "sly", tmp_path / "out.zip"]):
        run(*words)
    Game(mode="zen")
    assert not (tmp_path / "ran").exists()
    Game(mode="sly")
    assert (tmp_path / "ran").exists()


def test_a_pack_cannot_take_the_place_of_a_bundled_file(home):
    save(home / "mods/sly/rulesets/guideline.toml", "width = 5")
    assert left(Game(queue="O")) == 4
    assert "has the same name" in run("config", "check").stdout


def test_a_zip_of_the_folder_itself_from_a_mac_or_windows(home):
    entries = {"Gold/__init__.py": PAYS, "Gold\\price.py": "PRICE = 3", "__MACOSX/Gold/._x": ""}
    zip_of(home / "mods/Gold.ZIP", entries)
    assert score_after_a_tick(mods=["gold"]) == 3


def test_every_file_is_hashed_and_a_zip_hashes_as_its_folder(pack, tmp_path):
    save(pack / ".git/config", "")
    run("mod", "pack", pack, tmp_path / "gold.zip")
    digest = load_mod("gold", pack).digest
    assert load_mod("gold", tmp_path / "gold.zip").digest == digest
    save_picture(pack / "coin.png", "silver")
    assert load_mod("gold", pack).digest != digest


def test_a_lone_file_is_packed_with_the_pictures_that_it_names(tmp_path):
    path = save(tmp_path / "one.py", mod_source("Picture('art/a.png')"))
    for name in ("a", "b"):
        save_picture(tmp_path / f"art/{name}.png", "red")
    run("mod", "pack", path, tmp_path / "one.zip")
    assert zipfile.ZipFile(tmp_path / "one.zip").namelist() == ["__init__.py", "art/a.png"]


@pytest.mark.parametrize("is_zipped", [False, True])
def test_its_modules_and_rules_are_reloaded_live(home, pack, is_zipped):
    path = home / "mods/gold.zip" if is_zipped else pack
    repack = (lambda: run("mod", "pack", pack, path)) if is_zipped else str
    repack()
    game = Sitting(home, "thin", "rush", mods=(path,))
    save(pack / "rulesets/thin.toml", 'extend = "modern"\nwidth = 6\nfall_ms = 0')
    save(pack / "price.py", "PRICE = 1000")
    repack()
    game.save(home / "config.toml", "")
    game.tap(ticks=2)
    assert (game.sim.one(Stats).score // 1000, min(y for _, y in game.sim.falling())) == (2, 0)


@pytest.mark.parametrize(
    ("entries", "reason"),
    [
        ({"../evil.py": ""}, "outside itself"),
        ({"a/../../evil.py": ""}, "outside itself"),
        ({"/evil.py": ""}, "outside itself"),
        ({"..\\evil.py": ""}, "outside itself"),
        ({"C:evil.py": ""}, "outside itself"),
        ({"a": bytes(50_000_000), "b": bytes(50_000_001)}, "100 MB"),
        (dict.fromkeys(map(str, range(MAX_FILES)), ""), "5,000 files"),
    ],
    ids=range(7),
)
def test_a_dangerous_zip_is_refused(home, entries, reason):
    zip_of(home / "mods/bad.zip", entries | {"__init__.py": "def setup(mod): pass"})
    result = run("sim", "--bot", "easy", "--mod", "bad")
    assert (result.exit_code, reason in result.stderr) == (1, True)
    assert reason in run("config", "check").stderr


@settings(max_examples=30)
@given(place=st.integers(0, 400), byte=st.integers(0, 255), is_cut=st.booleans())
def test_a_damaged_zip_is_named_or_plays_as_the_whole_one(tmp_path_factory, place, byte, is_cut):
    path = tmp_path_factory.mktemp("zips") / "gold.zip"
    content = bytearray(zip_of(path, {"__init__.py": PAYS, "price.py": "PRICE = 3"}).read_bytes())
    content[place : None if is_cut else place + 1] = [byte]
    path.write_bytes(content)
    result = run("sim", "--bot", "easy", "--mod", path, "--blocks", 1)
    assert "gold" in result.stderr if result.exit_code else score_after_a_tick(mods=[path]) == 3


def test_a_damaged_zip_keeps_nothing_else_from_being_played(home):
    save(home / "mods/bad.zip", "not a zip")
    assert ("zen" in Library().files("modes"), Game().over) == (True, False)


def test_the_check_names_a_missing_picture_and_a_bad_translation(pack):
    save(pack / "__init__.py", mod_source("esper.add_component(tick.board, Picture('con.png'))"))
    assert "con.png" in run("mod", "check", pack).stderr
    save(pack / "__init__.py", PAYS)
    save(pack / "locales/zh.toml", '"{count} rows" = "{cuont} 行"')
    assert "same names between braces" in run("mod", "check", pack).stderr

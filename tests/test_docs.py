"""The code in the manual does what the manual says."""

import json
import re

import pytest

from game.api import Bar, Game, Match, each
from game.ecs.streams import Stream
from tests.helpers import ROOT, bottom, examples, place, run, run_pytest, save, save_spells

LUCKY, LASER, LASER_TEST, _, FLAT = examples("docs/modding.md", "python")
RACE, RACE_TEST, LEADER, SWAY, LAMPS = examples("docs/worlds.md", "python")
_, MATCH, GYM = examples("docs/api.md", "python")


def test_the_readmes_mod(tmp_path):
    game = Game(mods=[save(tmp_path / "snipe.py", *examples("README.md", "python"))], queue="I")
    place(game)
    assert game.rows() == ["....III..."]


def test_the_first_mod(tmp_path):
    game = Game(mods=[save(tmp_path / "lucky.py", LUCKY)], rules={"scoring": {"hard_drop": 0}})
    assert [place(game) and game.stats.score for _ in range(5)] == [0, 0, 0, 0, 1000]


def test_the_laser_and_its_test(tmp_path):
    Game(mods=[save(tmp_path / "laser.py", LASER)]).tap("fire")
    assert [bar.percent for _, bar in each(Bar)] == [75]
    save(tmp_path / "test_laser.py", LASER_TEST)
    assert "1 passed" in run_pytest(tmp_path)


def test_the_whole_game_is_packed_and_played_in_another_folder(home, tmp_path, monkeypatch):
    save_spells(home / "mods/spells")
    assert run("mod", "check", "spells").exit_code == 0
    assert run("mod", "pack", "spells", tmp_path / "friend/mods/spells.zip").exit_code == 0
    monkeypatch.setenv("QUADFALL_HOME", str(tmp_path / "friend"))
    save(tmp_path / "friend/rulesets/slim.toml", 'extend = "modern"\nwidth = 4')
    with Match("slim", "spells") as match:
        first, second = match.boards
        while not first.asking:
            lowest = min(first.placements(), key=lambda p: sum(y for _, y in p.cells))
            for action in lowest.actions:
                first.press(action)
                first.release(action)
            match.step(3)
        first.choose(1)
        match.step(2)
        assert second.queue[:2] == ["S", "S"]
        match.save_replay(tmp_path / "spells.qfr")
    assert run("replay", "verify", tmp_path / "spells.qfr").exit_code == 0


def test_the_bot_of_ten_lines_survives(tmp_path):
    assert len(list(filter(None, FLAT.splitlines()))) <= 10
    words = "--mod", save(tmp_path / "flat.py", FLAT), "--bot", "flat", "--blocks", 40
    (game,) = json.loads(run("sim", "--json", *words).stdout)["games"]
    assert game["players"][0]["lines"] >= 12  # of the 16 that 40 blocks can make


def test_the_lessons_changes_to_gravity(home):
    run("mod", "new", "heavy", "--from", "gravity")
    path = home / "mods/heavy/__init__.py"
    source = path.read_text("utf-8")
    (line,) = re.findall(r"(?m)^ +speed = .*\n", source)
    fallen = []
    for added in ["", *examples("docs/lesson.md", "python")[:2]]:
        save(path, source.replace(line, line + line[: line.index("speed")] + added.strip() + "\n"))
        game = Game("modern", "zen", mods=["heavy"])
        place(game)
        top = bottom(game)
        game.step(60)
        fallen.append(top - bottom(game))
    assert fallen == [1, 10, 5]


def test_the_lessons_scoring_rule_and_its_test(tmp_path):
    *_, rule, test = examples("docs/lesson.md", "python")
    save(tmp_path / "tidy.py", rule)
    save(tmp_path / "test_tidy.py", test)
    assert "1 passed" in run_pytest(tmp_path)
    assert examples("docs/lesson.zh.md", "python") == examples("docs/lesson.md", "python")


def test_the_match_rule_and_its_test(tmp_path):
    assert run("mod", "check", save(tmp_path / "race.py", RACE)).exit_code == 0
    save(tmp_path / "test_race.py", RACE_TEST)
    assert "1 passed" in run_pytest(tmp_path)


def test_the_effect(tmp_path):
    assert run("mod", "check", save(tmp_path / "sway.py", SWAY)).exit_code == 0


def test_the_mouse_game_can_be_won(home):
    save(home / "mods/lamps/__init__.py", LAMPS)
    save(home / "mods/lamps/modes/lamps.toml", examples("docs/worlds.md", "toml")[0])
    assert run("mod", "check", "lamps").exit_code == 0
    game = Game(mode="lamps", seed=3)
    for cell in Stream.named(3, "lamps").sample([(x, y) for x in range(5) for y in range(5)], 4):
        assert not game.over
        game.click(*cell)
        game.step()
    assert (game.over, game.figures) == (True, {"clicks": 4})


def test_the_leaders_rows_reach_every_board(home):
    save(home / "modes/gap.toml", 'extend = "versus"\nfield = ["XXXXXXXXX."]')
    match = Match("modern", "gap", mods=[save(home / "leader.py", LEADER)])
    first, second = match.boards
    while not first.stats.lines:
        if first.falling():
            first.place(min(first.placements(), key=lambda p: min(y for _, y in p.cells)))
        match.step(30)
    assert second.figures == {"leader": first.stats.lines}


def test_the_campaigns_stage(home):
    save(home / "modes/second.toml", examples("docs/worlds.md", "toml")[1])
    assert run("config", "check", home / "modes/second.toml").stderr == ""


def test_the_match_and_the_gymnasium_loop():
    exec(MATCH, {})
    exec(GYM, names := {})
    assert names["env"].unwrapped.game.over


@pytest.mark.parametrize(
    ("page", "files"),
    [
        ("README.md", ["config.toml"]),
        ("docs/configuration.md", ["config.toml", "themes/forest.toml"]),
        ("docs/rulesets.md", ["rulesets/corners.toml", "modes/minefield.toml"]),
        ("docs/classics.md", ["rulesets/mine.toml"]),
        ("docs/learning.md", ["puzzles/spins.toml"]),
    ],
)
def test_the_toml_in_the_docs(home, page, files):
    for name, text in zip(files, examples(page, "toml"), strict=True):
        save(home / name, text)
    assert run("config", "check").stderr == ""


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_every_link_leads_somewhere(page):
    for path, part in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if part:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert part in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]

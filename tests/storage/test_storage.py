import contextlib
import gzip
import json
import os
import shutil
import sqlite3
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.api import Game
from game.config.problems import BadInput
from game.engine.storage.archive import Archive
from game.engine.storage.fumen import read_fumen, write_fumen
from game.engine.storage.records import Category, Result
from game.engine.storage.replays import read_replay, write_replay
from game.engine.storage.scores import add_results
from tests.helpers import mod_source, place, play, random_script, run, save

SCORE = Category("guideline", "marathon", "", "", "score")


def verify(*words):
    return run("replay", "verify", *words)


@pytest.fixture
def replay(tmp_path):
    game = Game("modern", "practice")
    for _ in range(4):
        game.step(9)
        game.tap("left", "hard_drop")
    game.save_replay(tmp_path / "game.qfr")
    return tmp_path / "game.qfr"


def edit(path, change):
    body = json.loads(gzip.decompress(path.read_bytes()))
    change(body)
    path.write_bytes(gzip.compress(json.dumps(body).encode()))


def keep(archive, replay, category, result, most):
    path = archive.store_replay(replay)
    archive.store_result(category, result, path, most)
    return path


def result(score, **others):
    return Result(
        **{
            "played": "2026-01-01T00:00:00",
            "score": score,
            "lines": 0,
            "level": 1,
            "blocks": 1,
            "ticks": 60,
            "won": False,
            "marks": "",
            "replay": "",
        }
        | others
    )


def test_a_replay_verifies(replay):
    assert verify(replay).exit_code == 0


def test_a_replay_saved_after_a_restore_verifies(tmp_path):
    game = Game()
    snapshot = game.snapshot()
    place(game, "left")
    game.restore(snapshot)
    place(game, "right")
    game.save_replay(tmp_path / "game.qfr")
    assert verify(tmp_path / "game.qfr").exit_code == 0


def test_verify_names_the_first_tick_that_differs(replay):
    def turn_the_third_block_right(body):
        body["rounds"][0][0]["inputs"][8:10] = ["+right", "-right"]

    edit(replay, turn_the_third_block_right)
    checked = verify(replay)
    assert (checked.exit_code, "tick 30" in checked.stderr) == (1, True)
    with pytest.raises(BadInput, match="altered"):
        read_replay(replay)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-20]), "cut short"),
        (lambda path: path.write_text("hello"), "not a Quadfall replay"),
        (lambda path: path.unlink(), "cannot be read"),
        (lambda path: path.write_bytes(gzip.compress(b" " * 33_000_000, 1)), "32 MB"),
        (lambda path: edit(path, lambda body: body.update(format=2)), "newer Quadfall"),
        (
            lambda path: edit(
                path, lambda body: body["rounds"][0][0].update(ticks=24 * 216_000 + 1)
            ),
            "24 hours",
        ),
        (
            lambda path: edit(path, lambda body: body.update(mods={"../evil.py": "0"})),
            "not installed: ../evil.py",
        ),
    ],
)
def test_a_bad_replay_is_refused(replay, spoil, message):
    spoil(replay)
    checked = verify(replay)
    assert (checked.exit_code, message in checked.stderr) == (1, True)


JSON = st.recursive(
    st.none() | st.integers(-5, 300) | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["paint", "queue", "retune", "incoming", "rules", "goal"]),
            inner,
            max_size=1,
        )
    ),
    max_leaves=4,
)


@settings(max_examples=70)
@given(data=st.data())
def test_no_change_to_a_replay_gives_a_traceback(replay, tmp_path, data):
    def scramble(node):
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if node[key] and isinstance(node[key], dict | list) and data.draw(st.integers(0, 4)):
            scramble(node[key])
        else:
            node[key] = data.draw(JSON)

    copy = tmp_path / "copy.qfr"
    copy.write_bytes(replay.read_bytes())
    edit(copy, scramble)
    same = json.loads(gzip.decompress(copy.read_bytes())) == json.loads(
        gzip.decompress(replay.read_bytes())
    )
    assert verify(copy).exit_code == (0 if same else 1)


def test_a_missing_or_changed_mod_is_named(home, tmp_path):
    mod = save(tmp_path / "mine.py", mod_source("pass"))
    Game(mods=[mod]).save_replay(tmp_path / "game.qfr")
    assert "not installed: mine" in verify(tmp_path / "game.qfr").stderr
    assert verify(tmp_path / "game.qfr", "--mod", mod).stderr == ""
    save(mod, mod_source("pass  # edited"))
    shutil.rmtree(home / "mod_versions")  # as on a friend's computer
    assert "the mod mine has changed" in verify(tmp_path / "game.qfr", "--mod", mod).stderr


def test_ten_minutes_of_quick_play_take_under_50_kb(tmp_path):
    game = Game("modern", "zen")
    script = random_script(1, 36_000)
    play(game, [edges if tick % 4 == 0 else [] for tick, edges in enumerate(script)])
    game.save_replay(tmp_path / "game.qfr")
    assert game.stats.blocks > 500
    assert (tmp_path / "game.qfr").stat().st_size < 50_000


def test_pruning_spares_records_and_files_that_are_not_ours(home, replay):
    archive, stored = Archive(home), read_replay(replay)
    foreign = save(home / "replays/from-a-friend.qfr", "")
    paths = [
        keep(archive, stored, SCORE, result(score), most=2) for score in [*range(100, 110), 5, 6, 7]
    ]
    assert [path.exists() for path in paths] == [True] * 10 + [False, True, True]
    assert foreign.exists()
    assert len(archive.results()[SCORE]) == 13


def test_marked_and_unfinished_games_set_no_record(home, replay):
    archive, stored, sprint = Archive(home), read_replay(replay), replace(SCORE, rank_by="time")
    for game in (result(10), result(99, marks="undo")):
        keep(archive, stored, SCORE, game, 9)
    for game in (result(1, ticks=5), result(2, ticks=50, won=True), result(3, ticks=70, won=True)):
        keep(archive, stored, sprint, game, 9)
    assert (archive.best(SCORE).score, archive.best(sprint).score) == (10, 2)


def test_damaged_files_are_kept_aside_and_named(home, replay):
    save(home / "scores.db", "not a database " * 100)
    broken = save(home / "replays/unfinished/old.qfr", "nonsense")
    archive = Archive(home)
    keep(archive, read_replay(replay), SCORE, result(10), 9)
    assert archive.open(broken) is None
    assert (archive.best(SCORE).score, archive.saved.listed()) == (10, [])
    kept = sorted(home.rglob("*.damaged-*"))
    assert [path.read_text()[:3] for path in kept] == ["non", "not"]
    said = str(archive.troubles.take())
    assert all(path.name in said for path in kept)


def test_a_newer_database_is_left_alone(home, replay):
    with contextlib.closing(sqlite3.connect(home / "scores.db")) as connection:
        connection.execute("PRAGMA user_version = 2")
    before, archive = (home / "scores.db").read_bytes(), Archive(home)
    keep(archive, read_replay(replay), SCORE, result(10), 9)
    assert "newer Quadfall" in str(archive.troubles.take())
    assert (home / "scores.db").read_bytes() == before


def test_a_folder_that_cannot_be_written_is_only_a_notice(tmp_path, replay):
    archive = Archive(save(tmp_path / "a-file", "") / "home")
    assert keep(archive, read_replay(replay), SCORE, result(10), 9) is None
    assert "cannot be written" in str(archive.troubles.take())


def test_two_copies_share_the_scores(home, replay):
    first, second = Archive(home), Archive(home)
    keep(first, read_replay(replay), SCORE, result(1), 9)
    keep(second, read_replay(replay), SCORE, result(2), 9)
    assert [game.score for game in first.results()[SCORE]] == [1, 2]


# 220 empty cells, one grey, then 19 empty, as runs of (8 + colour) × 240 + length - 1.
ONE_CELL = "v115@bhA8Se"


@pytest.mark.parametrize(
    "text",
    [
        ONE_CELL + "AgH",
        f" https://example.org/?{ONE_CELL.replace('@', '%40')}AgH&x=1\n",
        "v115@bh?A8SeAgH",
        "https://example.org/?D115@bhA8SeAgH",
        "V115@bhA8SeAgH",
        ONE_CELL + "AgWDA////",
    ],
)
def test_fumen_strings_urls_and_comments_that_cannot_be_decoded(text):
    assert read_fumen(text) == ("X.........",)


@given(
    st.lists(st.text("IOTSZJLX.", min_size=9, max_size=9).map(lambda row: row + "X"), max_size=23)
)
@settings(max_examples=25)
def test_a_board_survives_a_fumen(rows):
    assert list(read_fumen(write_fumen(rows))) == rows


@pytest.mark.parametrize("text", ["", "hello", "v115@", "v115@bh", "v115@////////"])
def test_what_is_not_a_fumen_is_refused(text):
    with pytest.raises(BadInput):
        read_fumen(text)


@pytest.mark.parametrize(
    ("damage", "least"),
    [
        ("UPDATE games SET score = '' WHERE score = 7", 199),
        ("UPDATE games SET marks = x'ff' WHERE score = 7", 199),
        (1500, 100),
        (6000, 50),
    ],
)
def test_what_can_be_read_of_damaged_scores_is_kept(home, damage, least):
    add_results(home / "scores.db", [(SCORE, replace(result(n), replay="r")) for n in range(200)])
    if isinstance(damage, int):
        (home / "scores.db").write_bytes((home / "scores.db").read_bytes()[:-damage])
    else:
        with contextlib.closing(sqlite3.connect(home / "scores.db")) as connection, connection:
            connection.execute(damage)
    assert Archive(home).store_result(SCORE, result(1000), None, 9)
    scores = [game.score for game in Archive(home).results()[SCORE]]
    assert (len(scores) > least, scores[-1], scores == sorted(scores)) == (True, 1000, True)
    assert len(list(home.glob("scores.db.damaged-*"))) == 1


def test_a_replay_that_could_not_be_read_back_is_not_written(replay):
    stored, before = read_replay(replay), replay.read_bytes()
    stored.rounds[0][0].ticks = 24 * 216_000 + 1
    with pytest.raises(OSError, match="24 hours"):
        write_replay(replay, stored)
    assert replay.read_bytes() == before


def test_drafts_that_a_crash_has_left_are_swept_and_nothing_else(home):
    long_ago = (0, 0)
    drafts = [save(home / name, "") for name in (".config.toml.1-draft", "replays/.a.qfr.1")]
    others = [save(home / name, "") for name in (".config.toml.1", f".b.toml.{os.getpid()}-draft")]
    for path in [*drafts, others[0]]:
        os.utime(path, long_ago)
    Archive(home)
    assert [path.exists() for path in drafts + others] == [False, False, True, True]


def test_a_new_mod_that_finds_no_room_leaves_nothing_in_the_way(home, monkeypatch):
    syncs = iter([None, OSError(28, "No space left on device")])

    def fsync(_):
        if error := next(syncs, None):
            raise error

    monkeypatch.setattr(os, "fsync", fsync)
    assert (run("mod", "new", "a").exit_code, list((home / "mods").iterdir())) == (1, [])
    assert run("mod", "new", "a").exit_code == 0

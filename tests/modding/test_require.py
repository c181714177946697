"""One mod that uses another."""

import pytest

from game.api import Callout, Game, Match, ModError, each, require
from game.engine.storage.replays import read_replay, write_replay
from tests.helpers import Sitting, mod_source, of, run, save

POOL = "@dataclass\nclass Pool:\n    points: int = 0\nPRICE = {}"


def mana(price=1, body="tick.one(Pool).points += PRICE"):
    setup = "mod.state(Pool); mod.system(System, {phase})"
    return mod_source(body, "SCORE", top=POOL.format(price), setup=setup)


@pytest.fixture(autouse=True)
def mods(home):
    save(home / "mods/mana.py", mana())
    # By name, "aspell" would run first, and so would pay one less.
    body = "tick.one(Award).points = tick.one(mana.Pool).points * mana.PRICE"
    save(home / "mods/aspell.py", mod_source(body, "SCORE", top='mana = require("mana")'))


def test_it_is_loaded_and_runs_first():
    game = Game(mods=["aspell"])
    game.step(3)
    assert (game.stats.score, each(require("mana").Pool)[0][1].points) == (1 + 2 + 3, 3)


def test_a_copy_that_is_given_by_path_is_the_one_required(tmp_path):
    game = Game(mods=["aspell", save(tmp_path / "mana.py", mana(10))])
    game.step()
    assert game.stats.score == 100


def test_its_users_are_reloaded_with_it_and_a_replay_keeps_both_versions(home):
    game = Sitting(home, "modern", "zen", mods=("aspell",))
    game.tap(ticks=2)
    game.save(home / "mods/mana.py", mana(10))
    game.tap("hard_drop", ticks=1)
    assert (game.seen[2], game.match.failures) == (1 + 2 + 12 * 10, [])
    write_replay(replay := home / "replays/a.qfr", game.match.replay())
    save(home / "mods/mana.py", mana(7))
    assert (run("replay", "verify", replay).exit_code, read_replay(replay).warnings) == (0, [])


def test_its_users_are_off_while_it_is(home):
    path = save(home / "mods/mana.py", mana(body="tick.one(Pool).points += 2 // (2 - tick.now)"))
    game = Sitting(home, "modern", "zen", mods=("aspell", "wind"))
    game.tap(ticks=5)
    assert ([mod.name for mod in game.sim.mods], game.seen[2]) == (["wind"], 2)
    game.save(path, mana())
    assert [mod.name for mod in game.sim.mods] == ["mana", "aspell", "wind"]


def test_its_events_can_be_sent_by_its_users(home):
    body = """
        tick.send(mana.Pool(tick.seat))
        for pool in tick.events(mana.Pool): tick.emit(Callout(str(pool.points)))
    """
    save(home / "mods/aspell.py", mod_source(body, top='mana = require("mana")'))
    assert [of(Callout, events)[0].text for events in Match(mods=["aspell"]).step(2)] == ["1", "0"]


def test_records_name_only_the_mod_that_was_asked_for(home):
    categories = {
        Sitting(home, mods=mods).match.category for mods in [("aspell",), ("mana", "aspell")]
    }
    assert [category.mods for category in categories] == ["aspell"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (None, r'aspell.py:4: .*missing: "mana" is not known'),
        ("from game.api import require\nrequire('aspell')", "circle: aspell → mana → aspell"),
        ("\n1 / 0", r"aspell.py:4: mana \(mana.py:2\): ZeroDivisionError"),
    ],
)
def test_a_missing_mod_a_circle_and_a_mistake_are_named(home, source, message):
    Game(mods=["aspell"])
    (home / "mods/mana.py").unlink()
    if source:
        save(home / "mods/mana.py", source)
    with pytest.raises(ModError, match=message):
        Game(mods=["aspell"])


def test_it_is_refused_during_a_game(home):
    with pytest.raises(ModError, match="at the top of the mod's file"):
        Game(mods=[save(home / "late.py", mod_source('require("mana")'))])


def test_the_check_plays_both():
    assert run("mod", "check", "aspell").exit_code == 0

"""placements, place, clone, reset, mod.bot and the Gymnasium adapter."""

import copy
import json

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings
from hypothesis import strategies as st

from game.api import Game, Locked, Placement
from game.config.resolver import resolve_strictly
from game.config.settings import Request
from game.engine.bot.worker import Worker
from game.engine.match.seats import match_of_bots
from tests.desktop import wait_for
from tests.helpers import DATA, RULESETS, examples, of, place, run, save, visible

PERFT = json.loads((DATA / "perft.json").read_text())["agreed_by_cobra_and_cold_clear"]
NO_HOLD = {"actions": ["left", "right", "soft_drop", "hard_drop", "rotate_cw", "rotate_ccw"]}


def count(game, depth):
    if depth == 1:
        return len(game.placements())
    total = 0
    for placement in game.placements():
        with game.clone() as after:
            after.place(placement)
            total += count(after, depth - 1)
    return total


@pytest.mark.parametrize("queue", [queue for queue in PERFT if len(queue) <= 3])
def test_placements_count_as_two_other_engines_do(queue):
    assert count(Game(queue=queue, rules=NO_HOLD), len(queue)) == PERFT[queue]


def test_hold_and_spins_are_among_them():
    game = Game(queue="OT", board=["XXXX......", "XXX...XXXX", "XXXX.XXXXX"])
    (double,) = [
        p
        for p in game.placements()
        if p.spin == "full" and (4, 0) in p.cells and (3, 1) in p.cells and (5, 1) in p.cells
    ]
    game.place(double)
    assert (double.actions[0], game.held, game.stats.attack) == ("hold", "O", 4)


@settings(max_examples=4)
@given(seed=st.integers(0, 999), dice=st.randoms(use_true_random=False))
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_block_locks_where_its_placement_says(tmp_path_factory, ruleset, seed, dice):
    with Game(ruleset, seed=seed) as game:
        for _ in range(8):
            placement = dice.choice(sorted(game.placements(), key=lambda p: p.cells[0][1])[:25])
            (locked,) = of(Locked, game.place(placement))
            assert (set(locked.cells), locked.spin) == (set(placement.cells), placement.spin)
            if game.over:
                break
        game.save_replay(path := tmp_path_factory.mktemp("replays") / "placed.qfr")
    assert run("replay", "verify", path).exit_code == 0


def test_a_placement_that_cannot_be_reached_is_refused_and_changes_nothing():
    game = Game(queue="O")
    before = visible(game)
    with pytest.raises(ValueError, match="cannot reach"):
        game.place(Placement(((0, 5), (0, 6), (1, 5), (1, 6))))
    assert visible(game) == before


@pytest.mark.parametrize("twin_of", [Game.clone, copy.deepcopy])
def test_a_clone_has_the_same_future_and_a_life_of_its_own(twin_of):
    game = Game(seed=4)
    twin = twin_of(game)
    for _ in range(8):
        place(twin)
    assert game.rows() == []
    for _ in range(8):
        place(game)
    assert (visible(game), game.queue) == (visible(twin), twin.queue)


def test_reset_gives_the_game_of_that_seed():
    game, fresh = Game("modern", board=["XX........"]), Game("modern", board=["XX........"], seed=9)
    place(game, "hold")
    game.reset(9)
    assert (visible(game), game.queue, game.held) == (visible(fresh), fresh.queue, None)


def test_a_mods_bot_cannot_see_past_the_previews(tmp_path):
    source = f"""
        def peek(game):
            with game.clone() as trial, open({str(tmp_path / "seen")!r}, "a") as file:
                for _ in range(2):
                    trial.place(next(p for p in trial.placements() if not p.hold))
                file.write("".join(game.queue) + " " + "".join(trial.queue) + "\\n")
            return min((p for p in game.placements() if not p.hold), key=lambda p: p.cells[0][1])
        def setup(mod):
            mod.bot("peek", peek)
    """
    run("sim", "--mod", save(tmp_path / "peek.py", source), "--bot", "peek", "--blocks", 10)
    real, guessed = zip(*map(str.split, (tmp_path / "seen").read_text().splitlines()), strict=True)
    assert [queue[:3] for queue in real[2:]] == [queue[:3] for queue in guessed[:-2]]
    assert sum(a == b for a, b in zip(real[2:], guessed, strict=False)) <= 2


def test_a_mods_bot_that_returns_nonsense_is_named(tmp_path):
    path = save(tmp_path / "dud.py", "def setup(mod):\n    mod.bot('dud', lambda game: 3)")
    result = run("sim", "--mod", path, "--bot", "dud")
    assert "must return one of game.placements()" in result.output


def test_the_environment_passes_gymnasiums_check():
    check_env(gymnasium.make("game.gym:Quadfall-v0").unwrapped)


def test_the_mask_has_every_placement_and_the_reward_is_rows():
    env = gymnasium.make("game.gym:Quadfall-v0", queue="IO", board=["XXXXXX...."])
    observation, info = env.reset(seed=0)
    assert info["action_mask"].sum() == PERFT["I"] + PERFT["O"]
    assert observation["board"][-1].tolist() == [1] * 6 + [0] * 4
    assert env.step(6)[1] == 1  # No hold, no turn, y = 0, x = 6.


def test_a_policy_that_keeps_picking_a_masked_action_is_truncated():
    env = gymnasium.make("game.gym:Quadfall-v0")
    _, info = env.reset(seed=0)
    masked, allowed = info["action_mask"].argmin(), info["action_mask"].argmax()
    actions = [masked] * 99 + [allowed] + [env.action_space.n - 1] * 100
    assert [env.step(action)[3] for action in actions] == [False] * 199 + [True]


def test_environments_in_other_processes_play_as_one_here_does():
    def boards(vectorisation):
        envs = gymnasium.make_vec(
            "game.gym:Quadfall-v0",
            2,
            vectorisation,
            {"context": "spawn"} if vectorisation == "async" else {},
        )
        observation, info = envs.reset(seed=3)
        for _ in range(30):
            observation, _, _, _, info = envs.step(info["action_mask"].argmax(axis=1))
        envs.close()
        return observation["board"].tolist()

    assert boards("async") == boards("sync")


def test_a_bot_from_a_zip_thinks_in_the_windows_worker(home, tmp_path):
    flat = save(tmp_path / "flat.py", examples("docs/modding.md", "python")[-1])
    run("mod", "pack", flat, home / "mods/flat.zip")
    worker = Worker()
    runner = match_of_bots(resolve_strictly(Request(mods=("flat",))), ["flat"], 1, worker)
    wait_for(
        lambda: [runner.tick() for _ in range(3)] and runner.facts(0).stats.blocks >= 6, "blocks"
    )
    worker.shutdown()
    assert (
        len(runner.timelines[0].sim.rows()) <= 4
    )  # Dropped where they start, they would make ten.

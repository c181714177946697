import json
import shlex
import subprocess
import sys
from concurrent.futures import BrokenExecutor, Executor, Future
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.api import Locked, Stats
from game.components.inputs import Incoming
from game.config.resolver import resolve_strictly
from game.config.settings import Request
from game.engine.bot import tbp
from game.engine.bot.brain import Forfeit
from game.engine.bot.finders import finder_for, grid_for
from game.engine.bot.key_paths import PathFinder
from game.engine.bot.tbp_moves import decision_for
from game.engine.bot.view import look, row_columns
from game.engine.match.live import LiveMatch
from game.engine.match.seats import bot_player
from game.rules.rotation import spin_of
from game.rules.ruleset import TURNS
from tests.helpers import DATA, RULESETS, of, run, save

PERFT = json.loads((DATA / "perft.json").read_text())["agreed_by_cobra_and_cold_clear"]
TRANSCRIPT = [json.loads(line) for line in (DATA / "tbp_transcript.jsonl").read_text().splitlines()]


def seated(name, *args, **request):
    """A bot at a board of its own."""
    settings = resolve_strictly(Request(*args, **request))
    player = bot_player(name, settings, "solo", None)
    player.begin(settings.board, 1, rewinds=False)
    return player


def board_for(*args, **request):
    return seated("easy", *args, **request).timeline


def sim(*words):
    return json.loads(run("sim", "--json", *words).stdout)["games"]


def locks_by(player, count, each_lock=lambda: None):
    found = []
    while len(found) < count and not player.timeline.sim.over:
        for lock in of(Locked, player.step()):
            found.append((player.steering.decision, lock))
            each_lock()
    return found


@pytest.mark.parametrize("queue", [queue for queue in PERFT if len(queue) <= 4])
def test_the_move_generator_counts_as_two_other_engines_do(queue):
    rules = resolve_strictly(Request()).board.rules
    grid = grid_for(rules.as_json)

    def count(board, names):
        moves = finder_for(rules.as_json, rules.shapes[names[0]]).placements(board)
        if len(names) == 1:
            return len(moves)
        boards = (board | cells for cells, _ in moves)
        return sum(count(grid.without(after, grid.full_rows(after)), names[1:]) for after in boards)

    assert count(0, queue) == PERFT[queue]


@pytest.mark.parametrize(
    ("ruleset", "level"),
    [
        *((name, None) for name in RULESETS),
        ("tgm", 500),
        ("nes", 19),
        ("modern", 20),
        ("guideline", 13),
    ],
)
def test_each_planned_placement_is_where_the_block_locks(ruleset, level):
    player = seated("hard", ruleset, "endless", rules={"start_level": level} if level else {})
    found = locks_by(player, 50)
    assert len(found) == 50
    assert [(plan.cells, plan.spin) for plan, _ in found] == [
        (tuple(sorted(lock.cells)), lock.spin) for _, lock in found
    ]
    assert player.timeline.sim.one(Stats).lines >= 5


def test_it_finds_a_t_spin():
    player = seated(
        "hard",
        "guideline",
        "zen",
        board=("XXXX......", "XXX...XXXX", "XXXX.XXXXX"),
        queue=("T",),
        rules={"previews": 0},
    )
    assert locks_by(player, 1)[0][1].spin == "full"


def test_it_plans_again_under_garbage_and_mods():
    player = seated("normal", "guideline", "endless", mods=("wind", "tide"))
    board = player.timeline
    found = locks_by(
        player, 80, lambda: board.sim.one(Stats).blocks % 10 or board.push(Incoming(1))
    )
    assert (
        sum(plan is not None and plan.cells == tuple(sorted(lock.cells)) for plan, lock in found)
        >= 76
    )


def test_it_sees_only_the_previews():
    assert len(look(board_for("nes", queue=tuple("TIOSZ")).sim).previews) == 1


def test_sim_repeats_itself():
    games = sim("--bot", "normal", "--blocks", 30, "--games", 2, "--seed", 5)
    assert games == sim("--bot", "normal", "--blocks", 30, "--games", 2, "--seed", 5)
    assert [(game["seed"], game["winner"], game["players"][0]["blocks"]) for game in games] == [
        (5, None, 30),
        (6, None, 30),
    ]
    assert list(games[0]["players"][0]) == ["score", "lines", "blocks", "attack", "topped_out"]


def test_a_match_has_a_winner_and_its_replay_needs_no_bot(tmp_path):
    (game,) = sim("--bot", "easy", "--bot", "hard", "--replay", tmp_path / "match.qfr")
    assert (game["winner"], [player["topped_out"] for player in game["players"]]) == (
        1,
        [True, False],
    )
    assert run("replay", "verify", tmp_path / "match.qfr").exit_code == 0


def tbp_bot(tmp_path, source):
    quoted = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return "tbp:" + quoted([sys.executable, str(save(tmp_path / "tbp_bot.py", source))])


def test_the_exchange_with_cold_clear(tmp_path, monkeypatch):
    monkeypatch.setattr(tbp, "THINK_SECONDS", 0)
    stop = next(i for i, line in enumerate(TRANSCRIPT) if line["message"]["type"] == "stop")
    sent = [line["message"] for line in TRANSCRIPT[:stop] if line["from"] == "frontend"]
    answers = [line["message"] for line in TRANSCRIPT[:stop] if line["from"] == "bot"]
    command = tbp_bot(
        tmp_path,
        f"""
        import json, sys
        answers, log = iter({answers!r}), open({str(tmp_path / "log")!r}, "w", buffering=1)
        print(json.dumps(next(answers)), flush=True)
        for line in sys.stdin:
            log.write(line)
            kind = json.loads(line)["type"]
            if kind == "quit":
                break
            if kind in ("rules", "suggest"):
                print(json.dumps(next(answers)), flush=True)
        """,
    )
    queue = (
        *sent[1]["queue"],
        *(message["piece"] for message in sent if message["type"] == "new_piece"),
    )
    player = seated(command, "guideline", "zen", queue=queue)
    plays = [message for message in sent if message["type"] == "play"]
    spins = [lock.spin for _, lock in locks_by(player, len(plays))]
    player.close()

    ours = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]
    assert ours[1].pop("randomizer")["type"] == sent[1]["randomizer"]["type"]
    expected = [
        {k: v for k, v in m.items() if (m["type"], k) != ("start", "randomizer")} for m in sent
    ]
    assert ours[:-2] == expected[: len(ours) - 2]
    assert [message["type"] for message in ours[-3:]] == ["play", "stop", "quit"]
    assert spins == [message["move"]["spin"] for message in plays]


GREETS = 'import sys, time; print(\'{"type": "info"}\\n{"type": "ready"}\', flush=True)\n'


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("raise SystemExit", "has stopped"),
        (GREETS + "time.sleep(60)", "did not answer in time"),
        (GREETS + "print('hello', flush=True); sys.stdin.read()", "not a message"),
        (
            GREETS
            + 'print(\'{"type": "suggestion", "moves": [1]}\', flush=True); sys.stdin.read()',
            "no move",
        ),
    ],
)
def test_a_bad_outside_bot_forfeits(tmp_path, monkeypatch, source, message):
    monkeypatch.setattr(tbp, "ANSWER_SECONDS", 2 if "sleep" in source.splitlines()[-1] else 30)
    result = run("sim", "--json", "--bot", tbp_bot(tmp_path, source), "--bot", "easy")
    assert (json.loads(result.stdout)["games"][0]["winner"], message in result.stderr) == (1, True)


ANY = st.recursive(
    st.none() | st.integers(-3, 30) | st.floats() | st.sampled_from(["T", "I", "north", "full"]),
    lambda inner: st.lists(inner, max_size=2),
    max_leaves=2,
)


@settings(max_examples=60)
@given(
    st.fixed_dictionaries(
        {
            "location": st.fixed_dictionaries(
                {
                    "type": st.just("T") | ANY,
                    "orientation": st.just("north") | ANY,
                    "x": ANY,
                    "y": st.just(0) | ANY,
                }
            ),
            "spin": ANY,
        }
    )
    | ANY,
    st.binary(max_size=12),
)
def test_no_message_gives_a_traceback(move, line):
    view = replace(look(board_for(queue=("T",)).sim), can_hold=False)
    decision = decision_for(view, move)
    assert decision is None or min(y for _, y in decision.cells) == 0
    try:
        assert isinstance(tbp.parse(line), dict)
    except Forfeit as reason:
        assert "not a message" in str(reason)


def reachable_by_the_games_rules(rules, rows, shape):
    """Every resting place, with the spins that it can be reached with, one move at a time."""
    finder = PathFinder(rules, row_columns(rows), shape)
    steps = [step for step in ("left", "right", *TURNS) if step in rules.actions] + ["down"]
    seen, frontier, found = set(), [(finder.start(), None)], {}
    while frontier:
        pose, kick = frontier.pop()
        if finder.dropped(pose) == pose:
            spin = spin_of(rules, finder.cells(pose), kick, finder.fits)
            found.setdefault(finder.cells(pose), set()).add(spin)
        moves = {finder.after(pose, step) for step in steps} - {(pose, None)} - seen
        seen |= moves
        frontier += moves
    return found


@settings(max_examples=40)
@given(
    ruleset=st.sampled_from(["guideline", "modern", "league", "lab", "swing"]),
    name=st.sampled_from("TTTTIL"),
    rows=st.lists(st.integers(0, 1022), min_size=2, max_size=6).map(tuple),
)
def test_the_bots_bitboards_find_the_places_and_spins_that_the_game_allows(ruleset, name, rows):
    rules = resolve_strictly(Request(ruleset, rules={"width": 10, "height": 12})).board.rules
    shape = rules.shapes.get(name) or min(rules.shapes.items())[1]
    grid = grid_for(rules.as_json)
    found = {
        tuple(sorted(grid.coordinates(cells))): spin
        for cells, spin in finder_for(rules.as_json, shape).placements(grid.pack(rows))
    }
    expected = reachable_by_the_games_rules(rules, rows, shape)
    assert found.keys() == expected.keys()
    assert all(spin in expected[cells] for cells, spin in found.items())
    assert {cells for cells, spin in found.items() if spin != "none"} == {
        cells for cells, spins in expected.items() if spins != {"none"}
    }


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("--ruleset pentomino", "seven usual blocks"),
        ("--ruleset nes", "needs hold"),
        ("--ruleset blind.toml", "one preview"),
        ("--ruleset bent.toml", "seven usual blocks"),
        ("--ruleset fast.toml", "land as soon as they appear"),
    ],
)
def test_an_outside_bot_is_refused_with_the_reason(tmp_path, monkeypatch, words, reason):
    for name, line in [
        ("blind", "previews = 0"),
        ("bent", 'blocks.T.shape = "XX/XX"'),
        ("fast", "fall_ms = 0"),
    ]:
        save(tmp_path / f"{name}.toml", f'extend = "guideline"\n{line}')
    monkeypatch.chdir(tmp_path)
    result = run("sim", "--bot", "tbp:never-started", *words.split())
    assert (result.exit_code, reason in result.stderr) == (1, True)


STUBBORN = """
    import json, sys
    print('{"type": "info"}', flush=True)
    asked = 0
    for line in sys.stdin:
        kind = json.loads(line)["type"]
        asked += kind == "suggest"
        move = {"location": {"type": "O", "orientation": "north", "x": 0, "y": 5}, "spin": "none"}
        suggestion = {"type": "suggestion", "moves": [move] * (asked > 2)}
        answers = {"rules": {"type": "ready"}, "suggest": suggestion}
        if kind in answers:
            print(json.dumps(answers[kind]), flush=True)
"""


def test_an_impossible_move_is_replaced_by_the_nearest_and_no_move_yet_is_waited_for(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(tbp, "THINK_SECONDS", 0)
    player = seated(tbp_bot(tmp_path, STUBBORN), queue=("T", "O"))
    ((_, lock),) = locks_by(player, 1)
    player.close()
    assert sorted(lock.cells) == [(0, 0), (0, 1), (1, 0), (1, 1)]
    (game,) = sim("--bot", tbp_bot(tmp_path, STUBBORN), "--blocks", 2)
    assert (game["players"][0]["blocks"], game["players"][0]["substituted"]) == (2, 2)


@pytest.mark.parametrize("ending", ["program.end()", "os._exit(0)"])
def test_a_bot_behind_a_script_ends_with_the_game_however_that_ends(tmp_path, ending):
    """It inherits our pipe as its stderr, and that closes only once every process has gone."""
    inner = "import time; print(flush=True); time.sleep(300)"
    script = f"import subprocess as s, sys; s.run([sys.executable, '-c', {inner!r}], stderr=2)"
    command = tbp_bot(tmp_path, script).removeprefix("tbp:")
    game = f"""
        import os
        from game.engine.bot.processes import Program
        program = Program({command!r})
        program.process.stdout.readline()
        {ending}
    """
    done = subprocess.run(
        [sys.executable, save(tmp_path / "run.py", game)], capture_output=True, timeout=60
    )
    assert (done.returncode, done.stderr) == (0, b"")


class Dying(Executor):
    """A worker whose process is killed so many times."""

    def __init__(self, deaths):
        self.deaths = deaths

    def submit(self, job, *arguments):
        self.deaths -= 1
        future = Future()
        future.set_exception(BrokenExecutor()) if self.deaths >= 0 else future.set_result(
            job(*arguments)
        )
        return future


@pytest.mark.parametrize(("deaths", "over", "marks"), [(2, False, set()), (99, True, {"forfeit"})])
def test_a_killed_worker_is_restarted_and_a_win_by_forfeit_sets_no_record(deaths, over, marks):
    match = LiveMatch(resolve_strictly(Request(mode="versus", bot="hard")), Dying(deaths))
    for _ in range(200):
        match.tick()
    assert (match.runner.over, match.marks, match.runner.timelines[1].sim.rows() == []) == (
        over,
        marks,
        over,
    )

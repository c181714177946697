"""What must hold on every ruleset and mode, whatever keys are pressed."""

import esper
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.api import (
    Block,
    Board,
    Callout,
    Collapsed,
    Game,
    LinesCleared,
    Locked,
    Position,
    Settled,
    Stats,
    each,
)
from game.components.events import GarbageRose, ToppedOut
from game.config.resolver import resolve_strictly
from game.config.settings import Request
from game.engine.bot.brain import BuiltInBot
from game.engine.bot.levels import Level
from game.engine.match.players import BotPlayer
from tests.helpers import RULESETS, events_in_sync, mod_source, of, play, random_script, save

MODES = ["marathon", "endless", "sprint", "ultra", "dig", "zen", "practice"]
PAIRS = [(ruleset, mode) for ruleset in RULESETS for mode in MODES] + [("tgm", "master")]


@pytest.mark.parametrize(("ruleset", "mode"), PAIRS)
@settings(max_examples=3)
@given(
    seed=st.integers(0, 10**6), width=st.sampled_from([5, 6, 10]), arr_ms=st.sampled_from([0, 33])
)
def test_cells_never_overlap_and_none_is_lost_or_leaked(ruleset, mode, seed, width, arr_ms):
    rules = {"width": width, "fall_ms": 17, "hidden_rows": 20}
    with Game(ruleset, mode, seed=seed, rules=rules, handling={"arr_ms": arr_ms}) as game:
        expected = len(each(Settled))
        for edges in random_script(seed, 300):
            events = play(game, [edges])
            expected += sum(len(lock.cells) for lock in of(Locked, events))
            expected -= sum(len(gone.rows) * width for gone in of(Collapsed, events))
            if of(ToppedOut, events) and mode == "zen":
                expected = 0

            places = [(at.x, at.y) for _, _, at in each(Settled, Position)]
            assert len(places) == expected == sum(c != "." for row in game.rows() for c in row)
            if ruleset != "nes":  # whose blocks may start inside the stack
                places += game.falling()
            assert len(set(places)) == len(places)
            assert all(0 <= x < width and y >= 0 for x, y in places)

            blocks = each(Block)
            assert len(blocks) <= 7
            owned = sum(1 + len(block.cells) for _, block in blocks)
            assert len(list(esper.get_entities())) == len(each(Board)) + owned + expected


# Garbage comes with every fourth block. The count is a mod's own state, which has to rewind too.
DRIZZLE = mod_source(
    """
    for _ in tick.events(Locked):
        tick.one(Count).locks += 1
        if tick.one(Count).locks % 4 == 2:
            tick.one(Garbage).waiting.append(1)
            tick.emit(Callout(str(tick.random("drizzle").randrange(999))))
    """,
    top="@dataclass\nclass Count:\n    locks: int = 0",
    setup="mod.state(Count); mod.system(System, Phase.LOCK)",
)
T_SLOT = ("XXXX......", "XXX...XXXX", "XXXX.XXXXX")
QUICK = Level(nodes=40, depth=1, attacks=True, slip_percent=0, think_ticks=2, key_ticks=1)


def bots_script(request, blocks):
    """Keys that play well, where random ones would hardly ever clear a row."""
    board = resolve_strictly(request).board
    player = BotPlayer("bot", BuiltInBot(QUICK), QUICK, board.handling, waits=True)
    player.begin(board, request.seed, rewinds=False)
    while player.timeline.sim.one(Stats).blocks < blocks and not player.timeline.sim.over:
        player.step()
    recording = player.timeline.recording
    return [
        [("press" if e.down else "release", e.action) for e in recording.journal.get(tick, ())]
        for tick in range(1, recording.ticks + 60)
    ]


@pytest.mark.parametrize(("ruleset", "mode"), PAIRS)
def test_a_game_that_keeps_rewinding_matches_one_that_never_does(ruleset, mode, tmp_path):
    has_spins = ruleset in ("guideline", "modern")
    options = {
        "seed": 3,
        "mods": ("bombs", save(tmp_path / "drizzle.py", DRIZZLE)),
        "rules": {"width": 10 if has_spins else 6, "height": 16, "entry_delay_ms": 17},
        "handling": {"hard_drop_guard_ms": 0},
        **({"board": T_SLOT, "queue": ("T",)} if has_spins else {}),
    }
    script = bots_script(Request(ruleset, mode, **options), blocks=8)
    events = events_in_sync(lambda: Game(ruleset, mode, **options), script, rewind=11)
    assert events is not None
    assert {LinesCleared, Collapsed, GarbageRose, Callout} <= set(map(type, events))
    assert any(lock.spin == "full" for lock in of(Locked, events)) == has_spins


@pytest.mark.parametrize("ruleset", RULESETS)
def test_rewinding_through_random_keys(ruleset):
    script = random_script(ruleset, 250)
    assert events_in_sync(lambda: Game(ruleset, "zen", seed=3, rules={"fall_ms": 17}), script)


def test_the_sync_test_catches_state_kept_outside_components(tmp_path):
    mod = save(
        tmp_path / "leaky.py",
        """
        import esper
        from game.api import Award, Phase

        class Count(esper.Processor):
            calls = 0

            def process(self, tick):
                self.calls += 1
                tick.one(Award).points += self.calls

        def setup(mod):
            mod.system(Count, Phase.SCORE)
        """,
    )
    assert not events_in_sync(lambda: Game(mods=[mod]), random_script(1, 30))

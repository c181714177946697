"""What must hold on every ruleset and mode, whatever keys are pressed."""

import esper
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.api import Block, Board, Collapsed, Game, Locked, Position, Settled, each
from game.components.events import ToppedOut
from tests.helpers import RULESETS, of, play, random_script, save, stays_in_sync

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


@pytest.mark.parametrize(("ruleset", "mode"), PAIRS)
def test_a_game_that_keeps_rewinding_matches_one_that_never_does(ruleset, mode):
    script = random_script(f"{ruleset} {mode}", 250)
    assert stays_in_sync(lambda: Game(ruleset, mode, seed=3, rules={"fall_ms": 17}), script)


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
    assert not stays_in_sync(lambda: Game(mods=[mod]), random_script(1, 30))

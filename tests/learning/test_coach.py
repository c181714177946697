"""The coach's grades and reasons. benchmarks/coach.py measures them over many games."""

import json

import pytest

from game.api import Game
from game.engine.storage.replays import Replay, read_replay
from game.features.coach.reasons import advice_for, cells_of, reason_for
from game.features.coach.review import Review
from tests.helpers import RULESETS, AtOnce, fall_and_lock, place, run


def review_of(game, home, *, is_race=False):
    game.save_replay(home / "game.qfr")
    review = Review(read_replay(home / "game.qfr"), AtOnce(), is_race=is_race)
    review.finish()
    return review


def holes(rows):
    return sum("".join(column).lstrip(".").count(".") for column in zip(*rows, strict=True))


WELL = ["XXXXXXXXX."] * 4


@pytest.mark.parametrize(
    ("board", "queue", "keys", "sentence"),
    [
        (WELL, "OTIJLS", ["right"] * 4, "That O covered your well."),
        (["XXXX.XXXXX"], "OTIJLS", [], "That O buried an empty cell."),
        (["XXX...XXXX"] * 2, "IOTJLS", [], "That I buried 6 empty cells."),
    ],
)
def test_a_bad_move_is_given_its_reason(home, board, queue, keys, sentence):
    game = Game(board=board, queue=queue)
    place(game, *keys)
    (block,) = review_of(game, home).blocks
    assert block.verdict.is_flawed
    assert reason_for(block.turn, block.verdict.better).sentence == sentence


@pytest.mark.parametrize("ruleset", RULESETS)
def test_on_any_ruleset_the_better_move_can_be_played_and_what_is_said_is_true(home, ruleset):
    game, moments = Game(ruleset, seed=2), []
    for number in range(5):
        moments.append(game.clone())
        options = game.placements()
        game.place(options[7 * number % len(options)])
    blocks = review_of(game, home).blocks
    assert len(blocks) == 5 and any(block.verdict.is_flawed for block in blocks)
    for block, before in zip(blocks, moments, strict=True):
        if better := block.verdict.better:
            cells, at_first = cells_of(block.turn.view, better), holes(before.rows())
            before.place(next(p for p in before.placements() if p.cells == cells))
            if "no hole" in advice_for(block.turn.view, better):
                assert holes(before.rows()) <= at_first
            after = [*moments, game][block.number].rows()
            if reason_for(block.turn, better).kind in ("holes", "well"):
                assert holes(after) > max(at_first, holes(before.rows()))


def test_it_knows_only_the_blocks_that_were_shown(home):
    verdicts = []
    for hidden in ("IIII", "SZSZ"):
        game = Game(board=WELL, queue="ST" + hidden, rules={"previews": 1})
        place(game)
        verdicts.append(review_of(game, home).blocks[0].verdict)
    assert verdicts[0] == verdicts[1]


def test_a_sprinter_is_not_wrong_to_skip_a_spin(home):
    verdicts = []
    for mode in ("marathon", "sprint"):
        # The I could roof the slot for the T that follows. It is laid on the left instead.
        game = Game(mode=mode, board=["XXXXX...XX", "XXXXXX.XXX"], queue="ITOOOO")
        place(game, "left", "left", "left")
        place(game, "rotate_cw", "rotate_cw", "right", "right")
        verdicts.append(review_of(game, home, is_race=mode == "sprint").blocks[0].verdict)
    assert verdicts[0].loss > verdicts[1].loss and not verdicts[1].is_flawed


def test_it_suggests_nothing_that_the_block_falls_too_fast_to_reach(home):
    def suggested(fall_ms):
        board, rules = [".XXXXXXXXX"] * 13, {"fall_ms": fall_ms}
        game = Game("nes", board=board, queue="IO", rules=rules)
        fall_and_lock(game)
        (block,) = review_of(game, home).blocks
        return block.verdict.better and cells_of(block.turn.view, block.verdict.better)

    well = tuple((0, y) for y in range(4))
    assert suggested(800) == well != suggested(17)


@pytest.mark.parametrize(
    ("mod", "can_judge"), [("chains", False), ("invisible", False), ("mirror", True)]
)
def test_it_says_when_a_mod_makes_its_judgement_meaningless(home, mod, can_judge):
    game = Game(mode="chains") if mod == "chains" else Game(mods=[mod])
    for _ in range(6):
        game.place(game.placements()[0])
        game.step(30)
    assert ("cannot judge" in review_of(game, home).warning) != can_judge


def test_the_command(home):
    game = Game(board=WELL, queue="OTIJLS")
    place(game, *["right"] * 4)
    game.save_replay(path := home / "game.qfr")
    report = json.loads(run("replay", "review", path, "--json").stdout)
    (block,) = report["blocks"]
    assert (block["number"], block["tick"], block["reason"]) == (1, 1, "That O covered your well.")
    assert report["accuracy"] < 50 and block["loss"] > 0 and len(block["better"]) == 4


def test_a_game_of_nothing_but_blunders_has_several_costliest_moves():
    with Game(seed=1) as game:
        while not game.over:
            game.tap("hard_drop")
        recording = game._board.timeline.finish()
    review = Review(Replay("guideline", "marathon", [[recording]]), AtOnce(), is_race=False)
    review.finish()
    assert len(review.costliest(3)) == 3

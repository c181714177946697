"""The bundled pack `ascent`."""

import tomllib

import pytest

from game.api import (
    Bar,
    Game,
    Garbage,
    Hold,
    Label,
    Opacity,
    Shifted,
    Speed,
    each,
    require,
)
from game.base.paths import ASSETS
from game.engine.headless.scripted_game import timeline_of
from game.rules.ruleset import Rules
from tests.helpers import of, place

WELL = ["X........."] + ["XXXXXXXXX."] * 4


def start(*cards, floor=1, board=WELL, queue="I", **options):
    """Return a game on this floor with these cards, and its Run."""
    game = Game("modern", "ascent", board=board, queue=queue, **options)
    run = each(require("ascent").Run)[0][1]
    run.floor = floor
    run.cards += cards
    run.card_floors += [1] * len(cards)
    game.step(2)
    return game, run


def into_the_well(game):
    game.place(next(p for p in game.placements() if {x for x, _ in p.cells} == {9}))


def rules_of(game):
    return timeline_of(game).sim.one(Rules)


def provoke(game, run):
    """Have the boss strike now."""
    run.blocks = 99
    return game.step()


def test_three_cards_are_offered_after_ten_rows_and_a_boss_falls():
    game = Game("modern", "ascent", queue="III", board=["XXXXXXXXX."] * 12)
    health = [next(bar.percent for _, bar in each(Bar))]
    for asks in (False, False, True):
        into_the_well(game)
        assert bool(game.asking) == asks
        game.step()
        health.append(next(bar.percent for _, bar in each(Bar)))
    assert len({card.title for card in game.asking.cards}) == 3
    assert health[:3] == [100, 20, 100]  # Four rows and their attack of four, of ten; a new boss.
    assert any(label.text.startswith("Best: floor") for _, label in each(Label))


def test_a_boss_strikes_with_garbage():
    game = Game("modern", "ascent", rules={"height": 40})
    for _ in range(15):
        place(game)
    assert game.rows()[-1].count("X") == 9


def test_every_card_and_boss_has_a_picture_a_translation_and_rules_that_combine():
    ascent = require("ascent")
    deck, bosses = ascent.deck.DECK, ascent.bosses.BOSSES
    assert (len(deck), len(bosses)) == (25, 10)
    folder = ASSETS / "mods/ascent"
    assert all((folder / ascent.deck.card_of(title).picture).is_file() for title in deck)
    texts = {*deck, *(each.text for each in [*deck.values(), *bosses]), *(b.name for b in bosses)}
    assert texts <= set(tomllib.loads((folder / "locales/zh.toml").read_text("utf-8")))
    attack = rules_of(start(*deck, floor=2)[0]).attack
    assert (attack.cap_rows, attack.back_to_back, attack.dig) == (1, 4, 8)


@pytest.mark.parametrize(
    ("cards", "damage"),
    [
        ((), 4 + 4),
        (("Whetstone",), 12),
        (("Hammer",), 14),
        (("Pickaxe",), 16),  # The starting field counts as garbage.
        (("Hammer", "Pickaxe", "Anvil", "Whetstone"), (8 + 6 + 8) * 250 // 100),
    ],
)
def test_cards_add_up_in_a_quad(cards, damage):
    game, run = start(*cards, floor=10)
    into_the_well(game)
    assert run.damage == damage


def test_a_boss_takes_its_rules_with_it_and_a_cards_stay():
    game, run = start("Blindfold", floor=2)
    assert (game.queue, rules_of(game).ghost) == ([], False)
    run.damage = 999
    game.step(3)
    assert (run.floor, len(game.queue), rules_of(game).ghost) == (3, 1, True)


def test_the_harpy_blows_the_block_aside():
    game, run = start(floor=3)
    assert of(Shifted, game.step(60)) == []
    provoke(game, run)
    assert len(of(Shifted, game.step(60))) == 3


def test_a_single_only_scratches_the_golem():
    game, run = start("Anvil", "Dagger", floor=4, board=["X.........", "XXX....XXX"])
    place(game)
    assert run.damage == 1


def test_the_thief_has_the_hold_even_against_the_satchel_and_slips_in_blocks():
    game, run = start("Satchel", floor=5, queue="IOOOOO")
    game.tap("hold")
    provoke(game, run)
    assert (game.held, game.queue[:3]) == (None, ["O", "Z", "S"])


def test_the_watcher_hides_the_stack_for_four_seconds():
    game, run = start(floor=6)
    provoke(game, run)
    hidden = [game.step(ticks) and len(each(Opacity)) for ticks in (120, 125)]
    assert hidden == [37, 0]


def test_the_hydra_heals():
    game, run = start(floor=7)
    run.damage = 40
    provoke(game, run)
    assert run.damage == 30


def test_the_trickster_flips_the_stack():
    game, run = start(floor=8)
    provoke(game, run)
    assert game.rows() == [row[::-1] for row in WELL]


def test_the_bone_king_drops_three_bones():
    game, run = start(floor=9, board=())
    provoke(game, run)
    assert game.rows()[0].count("X") == 3


def test_the_dragon_is_quick_and_its_fall_wins_the_run():
    game, run = start("Feather", floor=10)
    provoke(game, run)
    assert (each(Speed)[0][1].percent, each(Garbage)[0][1].waiting) == (125, [4])
    run.damage = 999
    assert game.step()[-1].result == "won"


def test_the_phoenix_rises_once():
    game, run = start("Phoenix", board=())
    emptied = 0
    while not game.over:
        game.tap("hard_drop")
        emptied += run.has_risen and not game.rows()
    assert emptied >= 1


def test_the_chisel_the_satchel_and_the_quiver():
    game, _ = start(
        "Chisel", "Satchel", "Quiver", board=(), queue="O" * 6 + "SO" * 9, rules={"height": 60}
    )
    game.tap("hold")
    game.step()
    assert not each(Hold)[0][1].used
    sizes = []
    for _ in range(12):
        sizes.append(len(game.falling()))
        place(game)
    assert (sizes[4:9], "IIII" in "".join(game.rows())) == ([4, 3, 4, 3, 4], True)


def test_the_results_show_the_run():
    game, _ = start("Whetstone", "Whetstone", "Torch", board=["XXXXXXXXX."] * 8)
    into_the_well(game)
    game.step()
    # The Torch has burnt three rows, which hit the Wraith's 16 for 2 × (3 + 2).
    assert game.figures == {
        "floor": 2,
        "hardest_hit": 16,
        "bosses": {"Ooze": "0:00", "Wraith": "38% left"},
        "cards": {"Whetstone": "×2", "Torch": "Floor 1"},
    }

"""The bundled packs `hill`, `mosaic` and `journey`, and the mod `confetti`."""

from itertools import pairwise

import esper
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.api import Camera, Colour, Game, Garbage, Match, Position, Settled, each, require
from game.components.scene import Emitter
from game.config.library import Library
from game.config.resolver import resolve_strictly
from game.config.settings import Request
from game.engine.match.seats import match_of_bots
from game.engine.storage.medals import is_standard
from game.engine.storage.records import category_of
from tests.helpers import run, save
from tests.modding.test_scene_mods import Shown


def lay(cells):
    """On the board that was used last."""
    for cell in cells:
        esper.create_entity(Settled(), Position(*cell), Colour("garbage"))


# Hill


def clear(match, seat, rows):
    match.boards[seat].rows()
    lay([(0, rows), *((x, y) for y in range(rows) for x in range(10))])
    match.step(1)
    match.boards[seat].rows()
    for cell, _ in each(Settled):
        esper.delete_entity(cell)


def hill(home, players):
    save(home / "modes/short.toml", 'extend = "hill"\nmods = ["hill"]\nmod.hill.goal = 4')
    return Match("modern", "short", players=players)


def waiting(board):
    board.rows()
    return sum(each(Garbage)[0][1].waiting)


@pytest.mark.parametrize("players", [2, 20])
def test_the_strongest_is_king_and_wins_by_holding_the_hill(home, players):
    match = hill(home, players)
    match.step(60)
    clear(match, 0, 1)
    match.step(135)
    clear(match, 1, 1)  # An equal does not take the hill.
    match.step(20)
    assert [board.figures["crowns"] for board in match.boards[:2]] == [1, 0]
    clear(match, 1, 1)
    match.step(300)
    assert (match.winners, [board.stats.score for board in match.boards[:2]]) == ([1], [2, 4])


def test_all_attack_the_king_who_takes_one_small_attack_at_a_time(home):
    match = hill(home, 5)
    for _ in range(3):
        clear(match, 4, 4)
    match.step(20)
    before = list(map(waiting, match.boards))
    for seat in (1, 2):
        clear(match, seat, 4)
    match.step(2)
    assert [waiting(board) - had for board, had in zip(match.boards, before, strict=True)] == [
        0,
        0,
        0,
        0,
        3,
    ]


def test_bots_finish_a_hill_whose_replay_verifies(home):
    save(home / "modes/short.toml", 'extend = "hill"\nmods = ["hill"]\nmod.hill.goal = 2')
    words = "--mode", "short", *["--bot", "normal"] * 3, "--replay", home / "a.qfr"
    assert "Winner" in run("sim", *words).stdout
    assert run("replay", "verify", home / "a.qfr").exit_code == 0


# Mosaic


def mosaic(*drawings):
    """Return a game whose tray holds these shapes, which are lists of cells."""
    game = Game(mode="mosaic")
    pack = require("mosaic")
    tray = each(pack.rules.Tray)[0][1]
    tray.tiles = [pack.shapes.Tile("red", tuple(cells)) for cells in drawings]
    return game, tray


DOT, BAR = [(0, 0)], [(0, 0), (1, 0), (2, 0)]


def field(game):
    game.rows()
    return {(at.x, at.y) for _, _, at in each(Settled, Position)}


def test_a_shape_is_picked_in_the_tray_and_put_with_its_middle_on_the_click():
    game, _ = mosaic(DOT, DOT, BAR)
    game.click(7, 1)
    game.click(4, 6)
    game.step()
    assert (field(game), game.stats.score) == ({(3, 6), (4, 6), (5, 6)}, 3)


def test_it_is_moved_in_from_a_wall_and_refused_on_other_cells():
    game, _ = mosaic(BAR, BAR, BAR)
    game.click(0, 3)
    game.click(2, 3)
    game.step()
    assert (field(game), game.figures["placed"]) == ({(0, 3), (1, 3), (2, 3)}, 1)


def test_a_row_and_a_column_clear_together_and_nothing_falls():
    game, _ = mosaic(DOT, DOT, DOT)
    lay([(x, 5) for x in range(9) if x != 2] + [(2, y) for y in range(3, 12) if y != 5] + [(7, 9)])
    game.click(2, 5)
    game.step()
    assert (field(game), game.stats.score, game.figures["lines"]) == ({(7, 9)}, 1 + 10 * 2 * 2, 2)


def test_the_game_ends_when_no_shape_has_room():
    game, _ = mosaic(DOT, BAR, BAR)
    lay([(x, y) for x in range(9) for y in range(3, 12) if (x + y) % 2])
    game.step()
    assert not game.over
    game.click(1, 3)
    game.step()
    assert game.over


@settings(max_examples=10)
@given(st.lists(st.tuples(st.integers(0, 8), st.integers(0, 11)), min_size=40, max_size=80))
def test_whatever_is_clicked_the_tray_stays_empty_and_no_line_stays_full(clicks):
    game = Game(mode="mosaic", seed=len(clicks))
    for click in clicks:
        game.click(*click)
        game.step()
        cells = field(game)
        assert all(y >= 3 for _, y in cells)
        assert not any({(x, y) for x in range(9)} <= cells for y in range(3, 12))
        assert not any({(x, y) for y in range(3, 12)} <= cells for x in range(9))


# Journey


STAGES = ["journey", *(f"journey_{number:02}" for number in range(2, 21))]


def test_each_stage_opens_the_next():
    modes = Library().catalogue("modes")
    assert (modes["journey"].after, modes["journey_20"].next) == ((), "")
    for stage, following in pairwise(STAGES):
        assert (modes[stage].next, modes[following].after) == (following, (stage,))
        assert modes[following].card.under == "journey"


@pytest.mark.parametrize("stage", STAGES)
def test_a_bot_can_win_the_stage_and_its_game_counts_for_medals(stage):
    settings = resolve_strictly(Request(mode=stage))
    players = ["hard", "easy"] if settings.mode.bot else ["normal"]
    runner = match_of_bots(settings, players, seed=1)
    while not runner.over:
        runner.tick()
    assert runner.winners == [0]
    files = [layer.file for layer in settings.layers + settings.mode_layers]
    category = category_of(settings, settings.board, players)
    assert is_standard(category, settings.mode, settings.mode_mods, files)


# Confetti


def test_confetti_flies_outside_the_walls_and_the_shake_ends(home):
    board = ("X.........", *["XXXX.XXXXX"] * 4)
    game = Shown(home, mods=("confetti",), board=board, queue=("I",))
    game.frame("rotate_ccw", "hard_drop")
    game.frame()
    camera = game.scene.of_seat(0, Camera)
    columns = {
        x
        for emitter, _ in game.scene.effects(Emitter)
        if not emitter.sparks
        for x, _, _ in emitter.cells
    }
    assert (bool(columns), columns & set(range(-1, 11)), camera == Camera()) == (True, set(), False)
    for _ in range(60):
        game.frame()
    assert (camera, game.match.timeline.recording.settings.mods) == (Camera(), ())

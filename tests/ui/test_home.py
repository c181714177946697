"""From a card to a game, its results and its record."""

from datetime import date
from types import SimpleNamespace

import pytest

from game.components.match import Standing
from game.engine.storage.records import Category
from game.features.puzzles import daily
from game.ui.labels import variant_words
from tests.desktop import wait_for
from tests.helpers import save, top_out

QUICK = """
    extend = "sprint"
    title = "Quick"
    goal_rows = 1
    field = ["XXX....XXX"]
    rules.blocks = { O = false, T = false, S = false, Z = false, J = false, L = false }
    medals.time_ms = [9000, 3000, 500]
    card.group = "play"
    card.order = 0
"""


def finish_after(player, seconds):
    player.wait(1.5 + seconds)
    player.tap("Space")
    player.wait(1.3)


def test_a_card_shows_its_best_and_its_medal_and_the_next_game_its_pace(player, home):
    save(home / "modes/quick.toml", QUICK)
    player.wait(0.4)
    player.click("mode.quick")
    finish_after(player, 2)
    assert (player.showing, player.results.medal, player.results.celebrates) == ("Results", 2, True)
    player.click("menu")
    offer = player.widget("mode.quick").offer
    assert (offer.status[:11], offer.medal) == ("Best 0:02.0", 2)
    player.tap("Enter")
    for _ in range(6):
        player.wait(0.1)
    finish_after(player, 0.4)
    assert {figure.name: figure.text for figure in player.results.figures}["pace"][:4] in (
        "–1.0",
        "–0.9",
    )


def test_losing_a_match_compares_all_its_rounds_and_is_recorded_as_a_loss(player):
    from game.ui.playing.comparison import totals

    player.start("guideline", "versus", bot="none")
    blocks = 0
    for _ in range(2):
        player.wait(4)
        top_out(player.runner, 0)
        blocks += player.stats.blocks
    player.wait(1.3)
    assert (player.ending.new_best, player.results.celebrates) == (False, False)
    assert [totals(player.runner, team).stats.blocks for team in (0, 1)] == [blocks, 0]
    player.click("menu")
    assert player.widget("mode.versus.person").offer.status == "Won 0 of 1"


def test_a_royale_can_be_watched_to_its_end_after_being_knocked_out(player, home):
    save(home / "config.toml", "opponents.royale_boards = 4")
    player.start("modern", "royale")
    player.wait(1.6)
    runner = player.runner
    top_out(runner, 0)
    player.wait(1.3)
    assert (player.results.figures[0].text, player.results.celebrates) == ("#4", False)
    player.click("watch_on")
    for seat in (1, 2):
        assert player.watched_seat == seat
        top_out(runner, seat)
        player.wait()
    assert (runner.over, runner.of_seat(3, Standing).place, player.watched_seat) == (True, 1, 3)
    player.tap("Esc")
    player.click("menu")
    assert [r.place for rs in player.app.archive.results().values() for r in rs] == [4]


@pytest.mark.parametrize(
    ("variant", "words"),
    [
        ('field=["X ..", "XX"] start_level=18', ["Own starting field", "Level 18"]),
        ('boards=9 opponent="hard"', ["9 boards", "Bot: Hard"]),
        ("bombs.one_in=2 fall_ms=200", ["Bombs one in 2", "Fall time 200 ms"]),
    ],
)
def test_records_name_their_rules_in_words(variant, words):
    assert variant_words(Category("", "", "", variant, "score")) == words


def test_the_legend_shows_for_a_newcomer_and_then_goes(player, monkeypatch):
    monkeypatch.setattr("game.ui.playing.aids.NEWCOMER_BLOCKS", 3)
    player.start()
    place, seen = player.place, [player.legend]
    player.tap("Space", "Space", "Space")
    seen.append(player.legend)
    assert player.place == place
    player.end_game()
    player.go_home()
    player.start()
    assert [*seen, player.legend] == ["shown", "room", "none"]


def test_a_sprint_counts_down_again_after_a_pause(player):
    player.start(mode="sprint")
    player.wait(2)
    player.tap("Esc")
    now = player.sim.now
    player.tap("Esc")
    player.wait(1.4)
    assert player.sim.now == now
    player.wait(0.2)
    assert player.sim.now > now


def test_the_first_press_for_a_hint_only_warns(player):
    player.start()
    player.tap("H")
    assert (player.marks, "sets no record" in player.notices) == (set(), True)
    player.tap("H")
    assert player.marks == {"hint"}


def test_in_practice_retry_keeps_the_drill_and_ctrl_z_undoes(player):
    player.start(mode="practice")
    player.paint_board([(0, 0, "X")])
    player.set_queue("OT")
    player.wait()
    drill = player.sim.rows(), player.sim.falling()
    player.tap("Space", "Space", "R")
    assert (player.sim.rows(), player.sim.falling()) == drill
    player.tap("Space")
    player.key("Ctrl", True)
    player.tap("Z")
    player.key("Ctrl", False)
    assert (player.sim.rows(), player.sim.falling()) == drill


def test_practice_can_retry_a_painted_board_with_new_blocks(player):
    player.app.save({("practice", "new_blocks"): True})
    player.start(mode="practice")
    player.paint_board([(0, 0, "X")])
    player.wait()
    stacks = set()
    for _ in range(5):
        player.tap("Space", "Space", "Space")
        stacks.add(tuple(player.sim.rows()))
        player.tap("R")
        assert player.sim.rows() == ["X........."]
    assert len(stacks) > 1


def test_a_drill_that_is_given_up_counts_as_a_failed_try(player):
    player.start(mode="finesse")
    player.tap("R", "Space", "R")  # The first retry comes before any block, and is no try.
    assert not player.ending
    assert [r.won for results in player.app.archive.results().values() for r in results] == [False]


def test_painting_takes_a_hint_away(player):
    player.start(mode="practice")
    player.tap("H")
    wait_for(lambda: player.hint, "the hint")
    player.paint_board([(0, 0, "X")])
    player.wait()
    assert player.hint is None


def test_a_replay_shows_the_keys_that_are_down(player):
    from game.ui.view.key_display import cap_places

    player.start(mode="zen")
    player.key("Left", True)
    player.wait(1)
    player.tap("Esc")
    player.key("Left", False)
    player.click("end", "replay")
    player.wait(0.3)
    caps = cap_places(player.station)
    left, right = (
        max(player.colour_at(caps[key][0].x + 4, caps[key][0].cy)) for key in ("left", "right")
    )
    assert left > 200 > 100 > right


@pytest.mark.parametrize("is_card_open", [False, True])
def test_the_daily_sprint_is_todays_after_midnight(player, monkeypatch, is_card_open):
    calendar = SimpleNamespace(today=lambda: date(2027, 1, 1))
    monkeypatch.setattr(daily, "today", lambda: calendar.today())
    monkeypatch.setattr("game.ui.screens.shelf.date", calendar)
    player.app.archive.progress.add("daily_games", "2027-01-01")
    player.wait()
    if is_card_open:
        player.choose("daily")
    calendar.today = lambda: date(2027, 1, 2)
    player.wait()
    if not is_card_open:
        assert player.widget("daily").offer.choices[0].status == "Not played yet"
        player.choose("daily")
    player.tap("Enter")
    assert player.runner.seed == 20270102


def test_a_card_names_its_rules_and_the_best_under_other_rules(player):
    player.start(mode="marathon")
    player.tap("Space", "Esc")
    player.click("end")
    score = f"{player.stats.score:,}"
    player.go_home()
    player.app.save({("start", "ruleset"): "league"})
    offers = [player.offers[name] for name in ("mode.marathon", "mode.sprint", "ruleset.nes")]
    assert [(offer.tag, offer.options.summary, offer.status) for offer in offers] == [
        ("League", "", f"Guideline: Best {score}"),
        ("", "40 rows · League", ""),
        ("", "Level 0", ""),
    ]

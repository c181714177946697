"""The figures that modes and rulesets list, and the medals that games earn."""

from dataclasses import replace

import pytest

from game.base.paths import ASSETS
from game.components.board import Stats, Tally
from game.config.documents import Mode
from game.config.presentation import Medals
from game.config.resolver import resolve_strictly
from game.config.settings import Request
from game.engine.storage.medals import is_standard, medal_of
from game.engine.storage.records import Category, Result, is_new_best
from game.wording.figures import FIGURES, over_all, readings
from game.wording.words import gap_text
from tests.helpers import RULESETS, Sitting, run, save

WELL = ("XXXXXXXXX.",) * 8
INTO_THE_WELL = ("rotate_cw", *["right"] * 5, "hard_drop")


def gap_of(row):
    return "" if row.gap_ticks is None else gap_text(row.gap_ticks)


def shown(facts, *names):
    return [
        r.text or [(row.label, row.text, gap_of(row)) for row in r.rows]
        for r in readings(names, facts)
    ]


def facts_of(home, *args, **request):
    return Sitting(home, *args, **request).match.runner.facts(0)


def test_the_rates_of_a_real_game(home):
    facts = replace(
        facts_of(home), stats=Stats(blocks=40, attack=36, ticks=1799), tally=Tally(dug=14)
    )
    assert shown(facts, "pps", "apm", "vs") == ["1.33", "72.0", "167"]


def test_keys_finesse_and_garbage_are_counted_and_undone(home):
    game = Sitting(home, "modern", "zen", board=WELL, queue=("I", "O"))
    game.tap(*INTO_THE_WELL)
    game.tap("hard_drop")
    names = "keys", "finesse", "dug", "drought", "quad_rate"
    # Five taps to the wall, where one hold would do.
    assert shown(game.match.runner.facts(0), *names) == ["4.00", "50%", "4", "1", "100%"]
    game.match.undo()
    assert shown(game.match.runner.facts(0), *names) == ["7.00", "0%", "4", "0", "100%"]


def test_pace_is_as_of_the_last_row_until_the_next_is_overdue(home):
    facts = replace(
        facts_of(home, "modern", "sprint"), tally=Tally(row_ticks=[60]), best_ticks=[90, 180]
    )
    paces = [shown(replace(facts, stats=Stats(ticks=now)), "pace") for now in (100, 165, 240)]
    assert paces == [["–0.50"], ["–0.25"], ["+1.00"]]


def test_splits_are_at_each_quarter(home):
    mine, best = (
        Tally(row_ticks=[60 * row for row in range(1, 11)]),
        [57 * row for row in range(1, 21)],
    )
    facts = replace(facts_of(home, "modern", "sprint_20"), tally=mine, best_ticks=best)
    assert shown(facts, "splits")[0][1:3] == [("10", "0:10.00", "+0.50"), ("15", "–", "")]


def test_tgm_has_its_stop_its_next_grade_and_the_time_of_each_section(home):
    game = Sitting(home, "tgm", board=("XXX....XXX",), queue=("I",), rules={"start_level": 99})
    assert shown(game.match.runner.facts(0), "grade", "stop", "next_grade") == [
        "9",
        "99 / 100",
        "400",
    ]
    game.match.timeline.lock_block()
    while not game.sim.one(Stats).lines:
        game.match.tick()
    game.tap(ticks=30)
    stop, sections = shown(game.match.runner.facts(0), "stop", "sections")
    assert (stop, sections[0][0], sections[1]) == ("100 / 200", "100", ("200", "0:00.50", ""))


def test_rounds_add_up(home):
    one = replace(facts_of(home), stats=Stats(attack=10, ticks=1800), tally=Tally(sent=7))
    two = replace(one, stats=Stats(attack=30, ticks=5400))
    assert shown(over_all([one, two]), "apm", "sent") == ["20.0", "14"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_figure_can_be_read_under_every_ruleset(home, ruleset):
    assert len(readings(FIGURES, facts_of(home, ruleset))) > len(FIGURES) / 2


@pytest.mark.parametrize("ruleset", ["nes", "swing", "tgm"])
def test_results_have_the_level_and_nothing_that_the_rules_lack(home, ruleset):
    names = resolve_strictly(Request(ruleset)).figures("results")
    found = readings(names, facts_of(home, ruleset))
    labels = {r.label for r in found} | {row.label for r in found for row in r.rows}
    assert labels & {"Level", "Attack", "APM", "Spins"} == {"Level"}


def test_a_modes_figures_take_the_place_of_the_rulesets_and_a_wrong_one_is_named(home):
    save(home / "modes/mine.toml", 'figures.play = ["APM", " vs"]')
    assert resolve_strictly(Request("nes", "mine")).figures("play") == ("apm", "vs")
    save(home / "modes/mine.toml", 'figures.play = ["drougt"]')
    assert 'did you mean "drought"' in run("config", "check").stderr


def result(**values):
    return replace(Result("", 0, 0, 0, 0, 0, True, "", ""), **values)


@pytest.mark.parametrize(
    ("medals", "variant", "values", "medal"),
    [
        ({"score": [10, 20, 30]}, "", {"score": 20}, 2),
        ({"score": [10, 20, 30]}, "", {"score": 99, "marks": "undo"}, 0),
        ({"time_ms": [3000, 2000, 1000]}, "", {"ticks": 60}, 3),
        ({"time_ms": [3000, 2000, 1000]}, "", {"ticks": 60, "won": False}, 0),
        ({"place": [50, 10, 1]}, "", {"place": 11}, 1),
        ({"place": [50, 10, 1]}, "", {}, 0),
        ({"beat": ["easy", "hard", "expert"]}, 'opponent="normal"', {}, 1),
        ({"beat": ["easy", "hard", "expert"]}, 'opponent="person"', {}, 0),
    ],
)
def test_medals(medals, variant, values, medal):
    assert (
        medal_of(Medals(**medals), Category("", "", "", variant, "score"), result(**values))
        == medal
    )


@pytest.mark.parametrize(("mods", "variant"), [("bombs", ""), ("", "fall_ms=9"), ("", "boards=4")])
def test_a_changed_game_earns_no_medal(mods, variant):
    assert not is_standard(Category("", "", mods, variant, "score"), Mode(), [], [ASSETS])


@pytest.mark.parametrize(
    ("place", "before", "is_best"),
    [(0, None, False), (99, None, False), (9, 10, True), (11, 10, False)],
)
def test_of_a_match_only_a_better_place_is_a_new_best(place, before, is_best):
    category, best = Category("", "", "", "", "score"), before and result(place=before)
    assert is_new_best(category, result(place=place, score=500), best, alone=False) == is_best

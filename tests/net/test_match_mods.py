"""Mods that reach beyond the board, online."""

from game.api import Pointer
from game.components.inputs import Message
from game.engine.board.timeline import first_difference
from game.features.online.reasons import notice_text
from tests.helpers import mod_source, save
from tests.modding.test_match_mods import ENDINGS, LAST_WORD
from tests.net.network import Network, bot
from tests.net.test_matches import top_out


def room_with(home, source, *seats):
    path = save(home / "mods/rule.py", source)
    net = Network(["rule"])
    trusted = {"rule": path}
    return (
        net,
        net.join("Ann", *seats, trusted=trusted),
        net.join("Bo", *seats, trusted=trusted, delay=0.1),
    )


def test_the_server_runs_a_match_rule_and_each_replay_says_who_won(home):
    body = """
        if tick.now == 30: tick.send(Callout("Soon"), to=1)
        if tick.now == 90: tick.one(Winners).seats.append(1)
    """
    net, ann, bo = room_with(home, mod_source(body, "MatchPhase.JUDGE"))
    net.start(ann, bo, mods=("rule",))
    net.play_out(ann, bo)
    assert (ann.match.winners, bo.match.winners) == ([1], [0])
    boards = bo.match.replay().rounds[0]
    told = [
        [item.kind for items in b.journal.values() for item in items if type(item) is Message]
        for b in boards
    ]
    assert ([board.won for board in boards], told) == ([True, False], [["Callout"], []])


def test_a_failing_match_rule_is_named_and_the_round_is_finished(home):
    source = mod_source("1 / (30 - tick.now)", setup="mod.replace('judge', System)")
    net, ann, bo = room_with(home, source)
    net.start(ann, bo, mods=("rule",))
    net.wait(1)
    top_out(net, bo)
    net.play_out(ann, bo)
    (notice,) = ann.notices
    assert ("rule: ZeroDivisionError" in notice_text(notice), ann.match.winners) == (True, [0])


def test_a_seat_that_a_rule_takes_out_stops_while_the_others_play_on(home):
    body = "if tick.now == 30: esper.remove_component(each(Seat)[1][0], Playing)"
    net, ann, bo = room_with(home, mod_source(body, "MatchPhase.JUDGE"))
    net.start(ann, bo, mods=("rule",), bots=1)
    net.wait(2)
    assert (ann.match.is_playing, bo.match.is_playing, bo.end_message) == (True, False, None)


def test_hill_is_played_to_its_end(home):
    save(home / "modes/short.toml", 'extend = "hill"\nmods = ["hill"]\nmod.hill.goal = 3')
    net = Network(["hill"])
    clients = [net.join(name, bot(), delay=0.05 * n) for n, name in enumerate(("Ann", "Bo", "Cy"))]
    net.start(*clients, mode="short")
    net.play_out(*clients)
    (winner,) = [client for client in clients if client.match.winners == [0]]
    assert max(figures.score for figures in winner.match.ended.figures) == 3
    assert [first_difference(board) for board in winner.match.replay().rounds[0]] == [None] * 3


def test_clicks_reach_the_server(home):
    body = "tick.one(Award).points = sum(p.x for p in tick.events(Pointer))"
    net, ann, bo = room_with(
        home, mod_source(body, "SCORE", setup="mod.pointer(); mod.system(System, {phase})")
    )
    net.start(ann, bo, mods=("rule",))
    bo.host.click(0, Pointer(7, 1))
    net.wait(1)
    assert net.referee().runner.facts(1).stats.score == 7


def test_a_room_needs_what_its_mod_requires_but_no_scene_mod(home):
    save(home / "mods/rule.py", mod_source("pass", top="require('bombs')"))
    save(home / "modes/party.toml", 'extend = "versus"\nmods = ["confetti", "rule"]')
    net = Network(["rule", "confetti"])
    ann = net.join("Ann", trusted={"rule": home / "mods/rule.py"})
    net.start(ann, mode="party", bots=1)
    assert (list(ann.room.mods), ann.menu.mods) == (["bombs", "rule"], ("rule",))


def test_a_campaigns_stages_are_not_offered():
    assert [mode for mode in Network().join("Ann").menu.modes if "journey" in mode] == []


def test_every_screen_has_what_was_sent_on_the_deciding_tick(home):
    body = f"if tick.now == 60: tick.send(Word(), to='all'); {ENDINGS[0]}"
    net, ann, bo = room_with(home, mod_source(body, "MatchPhase.JUDGE", **LAST_WORD))
    net.start(ann, bo, mods=("rule",))
    net.play_out(ann, bo)
    net.wait(1)
    seen = [
        each.match.runner.facts(seat).own["words"].value for each in (ann, bo) for seat in (0, 1)
    ]
    assert seen == [1] * 4
    assert list(map(first_difference, bo.match.replay().rounds[0])) == [None, None]

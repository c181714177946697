"""Online play in the real window. Discovery is given the loopback interface."""

import contextlib
import time
from functools import partial

import pytest

from game.engine.match.players import KeyPlayer
from game.features.online.addresses import Address
from game.features.online.client.client import Client, hello_from
from game.features.online.client.mods import OwnMods
from game.features.online.client.wire import WebSocketWire
from game.features.online.discovery import Finder
from game.features.online.protocol import Lock
from game.rules.handling import Handling
from tests.desktop import wait_for
from tests.helpers import run, save
from tests.net.network import Line, Network
from tests.net.test_matches import top_out
from tests.ui.test_screens import check_layout

SIZES = [(640, 360), (720, 1280), (1280, 720)]


def check_sizes(player, monkeypatch):
    for size in SIZES:
        player.resize(*size)
        check_layout(player, monkeypatch)


def test_a_hosted_game_is_found_and_joined_and_outlives_its_hosts_stay(player, home, monkeypatch):
    save(home / "config.toml", '[online]\ninterface = "127.0.0.1"')
    player.wait(0.4)
    player.choose("online", "name")
    player.tap("Z", "O", "E", "Enter")
    player.tap("Space", "Enter")  # Space opens the box, and must not empty it.
    check_sizes(player, monkeypatch)
    player.choose("host")
    guests = []

    def until(condition):
        def step():
            time.sleep(0.02)
            player.wait(2 / 60)
            for guest in guests:
                guest.advance(2 / 60)
            return condition()

        wait_for(step, "the network")

    with contextlib.closing(Finder("127.0.0.1")) as finder:
        until(lambda: finder.found and player.showing == "RoomScreen" and player.client.me)
        (found,) = finder.found.values()
    assert found.name == "zoe"
    dial = partial(WebSocketWire, found.address)
    guests.append(guest := Client(dial, hello_from("Bo"), OwnMods({}), KeyPlayer))
    until(lambda: guest.me)
    player.click("back")
    until(lambda: guest.is_host and player.games_found)
    guest.send(Lock(password="a"))
    until(lambda: guest.room.locked)
    player.click(f"found.{next(iter(player.games_found))}")
    until(lambda: player.showing == "PasswordDialog")
    player.tap("B")
    player.click("back")
    assert player.showing == "Lobby"
    player.click(f"found.{next(iter(player.games_found))}")
    until(lambda: player.showing == "PasswordDialog")
    player.tap("A", "Enter")
    until(lambda: [member.name for member in guest.room.members] == ["Bo", "zoe"])
    guest.leave()


@pytest.fixture
def net(player, monkeypatch):
    """The window is in a room of a server that runs on the test's time."""
    from game.features.online.screens import room_screen

    net = Network()
    net.line = Line(net, "", 0.05, 0, "")
    monkeypatch.setattr(room_screen, "WebSocketWire", lambda url: net.line.dial())
    player.app.open(screen := room_screen.RoomScreen(player.app, Address("127.0.0.1"), "Ann {0}"))
    net.client, net.lines[None], net.line.speed = screen.client, net.line, 0
    step = net.step
    net.step = lambda: (step(), player.window.on_update(1 / 30))
    net.until(lambda: net.client.me)
    return net


def test_a_match_its_results_its_review_and_a_rematch(player, net, monkeypatch):
    bo = net.join("薄" * 24)
    player.click("rounds", across=0.7)
    net.until(lambda: bo.room.picks.rounds == 1)
    bo.set_ready()
    check_sizes(player, monkeypatch)
    player.click("ready")
    net.until(lambda: player.showing == "OnlineGame" and net.client.match.is_playing)
    player.tap("Left", "Space", "Esc")
    net.wait(1)
    assert (
        bo.match.runner.timelines[1].sim.rows() == net.client.match.player.timeline.sim.rows() != []
    )
    player.tap("Esc")
    top_out(net, bo)
    net.until(lambda: player.showing == "Results")
    assert player.results.headline == "Victory"
    check_sizes(player, monkeypatch)
    player.click("review")
    net.wait(25)  # The connection is kept up meanwhile.
    player.tap("Esc")
    bo.set_ready()
    player.click("rematch")
    net.until(lambda: player.showing == "OnlineGame" and net.client.match.is_playing)
    net.wait(0.2)
    player.tap("Esc")
    player.click("leave", "confirm")
    (results,) = player.app.archive.results().values()
    assert [result.won for result in results] == [True, False]
    for result in results:
        assert run("replay", "verify", player.app.archive.replays / result.replay).exit_code == 0


def test_a_crowd_is_watched_after_a_knock_out_and_a_lost_server_is_named(player, net, monkeypatch):
    others = [net.join(name) for name in ("Bo", "Cy")]
    for other in others:
        other.set_ready()
    player.click("ready")
    net.until(lambda: player.showing == "OnlineGame" and net.client.match.is_playing)
    top_out(net, net.client)
    net.until(lambda: net.client.match.looks_at)
    player.tap("Right")
    net.wait(0.5)
    assert player.heading == ("Watching", "Cy")
    check_layout(player, monkeypatch)
    net.line.cut()
    net.until(lambda: player.showing == "RoomScreen")
    check_layout(player, monkeypatch)
    assert net.client.end_message == "The connection to the server was lost."
    assert len(list(player.app.archive.replays.glob("*.qfr"))) == 1


def test_a_port_alone_is_refused_at_once_and_is_not_saved(player):
    player.app.save({("online", "interface"): "127.0.0.1"})
    player.choose("online", "address")
    player.tap(*"7420", "Enter")
    assert "only a port" in player.notices
    player.click("join")
    assert (player.showing, player.app.config.online.address) == ("Lobby", "")


def test_online_the_panel_offers_handling_and_look_and_the_match_goes_on(player, net):
    net.join("Bo").set_ready()
    player.click("ready")
    net.until(lambda: player.showing == "OnlineGame" and net.client.match.is_playing)
    player.tap("F2", "Left")
    before = player.sim.now
    net.wait(1.5)
    assert [name for name in player.widget_ids if "tab." in name] == ["tab.handling", "tab.look"]
    assert (player.sim.now > before + 60, player.sim.one(Handling).das_ms) == (True, 150)

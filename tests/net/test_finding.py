"""Which address is dialled and shown, and which games are listed."""

import socket
import subprocess
import sys
from ipaddress import IPv4Interface
from types import SimpleNamespace

import pytest
from websockets.sync.client import connect

from game.features.online import discovery
from game.features.online.addresses import Address
from game.features.online.client.wire import WebSocketWire
from game.features.online.discovery import Finder, hosts_to_dial, own_addresses
from tests.desktop import wait_for
from tests.net.proxy import serving

OWN = [IPv4Interface("192.168.56.1/24"), IPv4Interface("10.0.0.7/24")]


@pytest.mark.parametrize(
    ("theirs", "dialled"),
    [
        (["192.168.56.1", "10.0.0.9"], ["10.0.0.9"]),
        (["192.168.56.4", "10.0.0.9", "172.17.0.1"], ["192.168.56.4", "10.0.0.9"]),
        (["192.168.56.1", "172.17.0.1"], []),
        (["192.168.56.1", "10.0.0.7"], ["192.168.56.1", "10.0.0.7"]),  # It is on this computer.
    ],
)
def test_our_own_addresses_are_not_taken_for_a_friends(theirs, dialled):
    assert hosts_to_dial(theirs, OWN) == dialled


@pytest.mark.parametrize(
    "virtual", [("vboxnet0", "192.168.56.2"), ("Ethernet 2", "192.168.56.1"), ("lo", "127.0.0.2")]
)
def test_a_host_shows_the_address_of_its_real_network(monkeypatch, virtual):
    adapters = [
        SimpleNamespace(
            nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True, network_prefix=24)]
        )
        for name, ip in (virtual, ("wlan0", "10.0.0.7"))
    ]
    monkeypatch.setattr(discovery.ifaddr, "get_adapters", lambda: adapters)
    assert str(own_addresses("0.0.0.0")[0].ip) == "10.0.0.7"


def test_another_of_a_hosts_addresses_is_tried_when_the_first_fails():
    with serving() as (_, port):
        wire = WebSocketWire(Address("127.0.0.2", port, other_hosts=("127.0.0.1",)))
        wire.send('{"type": "hello", "version": 2, "name": "Ann"}')
        assert "welcome" in wait_for(wire.receive, "an answer")[0]
        wire.close()


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


@pytest.mark.skipif(not has_ipv6(), reason="this computer has no IPv6")
def test_listening_everywhere_includes_ipv6():
    with serving("--host", "0.0.0.0") as (_, port):
        for host in ("127.0.0.1", "[::1]"):
            with connect(f"ws://{host}:{port}", proxy=None) as client:
                client.send('{"type": "hello", "version": 2, "name": "Ann"}')
                assert "welcome" in client.recv(10)


ANNOUNCE = """
from game.features.online.discovery import announced
with announced("Killed", "127.0.0.1", 7421):
    input()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it needs multicast on loopback")
def test_a_game_that_comes_late_is_listed_and_one_that_is_killed_is_not(monkeypatch):
    monkeypatch.setattr(discovery, "SEARCH_SECONDS", 1.2)
    finder = Finder("127.0.0.1")

    def names():
        return [game.name for game in finder.found.values()]

    with subprocess.Popen([sys.executable, "-c", ANNOUNCE], stdin=subprocess.PIPE) as host:
        try:
            wait_for(lambda: "Killed" in names(), "the game to be listed")
        finally:
            host.kill()
    wait_for(lambda: "Killed" not in names(), "the game to go")
    finder.close()

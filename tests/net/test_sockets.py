"""The commands, over real sockets on loopback."""

import json
import socket
import subprocess
import sys

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from game.features.online.host_process import Hosting
from tests.desktop import wait_for
from tests.helpers import run, save
from tests.net.proxy import COMMAND, Proxy, serving


def test_two_bots_play_through_a_proxy_and_agree(home):
    save(home / "modes/brief.toml", 'extend = "versus"\ntime_limit_ms = 2000')
    with serving() as (_, port):
        proxy = Proxy(port, 0.05, 0.05)
        words = [*COMMAND, "sim", "--json", "--mode", "brief", "--bot", "hard", "--replay"]
        sims = [
            subprocess.Popen([*words, home / f"{at}.qfr", "--join", f"127.0.0.1:{at}/a"], stdout=-1)
            for at in (port, proxy.port)
        ]
        first, second = (json.loads(sim.communicate(timeout=60)[0])["games"][0] for sim in sims)
        proxy.close()
    assert {first.pop("seat"), second.pop("seat")} == {0, 1}
    assert first == second and first["players"][0]["blocks"] > 0
    assert run("replay", "verify", home / f"{proxy.port}.qfr").exit_code == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal to stop a program with")
def test_a_server_refuses_web_pages_and_large_messages_and_says_when_it_stops():
    hello = '{"type": "hello", "version": 2, "name": "Ann"}'
    with serving() as (server, port):
        url = f"ws://127.0.0.1:{port}"
        with pytest.raises(InvalidStatus), connect(url, origin="http://a.example", proxy=None):
            pass
        with connect(url, proxy=None) as client, pytest.raises(ConnectionClosed):
            client.send(hello + " " * 64_000)
            client.recv(10)
        with connect(url, proxy=None) as client:
            client.send(hello)
            client.recv(10)
            server.terminate()
            assert json.loads([*client][-1]) == {"type": "bye", "reason": "stopped"}
        assert server.wait(10) == 0


def test_a_hosted_game_has_one_room_and_says_when_its_maker_quits():
    hosting = Hosting("Ann", "127.0.0.1", [])
    url = f"ws://127.0.0.1:{wait_for(hosting.port, 'the server')}"
    with connect(f"{url}/a", proxy=None) as first, connect(f"{url}/b", proxy=None) as second:
        for client in (first, second):
            client.send('{"type": "hello", "version": 2, "name": "Ann"}')
            assert json.loads(client.recv(10))["type"] == "welcome"
        hosting.stop()
        assert json.loads([*second][-1]) == {"type": "bye", "reason": "stopped"}


def test_mistakes_in_the_commands_give_a_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "address" in run("serve", "--port", port).stderr.lower()
    assert "No server answers" in run("sim", "--bot", "easy", "--join", f"127.0.0.1:{port}").stderr
    assert "an address is" in run("join", "http://127.0.0.1").stderr
    assert "nope" in run("serve", "--mod", "nope").stderr


def test_nothing_of_the_network_is_loaded_until_it_is_asked_for():
    code = "import sys, game.features; game.features.install_features(); "
    code += "print(sorted({'websockets', 'zeroconf', 'arcade'} & {*sys.modules}))"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"[]"

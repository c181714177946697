"""Games on the local network announce themselves, and are found, by multicast DNS."""

import contextlib
import ipaddress
import secrets
import threading
from collections.abc import Iterator
from typing import NamedTuple

import ifaddr
from zeroconf import (
    Error,
    InterfaceChoice,
    ServiceBrowser,
    ServiceInfo,
    ServiceStateChange,
    Zeroconf,
)

from game.net import limits
from game.net.addresses import Address
from game.net.protocol import plain

SERVICE = "_quadfall._tcp.local."
EVERYWHERE = "0.0.0.0"
MOST_FOUND = 50


class Found(NamedTuple):
    name: str
    address: Address


def own_addresses(interface: str) -> list[ipaddress.IPv4Interface]:
    """Those of this computer that are on the `interface`. A home network's comes first."""
    own = [
        ipaddress.IPv4Interface((ip.ip, ip.network_prefix))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4 and interface in (EVERYWHERE, ip.ip)
    ]
    return sorted(
        own, key=lambda at: (at.is_loopback or at.is_link_local, not str(at).startswith("192.168."))
    )


def _zeroconf(interface: str) -> Zeroconf:
    return Zeroconf(InterfaceChoice.All if interface == EVERYWHERE else [interface])


@contextlib.contextmanager
def announced(name: str, interface: str, port: int) -> Iterator[None]:
    """Where the network allows no multicast, the game can still be joined by its address."""
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError, Error):
            label, own = secrets.token_hex(6), own_addresses(interface)
            shared = [at for at in own if not at.is_loopback] or own
            service = ServiceInfo(
                SERVICE,
                f"{label}.{SERVICE}",
                port,
                properties={"name": name},
                server=f"quadfall-{label}.local.",
                parsed_addresses=[str(at.ip) for at in shared],
            )
            zeroconf = stack.enter_context(_zeroconf(interface))
            zeroconf.register_service(service, ttl=10, cooperating_responders=True)
        yield


class Finder:
    """Looks for games in a thread of its own, until it is closed."""

    def __init__(self, interface: str) -> None:
        self.found: dict[str, Found] = {}
        """It is replaced, and never changed, so any thread can read it."""
        self._interface, self._closing = interface, threading.Event()
        threading.Thread(target=self._look, name="discovery", daemon=True).start()

    def close(self) -> None:
        self._closing.set()

    def _look(self) -> None:
        with (
            contextlib.suppress(OSError, Error),
            _zeroconf(self._interface) as zeroconf,
            ServiceBrowser(zeroconf, SERVICE, handlers=[self._note]),
        ):
            self._closing.wait()

    def _note(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        found = {key: game for key, game in self.found.items() if key != name}
        with contextlib.suppress(Error):
            is_there = state_change is not ServiceStateChange.Removed and len(found) < MOST_FOUND
            service = zeroconf.get_service_info(service_type, name) if is_there else None
            if service and service.port and (host := self._nearest(service)):
                title = (service.properties.get(b"name") or b"").decode(errors="replace")
                found[name] = Found(plain(title, limits.NAME_LETTERS), Address(host, service.port))
        self.found = found

    def _nearest(self, service: ServiceInfo) -> str | None:
        """Of its addresses, one that is on a network of ours. No other is ever dialled."""
        theirs = [ipaddress.ip_address(text) for text in service.parsed_addresses()]
        networks = [at.network for at in own_addresses(self._interface)]
        return next((str(ip) for network in networks for ip in theirs if ip in network), None)

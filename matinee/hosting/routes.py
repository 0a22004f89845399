"""How friends reach this machine: what hosting listens on, and the address that an invite gives."""

import ipaddress
import re
from contextlib import suppress
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from matinee.games.core.refusals import Illegal, Malformed
from matinee.hosting.adapters import network_address, own_addresses
from matinee.storage.remembered import recall, remember
from matinee.text import listed, shortened

Way = Literal["network", "vpn", "tunnel", "port", "local"]

DEFAULT_PORT = 2222
LOOPBACK = "127.0.0.1"
WAYS: dict[Way, str] = {
    "network": "Friends on the same Wi-Fi or cable connect straight to this machine. There is nothing to "
    "set up, but say yes if a firewall asks.",
    "vpn": "Everyone joins one VPN, such as Tailscale or ZeroTier. Give this machine's address on it.",
    "tunnel": "A TCP tunnel, or ssh -R to a server of yours, passes friends on to the port on this "
    "machine. Start it, and give the HOST:PORT that it shows.",
    "port": "This is a server, or your router forwards the port to it. Give your public address.",
    "local": "Only other terminals on this machine can join. It is good for trying things out.",
}
EVERY_ADDRESS = {"0.0.0.0": "every IPv4 address of this machine", "::": "every IPv6 address of this machine"}
_ADDRESS = re.compile(r"(?:\w+://)?(?:\[([0-9a-f:.]+)\]|(\w[\w.-]{0,252}))(?::([0-9]{1,5}))?/?", re.A | re.I)


class Route(Struct, frozen=True):
    way: Way = "local"
    port: Annotated[int, Meta(ge=0, le=65535)] = DEFAULT_PORT
    # What friends type, as HOST or HOST:PORT. Empty means the address that is listened on.
    address: str = ""
    # Empty means as narrowly as the way allows.
    bind: str = ""

    def listens_on(self) -> tuple[str, ...]:
        """Raises a Refusal if the route lacks something."""
        host = split_address(self.address)[0] if self.address else ""
        if self.bind:
            return (self.bind,)
        if not host and self.way in ("vpn", "tunnel", "port"):
            raise Malformed(f"That route needs an address. {WAYS[self.way]}")
        if self.way in ("local", "tunnel"):
            return (LOOPBACK,)
        if self.way == "port":
            return tuple(EVERY_ADDRESS)
        if found := host or network_address():
            return (found,)
        if others := own_addresses():
            raise Illegal(
                f"This machine seems to be only on a VPN or a virtual network, at {listed(others)}. "
                "If friends can reach it there, give that address."
            )
        raise Illegal("This machine is on no network. Connect it to one, or choose another route.")

    def advertised(self) -> tuple[str, int]:
        if self.address:
            host, port = split_address(self.address)
            return host, port or self.port
        host = self.listens_on()[0]
        return next(iter(own_addresses()), LOOPBACK) if host in EVERY_ADDRESS else host, self.port

    def listening(self) -> str:
        host, *others = self.listens_on()
        where = "every address of this machine" if others else EVERY_ADDRESS.get(host, host)
        return f"{where}, port {self.port}"

    def warning(self) -> str:
        """Who cannot use the advertised address, or "" if anyone can."""
        host = self.advertised()[0]
        try:
            ip = ipaddress.ip_address(host)
            here, nearby = ip.is_loopback, not ip.is_global
        except ValueError:
            name = host.lower()
            here, nearby = name == "localhost", "." not in name or name.endswith((".local", ".lan"))
        if here:
            return f"The address {host} works only on this machine."
        if nearby:
            return f"The address {host} works only on your own {'VPN' if self.way == 'vpn' else 'network'}."
        return ""


def split_address(text: str) -> tuple[str, int | None]:
    with suppress(ValueError):
        return str(ipaddress.ip_address(text.strip().partition("%")[0])), None
    found = _ADDRESS.fullmatch(text.strip())
    if found is None or (found[3] and not 0 < int(found[3]) <= 65535):
        raise Malformed(f"“{shortened(text)}” is not an address. Write HOST, or HOST:PORT.")
    return found[1] or found[2], int(found[3]) if found[3] else None


def recalled_route(table_uuid: str) -> Route | None:
    """How this table was last hosted, or failing that, how any was."""
    routes = recall("routes")
    try:
        return msgspec.convert(routes.get(table_uuid, routes.get("last")), Route)
    except msgspec.ValidationError:
        return None


def remember_route(table_uuid: str, route: Route) -> None:
    remember("routes", recall("routes") | dict.fromkeys((table_uuid, "last"), msgspec.to_builtins(route)))

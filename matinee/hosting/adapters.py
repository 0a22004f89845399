"""Which of this machine's addresses is on its Wi-Fi or cable, and not on a VPN or a container's network."""

import re
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

# Linux and macOS give an adapter a short name, and Windows describes it.
_VIRTUAL = re.compile(
    r"^(br-|bridge\d{3}|cali|cni|cscotun|docker|feth|flannel|gpd|ham|incus|ipsec|kube|lx[cd]|nebula|podman|ppp"
    r"|proton|tap|u?tun|vbox|veth|virbr|vmnet|vnic|wg|zt)"
    r"|anyconnect|forti|hamachi|host-only|mullvad|nordlynx|pangp|tailscale|tunnel|virtual|vpn|warp|wintun"
    r"|wireguard|zerotier"
)
_PHYSICAL = re.compile(r"^(en|eth|wl)|ethernet|gbe|wi-?fi|wireless")
_TAILSCALE_AND_THE_LIKE = IPv4Network("100.64.0.0/10")


class _Found(NamedTuple):
    """The likeliest sorts first."""

    virtual: bool
    oddly_named: bool
    # A machine is the first of a network that it made for its own containers.
    first_of_its_network: bool
    unlike_a_home: bool
    address: str


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the likeliest to be its Wi-Fi or cable first."""
    return [each.address for each in _found()]


def network_address() -> str | None:
    return next((each.address for each in _found() if not each.virtual), None)


def _found() -> list[_Found]:
    import ifaddr

    return sorted(
        _judged(adapter.nice_name.lower(), each.ip, each.network_prefix)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not each.ip.startswith(("127.", "169.254."))
    )


def _judged(name: str, address: str, prefix: int) -> _Found:
    oddly_named = not _PHYSICAL.search(name)
    like_a_vpn = prefix > 30 or IPv4Address(address) in _TAILSCALE_AND_THE_LIKE
    virtual = bool(_VIRTUAL.search(name)) or (oddly_named and like_a_vpn)
    return _Found(virtual, oddly_named, address.endswith(".1"), not address.startswith("192.168."), address)

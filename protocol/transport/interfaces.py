"""This machine's IPv4 interfaces, and which of them a friend on the LAN can likeliest reach."""

import re
from ipaddress import IPv4Interface
from typing import NamedTuple

import ifaddr

# Tunnels, containers and virtual machines, as Linux and macOS name them and Windows describes them.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cali|cni|docker|feth|flannel|ham|ipsec|lx[cd]|podman|ppp|tap|u?tun|vbox|veth"
    r"|virbr|vmnet|wg|zt)|hamachi|lynx|tailscale|tunnel|virtual|vpn|wintun|wireguard|zerotier",
    re.IGNORECASE,
)


class Interface(NamedTuple):
    name: str
    address: IPv4Interface


def interfaces() -> list[Interface]:
    """One for each address, loopback included. None if the system will not say."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return []
    return [
        Interface(adapter.nice_name, IPv4Interface((ip.ip, ip.network_prefix)))
        for adapter in adapters
        for ip in adapter.ips
        if ip.is_IPv4
    ]


def _unlikeliness(interface: Interface) -> tuple[bool, ...]:
    ip = interface.address.ip
    # Windows keeps a link-local address on every unplugged adapter, so those come last of all.
    return ip.is_link_local, bool(_VIRTUAL.search(interface.name)), not ip.is_private


def lan_addresses() -> list[str]:
    """Every address but loopback, the best for an invite first. Sends nothing."""
    ranked = (interface.address.ip for interface in sorted(interfaces(), key=_unlikeliness))
    return list(dict.fromkeys(str(ip) for ip in ranked if not ip.is_loopback))

"""Where a room can listen. The interfaces are read from the system, and nothing is sent."""

import ipaddress
import socket
from typing import NamedTuple

import psutil

LOOPBACK = "127.0.0.1"
_VIRTUAL = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "virtualbox",
    "vbox",
    "utun",
    "tun",
)


class Address(NamedTuple):
    host: str
    interface: str


def on_the_network() -> list[Address]:
    """This machine's IPv4 addresses that a phone might reach, the likeliest first."""
    states = psutil.net_if_stats()
    found = []
    for interface, entries in psutil.net_if_addrs().items():
        if interface not in states or not states[interface].isup:
            continue
        for entry in entries:
            if entry.family == socket.AF_INET and not ipaddress.ip_address(entry.address).is_loopback:
                found.append(Address(entry.address, interface))
    return sorted(found, key=_unlikeliness)


def _unlikeliness(address: Address) -> tuple[bool, bool, bool]:
    number = ipaddress.ip_address(address.host)
    return address.interface.lower().startswith(_VIRTUAL), number.is_link_local, not number.is_private


def to_type(host: str, port: int) -> str:
    """What a student types to reach a room that listens here."""
    if host in ("0.0.0.0", "::"):
        reachable = on_the_network()
        host = reachable[0].host if reachable else LOOPBACK
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"

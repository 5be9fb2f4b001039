"""The address that people in the room join by, and its QR code."""

import ipaddress
import re
from urllib.parse import urlsplit

import ifaddr
import segno

_VIRTUAL = re.compile(
    r"docker|veth|br-|virbr|vmnet|vbox|virtual|vmware|tun|tap|tailscale|wg|zt", re.IGNORECASE
)


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest for a phone in the room first. Sends nothing."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for text in (entry.ip for entry in adapter.ips if isinstance(entry.ip, str)):
            ip = ipaddress.IPv4Address(text)
            virtual = bool(_VIRTUAL.search(adapter.nice_name))
            if not ip.is_loopback:
                ranked.append(((ip.is_link_local, virtual, not ip.is_private), text))
    return [text for _, text in sorted(ranked, key=lambda pair: pair[0])]


def url(host: str, port: int, secure: bool = False) -> str:
    return f"{'https' if secure else 'http'}://{f'[{host}]' if ':' in host else host}:{port}"


def is_local(address: str) -> bool:
    """Whether a URL names this machine in a way that no other machine can use."""
    host = urlsplit(address).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def qr_matrix(text: str) -> list[list[bool]]:
    """Rows of modules, True for dark, without the quiet border."""
    return [[bool(module) for module in row] for row in segno.make_qr(text, error="l").matrix]

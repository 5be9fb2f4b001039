"""Servers on the local network, found by multicast DNS so that nobody types an address."""

import contextlib
import queue
import secrets
from collections.abc import AsyncIterator
from urllib.parse import urlsplit

from zeroconf import InterfaceChoice, ServiceBrowser, ServiceInfo, Zeroconf
from zeroconf.asyncio import AsyncZeroconf

from game.net.address import url
from game.net.listen import Addresses


def _interfaces(host: str) -> InterfaceChoice | list[str]:
    return (
        InterfaceChoice.All if host in ("0.0.0.0", "::") else ["127.0.0.1" if host == "localhost" else host]
    )


@contextlib.asynccontextmanager
async def advertised(service: str, host: str, addresses: Addresses) -> AsyncIterator[bool]:
    """Tells only the networks that the server listens on. Gives False if this machine cannot."""
    own = urlsplit(addresses.local)
    urls = (urlsplit(address) for address in (addresses.join, *addresses.others))
    hosts = [
        str(u.hostname) for u in urls if u.port == own.port and str(u.hostname).replace(".", "").isdecimal()
    ]
    name = f"roomcade-{secrets.token_hex(4)}"
    async with contextlib.AsyncExitStack() as stack:
        try:
            info = ServiceInfo(
                service,
                f"{name}.{service}",
                own.port,
                properties={"scheme": own.scheme},
                server=f"{name}.local.",
                parsed_addresses=hosts or ["127.0.0.1"],
            )
            zeroconf = await stack.enter_async_context(AsyncZeroconf(_interfaces(host)))
            # The name is random, so there is no need to spend a second asking whether it is taken.
            await zeroconf.async_register_service(info, cooperating_responders=True)
            working = True
        except (OSError, ValueError, RuntimeError):
            working = False
        yield working


def find(service: str, host: str, seconds: float) -> list[str]:
    """The addresses of the first server to answer on the networks of `host`; none if the time runs out."""
    names: queue.SimpleQueue[str] = queue.SimpleQueue()
    with (
        contextlib.suppress(OSError, ValueError, RuntimeError, queue.Empty),
        Zeroconf(_interfaces(host)) as zeroconf,
    ):
        browser = ServiceBrowser(zeroconf, service, handlers=[lambda name, **_: names.put(name)])
        with browser:
            info = zeroconf.get_service_info(service, names.get(timeout=seconds), round(seconds * 1000))
        if info and info.port:
            secure = info.decoded_properties.get("scheme") == "https"
            return [url(address, info.port, secure) for address in info.parsed_addresses()]
    return []

"""What every server is told: where to listen, its certificate, and the address to show."""

from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field

from game.settings.common import Host, Port
from game.settings.section import Section


def web_address(text: str) -> str:
    """An address as people type it, with a scheme and no final slash."""
    text = text.strip()
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and " " not in text:
            return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"
    except ValueError:
        pass
    raise ValueError("It should be a web address, such as http://192.168.1.20:8081")


WebAddress = Annotated[str, Field(max_length=200), AfterValidator(web_address)]


class Tls(Section):
    """PEM files, relative to the settings file."""

    required = ("cert", "key")

    cert: str = ""
    key: str = ""
    port: Port | None = None
    """A second port for HTTPS. Without one, the server's own port speaks HTTPS only."""


class Serving(Section):
    """A game's section inherits these."""

    host: Host = "0.0.0.0"
    port: Annotated[int, Field(ge=0, le=65535)] | None = None
    """None is the game's usual port, and 0 is any free one."""
    tls: Tls | None = None
    public_address: WebAddress | None = None
    """What the screen and its QR code show, when people come through a tunnel or a proxy."""

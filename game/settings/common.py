"""Settings that more than one game uses."""

from typing import Annotated

from pydantic import Field

from game.settings.section import Section

Byte = Annotated[int, Field(ge=0, le=255)]
Percent = Annotated[int, Field(ge=0, le=100)]
Port = Annotated[int, Field(ge=1, le=65535)]


class Wled(Section):
    """A WLED controller, which takes pixels by DDP."""

    required = ("host",)

    host: str = ""
    port: Port = 4048
    brightness: Percent = 50
    """The cap, which keeps a long strip within its power supply."""

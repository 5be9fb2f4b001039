"""The Stage commands."""

from game.commands import Commands


def register(commands: Commands) -> None:
    pass

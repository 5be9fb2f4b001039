"""The Panic Stations commands."""

from game.commands import Commands


def register(commands: Commands) -> None:
    commands.play["panic"].epilog = "The console is laid out from the settings."

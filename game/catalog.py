"""The finished games. Each has a module of its name in `game.commands` and in `game.cabinet`."""

from typing import NamedTuple


class Entry(NamedTuple):
    name: str
    title: str
    players: str
    blurb: str


GAMES = (
    Entry(
        "panic",
        "Panic Stations",
        "1-8 players",
        "Read the order, find the control, beat the clock. Together.",
    ),
    Entry(
        "stage",
        "Stage",
        "A whole hall",
        "The audience votes by phone on what happens next.",
    ),
)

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
        "floor",
        "Floorcade",
        "1-4 players",
        "Ten arcade games on a dancefloor of glowing tiles.",
    ),
    Entry(
        "kaboomen",
        "Kaboomen",
        "A whole class",
        "Bombs in a maze, played by the programs that your class writes.",
    ),
    Entry(
        "treasure",
        "Treasure Run",
        "1-4 players",
        "Tilt, jump and stand on heads. If one falls, all start again.",
    ),
    Entry(
        "stage",
        "Stage",
        "A whole hall",
        "The audience votes by phone on what happens next.",
    ),
)

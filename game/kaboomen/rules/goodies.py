"""What the nine goodies do, and how they wear off."""

import math
from collections.abc import Sequence

from game.kaboomen.rules import tiles
from game.kaboomen.rules.pieces import START_BOMBS, START_RADIUS, START_SPEED, Man
from game.kaboomen.rules.world import World

GOOD_LASTS, BAD_LASTS = 90_000, 30_000
SPECIAL_SECONDS = 15
# The value that a pair of kinds changes: its name, least, start and most.
_VALUES = {
    tiles.MORE_RADIUS: ("radius", 2, START_RADIUS, math.inf),
    tiles.MORE_BOMBS: ("max_bombs", 1, START_BOMBS, math.inf),
    tiles.MORE_SPEED: ("speed", 1, START_SPEED, 4),
}
RAINS = {
    "power": (tiles.MORE_RADIUS, tiles.MORE_BOMBS, tiles.MORE_SPEED),
    "stars": (tiles.SHIELD, tiles.STRONG, tiles.REMOTE),
    "curses": tiles.BAD_GOODIES,
}
RAIN_LASTS = 3000
CELLS_A_DROP = 25


def take(world: World, man: Man, kind: int) -> None:
    bad = kind in tiles.BAD_GOODIES
    world.sound("bad" if bad else "good", man.id)
    if kind in man.seconds:
        if not man.seconds[kind]:
            world.after(1000, _count_down, world, man, kind)
        man.seconds[kind] += SPECIAL_SECONDS
    else:
        name, least, start, most = _VALUES[kind - bad]
        setattr(man, name, min(most, max(least, getattr(man, name) + (-1 if bad else 1))))
        world.after(BAD_LASTS if bad else GOOD_LASTS, _wear_off, world, man, name, start)


def rain(world: World, kinds: Sequence[int]) -> None:
    """Goodies fall on bare cells, one after another."""
    drops = max(3, len(world.field.cells) // CELLS_A_DROP)
    for drop in range(drops):
        world.after(RAIN_LASTS * drop / drops, _drop, world, kinds[drop % len(kinds)])


def _drop(world: World, kind: int) -> None:
    if cell := world.field.bare_cell(world.random):
        world.field.goodies[cell] = kind
        world.field.paint(cell)
        world.changes += 1


def _wear_off(world: World, man: Man, name: str, start: int) -> None:
    setattr(man, name, max(start, getattr(man, name) - 1))
    world.changes += world.is_in(man)


def _count_down(world: World, man: Man, kind: int) -> None:
    man.seconds[kind] -= 1
    world.changes += world.is_in(man)
    if man.seconds[kind]:
        world.after(1000, _count_down, world, man, kind)

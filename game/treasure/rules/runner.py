"""How one player runs, jumps and lands."""

from collections.abc import Container, Iterable, Sequence
from typing import Literal, NamedTuple

from game.treasure.rules import controls
from game.treasure.rules.level import FIRM, TILE, Cell, Level, Tile

HALF_WIDTH, HEIGHT = 330, 940
RUN_SPEED, GRIP, AIR_GRIP = 122, 18, 12
JUMP_SPEED, SPRING_SPEED, FASTEST_FALL = 294, 392, 340
GRACE_TICKS = 6
"""How long after running off a ledge a jump still works."""
EARLY_TICKS = 7
"""How long before landing a jump may be pressed."""


class Runner(NamedTuple):
    x: int
    y: int
    """The middle of the feet."""
    screen: int = 0
    """Runners on one screen are kept within sight of each other."""
    vx: int = 0
    vy: int = 0
    facing: int = 1
    on: Literal["air", "firm", "loose", "bubble"] = "firm"
    grace: int = GRACE_TICKS
    early: int = 0
    jumping: bool = False
    """Rising from a jump, which letting go cuts short."""


class Deck(NamedTuple):
    """A top that moves and carries: a lift or a head. `left`, `right` and `was` are before this tick."""

    left: int
    right: int
    was: int
    top: int
    shift: int


class Terrain(NamedTuple):
    """The level's tiles as they stand in this tick."""

    level: Level
    walls: Container[Tile | None]
    floors: Container[Tile | None]
    """Walls, and what can be jumped through from below."""
    holes: Container[Cell]

    def blocks(self, x: int, y: int) -> bool:
        """Whether a runner here would be in a wall. A wall in the top row goes up for ever."""
        if not HALF_WIDTH <= x <= self.level.size[0] * TILE - HALF_WIDTH:
            return True
        tile, walls = self.level.tiles.get, self.walls
        left, right = columns(x)
        top, bottom = max(0, (y - HEIGHT) // TILE), max(0, (y - 1) // TILE)
        return (
            tile((left, top)) in walls
            or tile((right, top)) in walls
            or tile((left, bottom)) in walls
            or tile((right, bottom)) in walls
        )

    def floor(self, x: int, row: int) -> list[Tile]:
        cells = [(column, row) for column in columns(x) if (column, row) not in self.holes]
        return [self.level.tiles[cell] for cell in cells if self.level.tiles.get(cell) in self.floors]


def columns(x: int) -> tuple[int, int]:
    return (x - HALF_WIDTH) // TILE, (x + HALF_WIDTH - 1) // TILE


def touched(runner: Runner) -> Iterable[Cell]:
    rows = ((runner.y - HEIGHT) // TILE, (runner.y - 1) // TILE)
    return {(column, row) for column in columns(runner.x) for row in rows}


def head(before: Runner, after: Runner) -> Deck:
    left, right = before.x - HALF_WIDTH, before.x + HALF_WIDTH
    return Deck(left, right, before.y - HEIGHT, after.y - HEIGHT, after.x - before.x)


def move(runner: Runner, bits: int, gravity: int, terrain: Terrain, decks: Sequence[Deck]) -> Runner:
    x, y, screen, vx, vy, facing, on, grace, early, jumping = runner
    way = controls.way(bits)
    grip = AIR_GRIP if on == "air" else GRIP
    vx += max(-grip, min(grip, way * RUN_SPEED - vx))

    early = EARLY_TICKS if bits & controls.JUMP else max(0, early - 1)
    if early and grace:
        vy, jumping, early, grace = -JUMP_SPEED, True, 0, 0
    jumping = jumping and vy < 0
    if jumping and not bits & controls.HOLD:
        vy += gravity * 3
    else:
        vy = min(FASTEST_FALL, vy + (gravity if vy < 0 else gravity * 5 // 4))

    under = [d for d in decks if d.left - HALF_WIDTH < x < d.right + HALF_WIDTH and y <= d.was]
    ridden = next((deck for deck in under if deck.was == y and vy >= 0), None)
    shift = vx + (ridden.shift if ridden else 0)
    if not terrain.blocks(x + shift, y):
        x += shift
    elif shift > 0:
        x, vx = (x + shift + HALF_WIDTH - 1) // TILE * TILE - HALF_WIDTH, 0
    elif shift < 0:
        x, vx = ((x + shift - HALF_WIDTH) // TILE + 1) * TILE + HALF_WIDTH, 0

    to, on = max(y + vy, ridden.top) if ridden else y + vy, "air"
    row = -(-y // TILE)
    if row * TILE <= to and (floor := terrain.floor(x, row)):
        to, on = row * TILE, "firm" if any(tile in FIRM for tile in floor) else "loose"
    for deck in under:
        if deck.top <= to and not terrain.blocks(x, deck.top):
            to, on = deck.top, "loose"
    if on != "air":
        vy, grace = 0, GRACE_TICKS
    else:
        grace = max(0, grace - 1)
        if vy < 0 and terrain.blocks(x, to):
            to, vy = ((to - HEIGHT) // TILE + 1) * TILE + HEIGHT, 0
    return Runner(x, to, screen, vx, vy, way or facing, on, grace, early, jumping)


def thrown(runner: Runner, speed: int, jumping: bool = False) -> Runner:
    return runner._replace(vy=-speed, on="air", grace=0, jumping=jumping)

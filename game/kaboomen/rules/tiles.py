"""The numbers and words of the wire format."""

from typing import NamedTuple

Cell = tuple[int, int]

FLOOR, WALL, BOMB = 0, 1, 3
GOODIE, FLAME, BOX, PLAYER = 16, 32, 64, 256
CENTRE, ACROSS, UPRIGHT = 1, 2, 3
WAITS, DIES, WALKS = 0, 5, 6
MORE_RADIUS, LESS_RADIUS, MORE_BOMBS, LESS_BOMBS, MORE_SPEED, LESS_SPEED, SHIELD, STRONG, REMOTE = range(
    1, 10
)
BAD_GOODIES = (LESS_RADIUS, LESS_BOMBS, LESS_SPEED)


class Way(NamedTuple):
    word: str
    code: int
    """A player's `direction`."""
    side: str
    """The key in a bomb's `ign` and `max`."""
    flame_end: int
    dx: int
    dy: int

    def of(self, cell: Cell, distance: int = 1) -> Cell:
        return cell[0] + self.dx * distance, cell[1] + self.dy * distance

    def flame(self, at_end: bool) -> int:
        return self.flame_end if at_end else ACROSS if self.dx else UPRIGHT


WAYS = RIGHT, LEFT, DOWN, UP = (
    Way("right", 4, "r", 5, 1, 0),
    Way("left", 3, "l", 4, -1, 0),
    Way("down", 1, "b", 7, 0, 1),
    Way("up", 2, "t", 6, 0, -1),
)
WAY_BY_WORD = {way.word: way for way in WAYS}
WAY_BY_CODE = {way.code: way for way in WAYS}


def nearest(x: float, y: float) -> Cell:
    """Halves round up, as in the JavaScript of the clients."""
    return int(x + 0.5), int(y + 0.5)

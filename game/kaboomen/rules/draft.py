"""A level that is being edited."""

from game.kaboomen.rules.level import LARGEST, PILLAR, SMALLEST, Level, pillars
from game.kaboomen.rules.tiles import Cell

MOST_UNDOS = 200


class Draft:
    def __init__(self, level: Level) -> None:
        self.level = level
        self._history: list[Level] = []

    def _become(self, level: Level, same_stroke: bool = False) -> bool:
        if level.grid == self.level.grid:
            return False
        if not same_stroke:
            self._history = [*self._history[1 - MOST_UNDOS :], self.level]
        self.level = level
        return True

    def paint(self, cell: Cell, value: int, mirrored: bool, same_stroke: bool = False) -> bool:
        """True if that changed anything."""
        (x, y), level = cell, self.level
        rows = [list(row) for row in level.grid]
        for row in (y, level.height - 1 - y) if mirrored else (y,):
            for column in (x, level.width - 1 - x) if mirrored else (x,):
                rows[row][column] = value
        return self._become(Level(level.title, tuple(map(tuple, rows))), same_stroke)

    def resize(self, width: int, height: int) -> None:
        """The inside keeps its top left; the border moves, and new cells get the usual pillars."""
        old, (width, height) = self.level, (min(LARGEST, max(SMALLEST, n)) for n in (width, height))
        rows = [list(row) for row in pillars("", width, height).grid]
        for y in range(min(height, old.height) - 1):
            kept = min(width, old.width) - 1
            rows[y][:kept] = old.grid[y][:kept]
        self._become(Level.of(old.title, rows))

    def clear(self) -> None:
        """Leaves only a border."""
        width, height = self.level.width, self.level.height
        inner = [PILLAR, *[0] * (width - 2), PILLAR]
        self._become(
            Level.of(self.level.title, [[PILLAR] * width, *[inner] * (height - 2), [PILLAR] * width])
        )

    def undo(self) -> None:
        if self._history:
            self.level = self._history.pop()

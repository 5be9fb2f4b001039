"""Where a screen looks."""

from collections.abc import Sequence

from game.treasure.rules.level import TILE, Level
from game.treasure.rules.runner import HEIGHT, Runner

SMALLEST_VIEW = (28, 15)
"""In tiles. The bubbles keep the runners of a screen closer than this."""
_LOOK_AHEAD = 2 * TILE
_EASE = (0.09, 0.07)
_MARGIN = TILE // 2

Spot = tuple[float, float]


def follow(corner: Spot | None, view: Spot, level: Level, runners: Sequence[Runner]) -> Spot:
    """The view's top left corner after one more tick. It eases, except where somebody would be lost."""
    xs, ys = [runner.x for runner in runners], [runner.y for runner in runners]
    spans = ((min(xs) - TILE // 2, max(xs) + TILE // 2), (min(ys) - HEIGHT, max(ys)))
    ahead = (_LOOK_AHEAD * sum(runner.facing for runner in runners) / len(runners), -TILE)

    def along(axis: int) -> float:
        low, high = spans[axis]
        at = (low + high - view[axis]) / 2 + ahead[axis]
        if corner:
            at = corner[axis] + (at - corner[axis]) * _EASE[axis]
        at = max(min(at, low - _MARGIN), high + _MARGIN - view[axis])
        last = level.size[axis] * TILE - view[axis]
        if axis:  # There is sky above a level, and nothing below it.
            return min(max(at, min(0, low - _MARGIN)), last)
        return min(max(at, 0), last) if last > 0 else last / 2

    return along(0), along(1)

"""Whoever is left behind floats to the leader, so that one screen always shows all of its players."""

from collections.abc import Sequence

from game.treasure.rules.level import TILE, Level
from game.treasure.rules.runner import Runner

WIDEST, TALLEST = 25 * TILE, 12 * TILE
"""How far apart the runners of one screen may be."""
SLOWEST = 220


def leader(level: Level, runners: Sequence[Runner]) -> Runner | None:
    """The runner nearest the chest, among those not in a bubble."""
    free = (runner for runner in runners if runner.on != "bubble")
    return min(free, key=lambda runner: level.way_to_go(runner.x, runner.y), default=None)


def blown(runner: Runner) -> Runner:
    return Runner(runner.x, runner.y, runner.screen, facing=runner.facing, on="bubble", grace=0)


def may_call(level: Level, runner: Runner, runners: Sequence[Runner]) -> bool:
    """Never in the air: a bubble is no way out of a fall."""
    ahead = leader(level, runners) or runner
    gap = level.way_to_go(runner.x, runner.y) - level.way_to_go(ahead.x, ahead.y)
    return runner.on in ("firm", "loose") and gap > 1


def drift(level: Level, runner: Runner, runners: Sequence[Runner]) -> Runner:
    """A bubble hovers over its leader, and bursts only on firm ground."""
    mates = [other for other in runners if other.screen == runner.screen]
    goal = leader(level, mates) or leader(level, runners) or runner
    dx, dy = goal.x - runner.x, goal.y - TILE - runner.y
    far = max(abs(dx), abs(dy), 1)
    if far < TILE // 2 and goal.on == "firm":
        return Runner(goal.x, goal.y, runner.screen, facing=goal.facing)
    stride = min(far, max(SLOWEST, far // 12))
    return runner._replace(x=runner.x + dx * stride // far, y=runner.y + dy * stride // far)


def gather(level: Level, runners: list[Runner]) -> None:
    """Puts into a bubble whoever would leave the screen."""
    screens = [runner.screen for runner in runners]
    for screen in {screen for screen in screens if screens.count(screen) > 1}:
        free = [runner for runner in runners if runner.screen == screen and runner.on != "bubble"]
        xs, ys = [runner.x for runner in free], [runner.y for runner in free]
        if free and (max(xs) - min(xs) > WIDEST or max(ys) - min(ys) > TALLEST):
            x, y, *_ = leader(level, free) or free[0]
            last = max(free, key=lambda one: max(abs(one.x - x) * TALLEST, abs(one.y - y) * WIDEST))
            runners[runners.index(last)] = blown(last)

"""A step: one cell, in eighths."""

from game.kaboomen.rules import goodies
from game.kaboomen.rules.pieces import Man
from game.kaboomen.rules.tiles import DIES, WAITS, WALKS, WAY_BY_CODE, Cell, Way
from game.kaboomen.rules.world import World


def start(world: World, man: Man, way: Way) -> bool:
    """False if the way is blocked."""
    target = way.of(man.cell)
    man.next = 0
    if not world.field.is_walkable(target):
        world.sound("wall", man.id)
        return False
    world.field.held[target] = man
    man.direction = way.code
    beat = 100 / man.speed
    world.after(3.5 * beat, _cross, world, man, target)
    _advance(world, man, way, beat, 1)
    return True


def _advance(world: World, man: Man, way: Way, beat: float, eighth: int) -> None:
    if man.action == DIES:
        return
    man.x += way.dx / 8
    man.y += way.dy / 8
    world.animate(man, eighth % 8)
    if eighth < 8:
        man.action = WALKS
        world.after(beat, _advance, world, man, way, beat, eighth + 1)
    else:
        man.action = WAITS
        world.after(beat, _start_queued, world, man)


def _cross(world: World, man: Man, target: Cell) -> None:
    if man.action == DIES:
        return
    field, left = world.field, man.cell
    del field.held[left]
    man.cell = target
    if kind := field.goodies.pop(target, None):
        goodies.take(world, man, kind)
    field.paint(left)
    field.paint(target)
    world.changes += 1


def _start_queued(world: World, man: Man) -> None:
    if man.action == WAITS and man.next:
        start(world, man, WAY_BY_CODE[man.next])

"""What one controller asks for in one tick, as bits."""

LEFT, RIGHT, HOLD = 1, 2, 4
"""Set for as long as they are held. `HOLD` keeps a jump rising."""
JUMP, CHOOSE, CALL, JOIN = 8, 16, 32, 64
"""Set for one tick a press. `CALL` is a bubble to the leader, and `back` in a menu."""
HELD = LEFT | RIGHT | HOLD
ALL = 127


def way(bits: int) -> int:
    """-1 for left, 1 for right, or 0."""
    return bool(bits & RIGHT) - bool(bits & LEFT)

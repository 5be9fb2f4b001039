"""When to ask a game for a frame.

The floor is always answered at once with the newest frame. So that this frame is fresh, the game is ticked
just early enough to finish before the floor's next request, and once for each request as in the original.
"""

import math
from collections import deque

SMOOTH_RATE = 60
MARGIN = 0.003
FLOOR_SILENT = 0.5


class Pace:
    def __init__(self, rate: float | None) -> None:
        """`rate` serves while no floor sets the pace. None is for a game that runs the same at any rate."""
        self._smooth = rate is None
        self._period = 1 / (rate or SMOOTH_RATE)
        self._due = 0.0
        self._owed = False
        self._ticked_at: float | None = None
        self._requested_at = -math.inf
        self._gaps: deque[float] = deque(maxlen=8)
        self._answers: deque[float] = deque([0.0], maxlen=18)

    @property
    def due(self) -> float:
        """When to tick next. Never while a tick is open: a slow game is not made to catch up."""
        if self._ticked_at is not None:
            return math.inf
        return 0.0 if self._owed else self._due

    def ticked(self, now: float) -> None:
        self._ticked_at = now
        if self._owed:
            self._owed = False
        elif now - self._requested_at < FLOOR_SILENT:
            self._ticked_at = min(now, self._due)  # On a busy machine our own lateness needs a lead too.
            self._due = self._requested_at + FLOOR_SILENT
        else:
            self._due = (
                max(self._due + self._period, now + self._period / 2) if self._due else now + self._period
            )

    def answered(self, now: float) -> None:
        if self._ticked_at is not None:
            self._answers.append(now - self._ticked_at)
            self._due = max(self._due, now)
        self._ticked_at = None

    def pressed(self) -> None:
        """Only a smooth game gets an extra tick: it would hurry one that moves a cell for each."""
        self._owed |= self._smooth

    def requested(self, now: float) -> None:
        """The floor asked for a frame."""
        if self._smooth:
            return
        if now - self._requested_at < FLOOR_SILENT:
            self._gaps.append(now - self._requested_at)
            self._owed |= self._due < self._requested_at + FLOOR_SILENT  # It came before its tick was sent.
        self._requested_at = now
        self._due = now + max(0, min(self._gaps, default=0.0) - max(self._answers) * 1.2 - MARGIN)

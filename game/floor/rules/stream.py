"""Makes frames of a game's stdout, however it is cut into pieces."""

import re

from game.floor.rules import wire

LONGEST_BANNER = 1 << 20
LONGEST_STRAY = 1 << 14
_TEXT = re.compile(rb"[\t\r\n\x1b -~]+|[^\x00-\x08\x0b\x0c\x0e-\x1a\xff]*\n")


class BrokenStream(Exception):
    """The game's output cannot be made into pictures. The text says why."""


class GameStream:
    """One tick is open at a time, so a stray print can spoil one frame but not shift those after it."""

    def __init__(self, frame_size: int) -> None:
        self.frame_size = frame_size
        self.ready = False
        self.waiting = False
        """True from a tick until its frame is whole."""
        self.frames = 0
        self.stray = b""
        """The first text that came where only pixels should."""
        self.pending = bytearray()
        """The unfinished line before READY, and afterwards all since the last tick."""
        self._banner = 0
        self._owed = 0

    def tick(self) -> None:
        self.pending.clear()
        self.waiting, self._owed = True, self.frame_size

    def feed(self, data: bytes) -> bytes | None:
        """Returns the frame once it is whole, and again if later bytes show that it began with stray text."""
        self.pending += data
        if not self.ready:
            self._skip_banner(len(data))
        surplus = len(self.pending) - self._owed
        if not self.ready or surplus < 0 or not self.pending:
            return None
        self.frames += self.waiting
        self.waiting = False
        start = self._place_stray(surplus) if surplus else 0
        return bytes(self.pending[start : start + self._owed]) or None

    def _skip_banner(self, count: int) -> None:
        self._banner += count
        start = len(self.pending) - count  # What came before has no line feed.
        while not self.ready and (end := self.pending.find(b"\n", start)) >= 0:
            self.ready = self.pending[:end].strip() == wire.READY
            del self.pending[: end + 1]
            start = 0
        if not self.ready and self._banner > LONGEST_BANNER:
            raise BrokenStream("printed more than 1 MB without a READY line. Write logs to stderr.")

    def _place_stray(self, surplus: int) -> int:
        """Where the frame starts: after the surplus or before it, whichever makes that a printed line."""
        ends = [(0, bytes(self.pending[-surplus:])), (surplus, bytes(self.pending[:surplus]))]
        texts = [(text.endswith(b"\n"), start, text) for start, text in ends if _TEXT.fullmatch(text)]
        if texts and surplus <= LONGEST_STRAY:
            _, start, text = max(texts)
            self.stray = self.stray or text
            return start
        if not self._owed:
            raise BrokenStream(
                "sent pixels before any STICK. Send one frame for each tick, and nothing else."
            )
        raise BrokenStream(
            f"sent {len(self.pending)} bytes or more for one tick, but a frame is {self.frame_size}. Send "
            "width x height x 3 bytes in binary mode, and write logs to stderr."
        )

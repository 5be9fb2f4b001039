"""What the floor's benchmarks share: small protocol games."""

import json
import sys
from pathlib import Path

_LOOP = """
import os, sys, time
size, pressed = int(sys.argv[2]) * int(sys.argv[4]) * 3, 0
slow = open(1, "wb", buffering=4096, closefd=False)
os.write(1, b"READY\\n")
for line in iter(sys.stdin.buffer.readline, b"SKILL\\n"):
    if not line:
        break
    if line.endswith(b"1\\n"):
        pressed += 1
    if line == b"STICK\\n":
        frame = bytes([pressed % 256]) * size
        {answer}
"""
_WHOLE = "sys.stdout.buffer.write({}); sys.stdout.buffer.flush()"
PLAIN_GAME = _LOOP.format(answer=_WHOLE.format("frame"))
"""Its every byte is the number of presses so far."""
NOISE_GAME = _LOOP.format(answer=_WHOLE.format("os.urandom(size)"))
SLOW_GAME = _LOOP.format(answer="time.sleep(0.02); " + _WHOLE.format("frame"))
PIECES_GAME = _LOOP.format(answer="[slow.write(bytes([level])) for level in frame]; slow.flush()")
"""Writes byte by byte through a 4 kB buffer, as the original's Python games do."""
FLOODING_GAME = _LOOP.format(answer="sys.stderr.write('log ' * 250_000); " + _WHOLE.format("frame"))


def write_game(folder: Path, source: str, extras: bool = False) -> Path:
    folder.mkdir(parents=True)
    (folder / "main.py").write_text(source)
    command = f"{sys.executable} main.py"
    manifest = {"title": folder.name, "command": command, "players": {"min": 1, "max": 4}, "extras": extras}
    (folder / "game.json").write_text(json.dumps(manifest))
    return folder

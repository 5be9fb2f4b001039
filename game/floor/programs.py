"""Starting other people's programs, and ending them with all that they started."""

import contextlib
import errno
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import psutil

from game.child import roomcade_command

Process = subprocess.Popen[bytes]


def start(
    words: Sequence[str], folder: Path, variables: Mapping[str, str], stdin: int, stderr: int
) -> Process:
    """With no shell, in a process group of its own, and with its stdout on a pipe."""
    environment = {**os.environ, **variables}
    if words[0] == "roomcade":
        words = roomcade_command(*words[1:])
    else:
        # Also finds npm.cmd for npm on Windows.
        named = words[0] if Path(words[0]).name == words[0] else str(folder / words[0])
        program = shutil.which(named) or (named if named != words[0] or Path(named).is_absolute() else None)
        if program is None:
            raise FileNotFoundError(errno.ENOENT, "no such program is on the PATH")
        words = [program, *words[1:]]
        if getattr(sys, "frozen", False):  # A bundle's own libraries would break other programs.
            environment["LD_LIBRARY_PATH"] = environment.pop("LD_LIBRARY_PATH_ORIG", "")
    return subprocess.Popen(
        words,
        cwd=folder,
        env=environment,
        stdin=stdin,
        stdout=subprocess.PIPE,
        stderr=stderr,
        bufsize=0,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def descendants(process: Process) -> list[psutil.Process]:
    """Ask while it lives: afterwards, a child that left the process group cannot be traced."""
    with contextlib.suppress(psutil.Error):
        if process.returncode is None:
            return list(psutil.Process(process.pid).children(recursive=True))
    return []


def kill(process: Process, known: Sequence[psutil.Process] = ()) -> None:
    family = [*known, *descendants(process)]
    if sys.platform != "win32":
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    for member in family:
        with contextlib.suppress(psutil.Error):
            member.kill()
    process.wait()


def plain(data: bytes | bytearray, longest: int = 200) -> str:
    """A program's line as text that cannot steer a terminal."""
    text = data[: longest * 4].decode(errors="replace").rstrip().expandtabs(4)[:longest]
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def telling_line(lines: Sequence[str]) -> str:
    """Of a program's last lines, the likeliest to say what went wrong."""
    said = [line.strip() for line in lines if line.strip()]
    return next((line for line in reversed(said) if "Error:" in line or "fatal:" in line), "".join(said[-1:]))

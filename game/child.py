"""How to start another `roomcade` process, whether we run from a checkout, a wheel or a bundle."""

import sys
from pathlib import Path


def roomcade_command(*arguments: str) -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable, *arguments]
    # Not `-m game`: the child's working folder may hold a `game` of its own, and a checkout is not installed.
    root = str(Path(__file__).resolve().parent.parent)
    start = f"import sys; sys.path.insert(0, {root!r}); from game.cli import main; sys.exit(main())"
    return [sys.executable, "-P", "-c", start, *arguments]


def flags(**given: object) -> list[str]:
    """Each value that is not None as `--NAME=VALUE`, which stays one word whatever it holds."""
    return [f"--{name}={value}" for name, value in given.items() if value is not None]

#!/usr/bin/env python3
"""Double-click to play."""

from game.cli import main

if __name__ == "__main__":
    raise SystemExit(main())

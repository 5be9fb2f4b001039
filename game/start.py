"""`roomcade` as a script, for child processes, icons, the kiosk service and the bundle.

Not `-m game`: the working folder may hold a `game` of its own, and a checkout is not installed.
"""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    from game.cli import main

    sys.exit(main())

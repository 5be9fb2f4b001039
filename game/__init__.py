"""Roomcade: games that a whole room plays."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

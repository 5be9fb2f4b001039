"""What the Treasure Run benchmarks share: the real game in a window, with a user folder of its own."""

import contextlib
import os
import tempfile

from game.cabinet import treasure
from game.cabinet.base import Cabinet
from game.cabinet.tuning import tune
from game.cli import build_parser
from game.settings.load import Loaded
from game.settings.model import Settings
from game.shell.app import App
from game.shell.display import Display


@contextlib.contextmanager
def window(*arguments):
    """Yields the app and the scene of `roomcade play treasure ARGUMENTS` at 1920x1080."""
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    tune()
    with tempfile.TemporaryDirectory() as home:
        os.environ["ROOMCADE_HOME"] = home
        options = build_parser().parse_args(["play", "treasure", *arguments])
        with contextlib.closing(Cabinet(Loaded(Settings()), options)) as cabinet:
            app = App(Display(False, (1920, 1080)), cabinet.audio, cabinet.notices, cabinet.roster)
            with contextlib.closing(app):
                app.push(treasure.scene(cabinet))
                yield app, app.scenes[-1]

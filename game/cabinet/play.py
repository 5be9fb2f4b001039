"""Running the launcher or one game."""

import argparse
import contextlib
import importlib
import logging
import sys
import time
from collections.abc import Callable, Iterator
from types import ModuleType

import pygame

from game.cabinet.base import Cabinet
from game.catalog import GAMES
from game.errors import UserError
from game.settings.load import Loaded, load
from game.settings.model import Settings
from game.shell.app import App
from game.shell.display import Display
from game.shell.launcher import Launcher
from game.shell.message import Message
from game.shell.scene import NEVER, Scene

log = logging.getLogger("roomcade")
# How long a driver's thread may wait for the drawing thread to let go of the interpreter.
SWITCH_INTERVAL = 0.0005


def _wiring(name: str) -> ModuleType:
    return importlib.import_module(f"game.cabinet.{name}")


@contextlib.contextmanager
def _window(cabinet: Cabinet) -> Iterator[App]:
    """Gives the caller the window to put a first scene in, then runs it."""
    options = cabinet.options
    sys.setswitchinterval(SWITCH_INTERVAL)
    display = Display(options.fullscreen, options.size, unseen=bool(options.screenshot))
    with contextlib.closing(App(display, cabinet.audio, cabinet.notices)) as app:
        yield app
        after = 1.0 if options.after is None and options.screenshot else options.after
        app.run(NEVER if after is None else time.monotonic() + after)
        if options.screenshot and app.scenes:
            app.frame(time.monotonic())
            try:
                pygame.image.save(display.surface, options.screenshot)
            except (pygame.error, OSError) as error:
                raise UserError(f"Cannot save the screenshot as {options.screenshot}: {error}") from None


def play(options: argparse.Namespace) -> int:
    with contextlib.closing(Cabinet(load(options.settings), options)) as cabinet:
        if options.headless:
            _wiring(options.game).headless(cabinet)
        else:
            with _window(cabinet) as app:
                app.push(_wiring(options.game).scene(cabinet))
    return 0


def show(options: argparse.Namespace, make: Callable[[Cabinet], Scene]) -> int:
    """A scene that is no game and needs no settings."""
    with contextlib.closing(Cabinet(Loaded(Settings()), options)) as cabinet, _window(cabinet) as app:
        app.push(make(cabinet))
    return 0


def launcher(options: argparse.Namespace, defaults: Callable[[str], argparse.Namespace]) -> int:
    """`defaults` gives a game's options when none are typed."""
    trouble = None
    try:
        loaded = load(options.settings)
    except UserError as error:
        log.error("%s", error)
        loaded, trouble = Loaded(Settings()), Message("Bad settings: using the built-in ones", str(error))

    with contextlib.closing(Cabinet(loaded, options)) as cabinet, _window(cabinet) as app:

        def start(name: str) -> None:
            cabinet.options = defaults(name)
            cabinet.options.seed = options.seed
            try:
                app.push(_wiring(name).scene(cabinet))
            except UserError as error:
                log.error("%s", error)
                app.push(Message("The game cannot start", str(error)))

        app.push(Launcher(GAMES, start))
        if trouble:
            app.push(trouble)
    return 0

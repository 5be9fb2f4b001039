"""Wires Treasure Run: the levels, the saved progress, and every kind of controller."""

import contextlib
import functools
import time
from collections.abc import Iterator
from typing import NamedTuple

from game import paths
from game.cabinet.base import Cabinet
from game.devices.tilt import Rack
from game.devices.tilt_board import BoardReader
from game.devices.tilt_calibration import Calibrations
from game.errors import UserError
from game.settings.treasure import TiltBoard
from game.shell.scene import NEVER, Scene, next_tick
from game.storage import Preferences
from game.treasure import library
from game.treasure.network import Network
from game.treasure.rules.game import Game
from game.treasure.sessions import Clock, DemoSession, HostSession, Session


class _Wired(NamedTuple):
    host: HostSession
    first: Session
    network: Network
    calibrations: Calibrations


def _game(cabinet: Cabinet, progress: Preferences) -> Game:
    settings, wanted = cabinet.settings.treasure, cabinet.options.level
    levels = library.in_folder(library.SHIPPED, cabinet.notices)
    story = len(levels)
    own = cabinet.path(settings.level_folder) if settings.level_folder else library.own_folder()
    if settings.level_folder and not own.is_dir():
        cabinet.notices.post("treasure/levels", f"There is no folder {own}. Correct treasure.levelFolder.")
    levels += library.in_folder(own, cabinet.notices)
    chosen = library.pick(levels, wanted) if wanted else None
    return Game(levels, story, progress, settings.players, chosen)


def _read_boards(cabinet: Cabinet, rack: Rack, stack: contextlib.ExitStack) -> None:
    def report(number: int, trouble: str | None) -> None:
        if trouble:
            cabinet.notices.post(f"treasure/board{number}", f"Board {number}: {trouble}")
        else:
            cabinet.notices.clear(f"treasure/board{number}")

    listed = cabinet.settings.treasure.boards
    for number, board in enumerate([*listed, *[TiltBoard()] * cabinet.options.board], 1):
        if number <= len(listed) and not (board.serial or cabinet.loaded.trusted):
            report(
                number, "a settings file that is only found may start no program. Name it with --settings."
            )
        else:
            feed = functools.partial(rack.feed, f"board{number}")
            stack.callback(BoardReader(board, feed, functools.partial(report, number)).close)


@contextlib.contextmanager
def _wired(cabinet: Cabinet) -> Iterator[_Wired]:
    options, settings = cabinet.options, cabinet.settings.treasure
    relay = settings.relay.overridden(options.relay, options.code)
    settings = settings.model_copy(update={"relay": relay, "host": options.host or settings.host})
    with contextlib.ExitStack() as stack:
        stack.callback(cabinet.notices.clear, "treasure")
        progress = Preferences(paths.user_data() / "treasure.json", cabinet.notices)
        stack.callback(progress.flush)
        calibrations = Calibrations(cabinet.preferences, settings.run_threshold, settings.jump_threshold)
        host = HostSession(_game(cabinet, progress), Rack(calibrations.of, settings.silent_seconds))
        _read_boards(cabinet, host.rack, stack)
        network = Network(settings, cabinet.loaded.folder, host, cabinet.notices)
        stack.callback(network.close)
        first: Session = host
        if options.join:
            first = network.join(options.join, options.code)
        elif options.invite:
            network.invite()
        if options.demo:
            first = DemoSession(host.game.levels, host.game.level)
        yield _Wired(host, first, network, calibrations)


def scene(cabinet: Cabinet) -> Scene:
    from emulator.tilt_desk import Desk
    from game.treasure.scene import TreasureScene

    stack = contextlib.ExitStack()
    host, first, network, calibrations = stack.enter_context(_wired(cabinet))
    return TreasureScene(host, first, network, Desk(host.rack), calibrations, stack.close)


def headless(cabinet: Cabinet) -> None:
    """Hosts the game for other PCs."""
    options = cabinet.options
    with _wired(cabinet) as (host, session, network, _):
        if (invitation := network.invitation) and invitation.relay:
            print(f"PCs and boards join at {invitation.relay}, with the code {invitation.code}", flush=True)
        elif session is host and not (options.relay or cabinet.settings.treasure.relay.address):
            raise UserError("With no window, Treasure Run needs a relay to host on. Add --invite or --relay.")
        clock, end = Clock(), NEVER if options.after is None else time.monotonic() + options.after
        while (now := time.monotonic()) < end:
            for _tick in range(clock.due(now)):
                session.tick(now)
            time.sleep(max(0, next_tick(now) - time.monotonic()))

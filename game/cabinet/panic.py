"""Wires Panic Stations: the rules to the on-screen console, the real devices and the speaker."""

from game import paths
from game.cabinet.base import Cabinet
from game.panic.layouts import fingerprint, layouts_of
from game.panic.rules.machine import Machine
from game.panic.rules.options import Options
from game.panic.scores import ScoreBook
from game.panic.session import Session
from game.settings.load import read
from game.shell.scene import Scene


def scene(cabinet: Cabinet) -> Scene:
    from emulator.console.panel import ScreenConsole
    from game.panic.view import PanicScene

    settings = cabinet.settings
    if not settings.stations:
        settings = read(paths.shipped("exampleSettings", "twoStations.json5"))[0]
    machine = Machine(layouts_of(settings), Options(), cabinet.random())
    session = Session(
        machine,
        cabinet.audio,
        ScoreBook(paths.user_data() / "panic.sqlite", fingerprint(settings), cabinet.notices),
    )
    console = ScreenConsole(layouts_of(settings), session.touch)
    session.panels.append(console)
    session.start()
    if cabinet.options.demo:
        with session.changing():
            machine.start_demo()
    return PanicScene(session, console, session.close)

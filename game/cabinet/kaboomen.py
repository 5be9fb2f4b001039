"""Kaboomen's wiring: a server in a process of its own, and the board as one of its clients."""

import contextlib

from game.cabinet.base import Cabinet
from game.child import flags, roomcade_command
from game.kaboomen.view.board import Board
from game.kaboomen.view.feed import Feed
from game.net import keys
from game.net.address import is_local
from game.net.process import ServerProcess
from game.shell.scene import Scene

DEMO_BOTS = 10
_NOTICE = "kaboomen/server"


def _start_server(cabinet: Cabinet) -> ServerProcess:
    options = cabinet.options
    # A demonstration opens no port to the network unless it is given one.
    private = options.demo and options.host is None and options.port is None
    arguments = flags(
        settings=cabinet.loaded.path,
        host="127.0.0.1" if private else options.host,
        port=0 if private else options.port,
        level=options.level,
        seed=options.seed,
        bots=DEMO_BOTS if options.demo else None,
    )
    stopped = "The server has stopped. Leave the game and start it again."
    command = roomcade_command("serve", "kaboomen", *arguments)
    return ServerProcess(command, on_exit=lambda: cabinet.notices.post(_NOTICE, stopped))


def scene(cabinet: Cabinet) -> Scene:
    settings = cabinet.settings.kaboomen
    elsewhere = cabinet.options.server or (None if cabinet.options.demo else settings.server)
    # This machine's own key is never sent to another.
    key = settings.teacher_key or (keys.kept_key("kaboomen") if not elsewhere or is_local(elsewhere) else "")
    resources = contextlib.ExitStack()
    resources.callback(cabinet.notices.clear, _NOTICE)
    address = elsewhere or resources.enter_context(contextlib.closing(_start_server(cabinet))).addresses.local
    return Board(Feed(address, key, cabinet.notices), not elsewhere, resources)


def headless(cabinet: Cabinet) -> None:
    with contextlib.closing(_start_server(cabinet)) as server:
        print(f"Kaboomen is listening on {server.addresses.join}", flush=True)
        cabinet.wait_until_stopped()

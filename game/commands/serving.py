"""The options that every `roomcade serve GAME` has."""

import argparse
from pathlib import Path

from game.commands import Commands


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("give a number from 1 to 65535, or 0 for any free port")
    return int(text)


def add_listening_options(parser: argparse.ArgumentParser) -> None:
    """`--host` and `--port`, which are None unless typed. `game.net.listen.plan` takes them."""
    parser.add_argument("--host", metavar="H", help="listen on this address only (default: all)")
    parser.add_argument("--port", type=_port, metavar="N", help="listen on this port; 0 takes a free one")


def add_server(commands: Commands, name: str, summary: str) -> argparse.ArgumentParser:
    """`roomcade serve NAME`. The caller sets its `run`."""
    parser = commands.add_under("serve", "run a game's server with no window", name, summary)
    add_listening_options(parser)
    # No default, which would undo the same option typed before `serve`.
    parser.add_argument(
        "--settings", type=Path, metavar="FILE", default=argparse.SUPPRESS, help="the settings file"
    )
    return parser

"""The `roomcade` command. It imports a game only when that game is asked for."""

import argparse
import importlib
import logging
import re
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from game.catalog import GAMES
from game.commands import Commands
from game.errors import UserError


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{3,4})x(\d{3,4})", text.lower())
    if not found or not (800 <= int(found[1]) <= 7680 and 480 <= int(found[2]) <= 4320):
        raise argparse.ArgumentTypeError("give WIDTHxHEIGHT, from 800x480 to 7680x4320")
    return int(found[1]), int(found[2])


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d{1,8}(\.\d*)?|\.\d+", text):
        raise argparse.ArgumentTypeError("give a number of seconds, such as 2.5")
    return float(text)


def _add_window_options(parser: argparse.ArgumentParser, game: bool) -> None:
    # A game's parser sets no defaults, which would undo the same options typed before `play`.
    unset = argparse.SUPPRESS if game else None
    add = parser.add_argument
    add("--settings", type=Path, metavar="FILE", default=unset, help="the settings file")
    screen = parser.add_mutually_exclusive_group()
    screen.add_argument("--fullscreen", action="store_true", default=unset or False, help="fill the screen")
    if game:
        screen.add_argument("--headless", action="store_true", help="run the real devices with no window")
        add("--demo", action="store_true", help="the game plays itself")
    add("--kiosk", action="store_true", default=unset or False, help="run unattended, with no way out")
    add("--room", action="store_true", default=unset or False, help="invite phones, with one QR code")
    add("--size", type=_size, metavar="WxH", default=unset, help="the window's size")
    add("--seed", type=int, metavar="N", default=unset, help="make the game's chance repeatable")
    add("--screenshot", type=Path, metavar="F.png", default=unset, help="save the window and exit")
    add("--after", type=_seconds, metavar="SECONDS", default=unset, help="exit after this time")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="roomcade", description="Games that a whole room plays. With no command, opens the launcher."
    )
    _add_window_options(parser, game=False)
    parser.set_defaults(run=_launcher)
    commands = Commands(parser)
    for game in GAMES:
        play = commands.play[game.name] = commands.add_under("play", "play one game", game.name, game.title)
        _add_window_options(play, game=True)
        play.set_defaults(run=_play, game=game.name)
    check = commands.add("check", "list every fault in a settings file or a game's own file")
    check.add_argument("path", type=Path, metavar="FILE_OR_GAME_DIR")
    check.set_defaults(run=_check, checkers=commands.checkers)
    for game in GAMES:
        importlib.import_module(f"game.commands.{game.name}").register(commands)
    return parser


def _launcher(options: argparse.Namespace) -> int:
    from game.cabinet.play import launcher

    return launcher(options, lambda name: build_parser().parse_args(["play", name]))


def _play(options: argparse.Namespace) -> int:
    from game.cabinet.play import play

    if options.headless and options.screenshot:
        raise UserError("--screenshot saves the window, and --headless opens none. Give one of them.")
    return play(options)


def _check(options: argparse.Namespace) -> int:
    from game.settings.load import read

    reports = (checker(options.path) for checker in options.checkers)
    report = next((report for report in reports if report), None) or read(options.path)[1]
    if report.faults or report.warnings:
        print(report)
    if not report.faults:
        print(f"{report.file}: OK")
    return 1 if report.faults else 0


def main(arguments: Sequence[str] | None = None) -> int:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("roomcade").setLevel(logging.INFO)
    options = build_parser().parse_args(arguments)
    # A service is stopped with SIGTERM and a closed terminal sends SIGHUP: clean up as for Ctrl-C.
    for name in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    try:
        return int(options.run(options))
    except UserError as error:
        print(error, file=sys.stderr)
    except ModuleNotFoundError as error:
        print(f"Roomcade needs {error.name!r}. In its folder, run: python -m pip install .", file=sys.stderr)
    except KeyboardInterrupt:
        return 0
    return 1

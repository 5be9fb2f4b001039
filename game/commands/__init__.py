"""Each game's part of the command line.

A game's module here has `register(commands: Commands)`. It is imported for every command, so it
imports its game only inside the functions that run. A command's function is its parser's `run` default:
it takes the options and returns the exit status.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

from game.report import Report

Checker = Callable[[Path], Report | None]
"""Checks a file or folder of its own kind, and returns None for any other."""


def parsed(read: Callable[[str], str], text: str) -> str:
    """An option's value. Argparse shows the words of a `ValueError` only if it is of its own kind."""
    try:
        return read(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


class Commands:
    def __init__(self, parser: argparse.ArgumentParser) -> None:
        self.launcher = parser
        self._top = parser.add_subparsers(title="commands", metavar="COMMAND")
        self._groups: dict[str, argparse._SubParsersAction[argparse.ArgumentParser]] = {}
        self.play: dict[str, argparse.ArgumentParser] = {}
        """The parser of `roomcade play GAME` by game, for options of the game's own."""
        self.checkers: list[Checker] = []

    def add(self, name: str, summary: str) -> argparse.ArgumentParser:
        """`roomcade NAME`."""
        return self._top.add_parser(name, help=summary, description=summary)

    def add_under(self, group: str, group_summary: str, name: str, summary: str) -> argparse.ArgumentParser:
        """`roomcade GROUP NAME`, as in `roomcade serve kaboomen`."""
        if group not in self._groups:
            self._groups[group] = self.add(group, group_summary).add_subparsers(required=True, metavar="NAME")
        return self._groups[group].add_parser(name, help=summary, description=summary)

"""Results as CSV: for the operator to download, and in a file that outlasts the show."""

import codecs
import csv
import io
import logging
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from game.net.vote.poll import RelayPoll

log = logging.getLogger("roomcade")
FORMAT = 1
HEADER = ("closed", "poll", "question", "option", "votes", "percent", "winner", "right answer")


def _lines(rows: Iterable[Sequence[object]]) -> bytes:
    def inert(cell: object) -> object:
        formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{cell}" if formula else cell

    text = io.StringIO()
    csv.writer(text).writerows(map(inert, row) for row in rows)
    return text.getvalue().encode()


def spreadsheet(rows: Iterable[Sequence[object]]) -> bytes:
    """No cell runs as a formula, and the BOM makes Excel read UTF-8."""
    return codecs.BOM_UTF8 + _lines(rows)


class Results:
    def __init__(self, folder: Path) -> None:
        self.file = folder / time.strftime(f"%Y-%m-%d-%H%M%S.v{FORMAT}.csv")
        self.csv = bytearray(spreadsheet([HEADER]))
        self._saved = 0

    def add(self, poll: RelayPoll) -> None:
        closed, total = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(poll.closed_at)), sum(poll.votes)
        self.csv += _lines(
            (
                *(closed, poll.key, poll.asked.title, label, votes, round(100 * votes / max(1, total), 1)),
                *("yes" if place == marked else "" for marked in (poll.winner, poll.answer)),
            )
            for place, (label, votes) in enumerate(zip(poll.labels, poll.votes, strict=True))
        )
        if not total:
            return
        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            with self.file.open("ab") as file:
                file.write(self.csv[self._saved :])
            self._saved = len(self.csv)
        except OSError as error:
            log.warning("Cannot save the results in %s: %s. Download them.", self.file, error.strerror)

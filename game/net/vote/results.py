"""Results as CSV: for the operator to download, and in a file that outlasts the show."""

import logging
import time
from pathlib import Path

from game.net.spreadsheet import more_rows, spreadsheet
from game.net.vote.poll import RelayPoll

log = logging.getLogger("roomcade")
FORMAT = 1
HEADER = ("closed", "poll", "question", "option", "votes", "percent", "winner", "right answer")


class Results:
    def __init__(self, folder: Path) -> None:
        self.file = folder / time.strftime(f"%Y-%m-%d-%H%M%S.v{FORMAT}.csv")
        self.csv = bytearray(spreadsheet([HEADER]))
        self._saved = 0

    def add(self, poll: RelayPoll) -> None:
        closed, total = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(poll.closed_at)), sum(poll.votes)
        self.csv += more_rows(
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

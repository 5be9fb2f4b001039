"""The `stage` section."""

from game.report import Report
from game.settings.serving import Serving


class StageSettings(Serving):
    def check(self, report: Report) -> None:
        """Reports the faults that lie between values."""

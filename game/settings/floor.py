"""The `floor` section."""

from game.report import Report
from game.settings.section import Section


class FloorSettings(Section):
    def check(self, report: Report) -> None:
        """Reports the faults that lie between values."""

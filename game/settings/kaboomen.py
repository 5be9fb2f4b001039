"""The `kaboomen` section."""

from game.report import Report
from game.settings.section import Section


class KaboomenSettings(Section):
    def check(self, report: Report) -> None:
        """Reports the faults that lie between values."""

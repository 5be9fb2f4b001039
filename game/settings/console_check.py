"""Faults that lie between the console's settings."""

from game.report import Report
from game.settings.console import ConsoleSettings


def check_console(settings: ConsoleSettings, report: Report) -> None:
    for name, station in settings.stations.items():
        if not station.inputs:
            report.fault(f"stations.{name}", "a station needs at least one input.")

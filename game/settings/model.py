"""The whole settings file."""

from game.report import Report
from game.settings.console import ConsoleSettings
from game.settings.console_check import check_console
from game.settings.floor import Dancefloor, FloorSettings
from game.settings.kaboomen import KaboomenSettings
from game.settings.room import RoomSettings
from game.settings.stage import StageSettings
from game.settings.treasure import TreasureSettings


class Settings(ConsoleSettings):
    """Panic Stations keeps the original's top-level keys; every other game has a section."""

    mute: bool = False
    sound_folder: str | None = None
    debug: bool = False
    floor: FloorSettings = FloorSettings()
    dancefloor: Dancefloor | None = None
    """Where the original Floorcade's `config.json` has it."""
    kaboomen: KaboomenSettings = KaboomenSettings()
    treasure: TreasureSettings = TreasureSettings()
    stage: StageSettings = StageSettings()
    room: RoomSettings = RoomSettings()

    def check(self, report: Report) -> None:
        """Reports the faults that lie between values."""
        check_console(self, report)
        self.floor.check(report)
        self.kaboomen.check(report)
        self.treasure.check(report)
        self.stage.check(report)

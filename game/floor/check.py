"""`roomcade check GAME_DIR`: plays a game briefly as the host would, and reports what the host would."""

import queue
import time
from pathlib import Path

from game.floor.manifest import FILE_NAME, game_folders, read_listing
from game.floor.process import Ended, GameProcess, News, Picture, Ready, Trouble
from game.floor.rules import wire
from game.report import Report
from game.settings.floor import FloorSettings

TICKS = 20
QUIET_SECONDS = 0.03


def check_folder(folder: Path, settings: FloorSettings) -> Report:
    """Checks a game, or each game in a folder of them."""
    report = Report(str(folder))
    folders = game_folders(folder)
    if not folders:
        report.fault(
            "", f"there is no {FILE_NAME} in it. `roomcade new floor-game NAME` writes a whole game."
        )
    for game in folders:
        _check_game(game, settings, report, "" if game == folder else game.name)
    return report


def _check_game(folder: Path, settings: FloorSettings, report: Report, place: str) -> None:
    listing = read_listing(folder.resolve())
    for note, texts in ((report.fault, listing.report.faults), (report.warn, listing.report.warnings)):
        for text in texts:
            note(str(Path(place, FILE_NAME)), text)
    if listing.report.faults:
        return
    inbox: queue.SimpleQueue[News] = queue.SimpleQueue()
    game = GameProcess(
        listing, (settings.width, settings.height), settings, {}, lambda _, news: inbox.put(news)
    )
    heard: list[News] = []

    def hear(kind: type[News]) -> bool:
        """False if the game ended first."""
        while True:
            heard.append(inbox.get())
            if isinstance(heard[-1], kind | Ended):
                return isinstance(heard[-1], kind)

    frames = 0
    try:
        running = hear(Ready)
        while running and frames < TICKS:
            time.sleep(QUIET_SECONDS)  # Gives surplus bytes the time to show.
            for player in range(listing.manifest.players.max) if frames >= TICKS // 2 else ():
                for button in ("DR", "FR"):
                    game.send(wire.button_event(player + 1, button, frames % 2 == 0))
            game.tick()
            frames += (running := hear(Picture))
    finally:
        game.stop()
        game.wait_until_gone()
    heard += [inbox.get() for _ in range(inbox.qsize())]
    for news in heard:
        if isinstance(news, Trouble):
            report.fault(place, news.text)

"""What every game is given to wire itself from."""

import argparse
import logging
import random
import time
from pathlib import Path

from game import paths
from game.notices import Notices
from game.settings.load import Loaded
from game.shell.audio import Audio
from game.storage import Preferences


class Cabinet:
    def __init__(self, loaded: Loaded, options: argparse.Namespace) -> None:
        self.loaded = loaded
        self.settings = loaded.settings
        self.options = options
        """The command line of `roomcade play GAME`; from the launcher, that command's defaults."""
        self.notices = Notices()
        self.preferences = Preferences(paths.user_data() / "preferences.json", self.notices)
        self.audio = Audio(self.notices, self.preferences, self._sound_folders(), self.settings.mute)
        if self.settings.debug:
            logging.getLogger("roomcade").setLevel(logging.DEBUG)
        if loaded.warnings:
            more = f" `roomcade check` lists {len(loaded.warnings) - 1} more." if loaded.warnings[1:] else ""
            self.notices.post("settings", f"Settings: {loaded.warnings[0]}{more}")

    def _sound_folders(self) -> list[Path]:
        folder = self.loaded.folder
        # The original keeps its sounds in client/sounds.
        usual = [folder / "sounds", folder / "client" / "sounds", paths.user_data() / "sounds"]
        named = [self.path(self.settings.sound_folder)] if self.settings.sound_folder else []
        return named + [path for path in usual if path != paths.shipped("sounds")]

    def path(self, name: str) -> Path:
        """A file or folder that the settings name."""
        return self.loaded.folder / Path(name).expanduser()

    def random(self) -> random.Random:
        """Seeded by `--seed`."""
        return random.Random(self.options.seed)

    def wait_until_stopped(self) -> None:
        """For a headless game: returns after `--after` seconds, and raises on Ctrl-C or SIGTERM."""
        if self.options.after is not None:
            time.sleep(self.options.after)
            return
        while True:
            time.sleep(3600)  # Unlike a lock, a sleep lets Ctrl-C through on Windows.

    def close(self) -> None:
        self.audio.close()
        self.preferences.flush()

"""Small user files that survive a power cut."""

import json
import os
import threading
from pathlib import Path
from typing import Any

from game.notices import Notices


def write_atomically(path: Path, data: bytes) -> None:
    """After a power cut the file holds either all of the old data or all of the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def set_aside(path: Path) -> Path:
    """Renames a file to the first free `NAME.old-N`, so that writing a new one loses nothing."""
    number = 1
    while (kept := path.with_name(f"{path.name}.old-{number}")).exists():
        number += 1
    return path.rename(kept)


class Preferences:
    """Small values that last between runs, such as menu choices. Saving happens off the caller's thread."""

    FORMAT = 1

    def __init__(self, path: Path, notices: Notices) -> None:
        self._path = path
        self._notices = notices
        self._setting, self._saving = threading.Lock(), threading.Lock()
        self._writable = True
        self._values = self._read()
        self._saved = self._values

    def _read(self) -> dict[str, Any]:
        try:
            try:
                stored = json.loads(self._path.read_bytes())
                if stored["format"] <= self.FORMAT:
                    return dict(stored["values"])
                self._give_up("a newer Roomcade wrote it")
            except (ValueError, KeyError, TypeError, RecursionError):
                kept = set_aside(self._path)
                self._notices.post(self._path.name, f"{self._path.name} was damaged, and is kept as {kept}.")
        except FileNotFoundError:
            pass
        except OSError as error:
            self._give_up(error.strerror)
        return {}

    def _give_up(self, cause: str | None) -> None:
        self._writable = False
        self._warn(cause)

    def _warn(self, cause: str | None) -> None:
        self._notices.post(self._path.name, f"Changes are not saved to {self._path}: {cause}.")

    def get(self, key: str, default: Any) -> Any:
        """The stored value, or the default if there is none of the default's type."""
        value = self._values.get(key)
        return value if type(value) is type(default) else default

    def set(self, key: str, value: Any) -> None:
        with self._setting:
            if self._values.get(key) != value:
                self._values = {**self._values, key: value}
                threading.Thread(target=self.flush, name="preferences", daemon=False).start()

    def flush(self) -> None:
        """Returns once all that was set is on disk."""
        with self._saving:
            values = self._values
            if values is self._saved or not self._writable:
                return
            try:
                text = json.dumps({"format": self.FORMAT, "values": values}, indent=1)
                write_atomically(self._path, text.encode())
                self._saved = values
            except OSError as error:  # It may pass, as when another Windows program has the file open.
                self._warn(error.strerror)

"""Where shipped data and the user's own files live."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the data folders inside the package; a checkout has them beside it.
_SHIPPED = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent
SHIPPED_FOLDERS = ("assets", "exampleSettings", "levels", "sounds")
_STAND_IN = "ROOMCADE_STAND_IN"


def shipped(*parts: str) -> Path:
    """A path under one of the `SHIPPED_FOLDERS`."""
    return _SHIPPED.joinpath(*parts)


def user_data() -> Path:
    """Scores and preferences. The folder may not exist yet."""
    return Path(os.environ.get("ROOMCADE_HOME") or platformdirs.user_data_dir("roomcade", appauthor=False))


def needed_file(name: str) -> Path:
    """A user's file that a game cannot start without.

    If the user folder is read-only and lacks it, this process and its children share a folder for this run.
    """
    path = user_data() / name
    nearest = next((folder for folder in path.parents if os.path.exists(folder)), path)  # noqa: PTH110
    if is_file(path) or os.access(nearest, os.W_OK):
        return path
    if _STAND_IN not in os.environ:
        os.environ[_STAND_IN] = tempfile.mkdtemp(prefix="roomcade-")
        atexit.register(shutil.rmtree, os.environ[_STAND_IN], ignore_errors=True)
    return Path(os.environ[_STAND_IN], name)


def user_config() -> Path:
    """The folder of the user's own `settings.json5`. It may not exist yet."""
    return Path(os.environ.get("ROOMCADE_HOME") or platformdirs.user_config_dir("roomcade", appauthor=False))


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, False for a name from the settings that is too long or may not be read."""
    return os.path.isfile(path)  # noqa: PTH113

"""Finding and reading the files that people write, with limits and with errors that name the line."""

import os
import re
from pathlib import Path
from typing import Any

from game.report import Report
from game.settings import json5_text

MAX_BYTES = 512 * 1024
_NOT_UTF8 = "this is not UTF-8 text. Save the file again as UTF-8."


def located(folder: Path, name: str) -> Path:
    """A path as typed. Unlike `Path.expanduser`, this takes `~draft` for a name if there is no such user."""
    return folder / os.path.expanduser(name)  # noqa: PTH111


def entries(folder: Path, *endings: str) -> list[Path]:
    """By name, with an ending in any letter case, but not the `._NAME` that macOS adds beside a copy."""
    found = (path for path in folder.glob("*") if not path.name.startswith("._"))
    return sorted(path for path in found if not endings or path.suffix.lower() in endings)


def read_text(path: Path, report: Report, most: int = MAX_BYTES) -> str | None:
    """Every line ends in a plain line feed. After a fault, which goes in the report, it is None."""
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
        if len(data) > most:
            limit = f"{most // 2**20} MB" if most >= 2**20 else f"{most // 1024} kB"
            report.fault("", f"the file is larger than the limit of {limit}.")
            return None
        text = re.sub(r"\r\n?", "\n", data.decode("utf-8-sig"))
    except OSError as error:
        report.fault("", f"cannot read the file: {error.strerror}.")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        report.fault(f"line {line}", _NOT_UTF8)
    else:
        if "\0" not in text:
            return text
        report.fault(json5_text.line_at(text, text.index("\0")), _NOT_UTF8)
    return None


def read_json5(path: Path, report: Report) -> Any:
    """The file's value. After a fault, which goes in the report, it is None."""
    text = read_text(path, report)
    return None if text is None else json5_text.parse(text, report)

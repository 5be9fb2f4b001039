"""JSON5 files, read with limits and with errors that name the line."""

import re
from pathlib import Path
from typing import Any

import json5

from game.report import Report

MAX_BYTES = 512 * 1024


def read_json5(path: Path, report: Report) -> Any:
    """The file's value. After a fault, which goes in the report, it is None."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            report.fault("", f"the file is larger than the limit of {MAX_BYTES // 1024} kB.")
            return None
        return json5.loads(data.decode("utf-8-sig"), allow_duplicate_keys=False)
    except OSError as error:
        report.fault("", f"cannot read the file: {error.strerror}.")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        report.fault(f"line {line}", "this is not UTF-8 text. Save the file again as UTF-8.")
    except RecursionError:
        report.fault("", "brackets are nested too deeply.")
    except ValueError as error:
        if not data.strip():
            report.fault("", "the file is empty.")
        elif found := re.fullmatch(r"<string>:(\d+) (.*) at column (\d+)", str(error), re.DOTALL):
            fix = "Look for a missing comma, quote or bracket just before it."
            report.fault(f"line {found[1]}, column {found[3]}", f"{found[2]}. {fix}")
        else:
            report.fault("", f"{error}.")
    return None

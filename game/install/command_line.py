"""A command for a file that is not read by a shell, such as a unit or a desktop entry."""

import re
from collections.abc import Sequence

from game.errors import UserError


def one_line(text: str) -> str:
    """Refuses what would end a line of such a file, or is not UTF-8."""
    if re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", text):
        raise UserError(f"{text!a} holds a control character or is not UTF-8. Rename it, or move it.")
    return text


def startable(command: Sequence[str]) -> list[str]:
    """Systemd and GLib unescape only arguments fully, so a program with an odd name is passed as one."""
    words = [one_line(word) for word in command]
    return words if re.fullmatch(r"[\w/.+ -]+", words[0]) else ["/bin/sh", "-c", 'exec "$@"', "sh", *words]

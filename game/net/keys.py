"""The key of a teacher or an operator: made once, and kept for this user alone."""

import hmac
import json
import os
import secrets
from pathlib import Path

from game import paths
from game.errors import UserError

FORMAT = 1
# Nothing that is misread when typed from a screen; 16 of these are 79 bits.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def key_file(name: str) -> Path:
    return paths.needed_file(f"{name}-key.json")


def kept_key(name: str) -> str:
    path = key_file(name)
    try:
        if not path.exists():
            key = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))
            path.parent.mkdir(parents=True, exist_ok=True)
            with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
                json.dump({"format": FORMAT, "key": key}, file)
                file.flush()
                os.fsync(file.fileno())  # Left empty by a power cut, it would stop every later start.
        stored = json.loads(path.read_bytes())
        if stored["format"] == FORMAT and isinstance(stored["key"], str) and stored["key"]:
            return stored["key"]
    except OSError as error:
        raise UserError(f"Cannot keep the key in {path}: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError):
        pass
    raise UserError(f"{path} holds no key that this version can read. Delete it, and a new key is made.")


def matches(given: str, key: str) -> bool:
    """Takes as long for a near miss as for any other."""
    return hmac.compare_digest(given.encode(errors="replace"), key.encode(errors="replace"))

"""Accounts, their sessions and their consoles' UUIDs, in SQLite."""

import contextlib
import hashlib
import secrets
import sqlite3
import time
import uuid
from pathlib import Path
from typing import NamedTuple

from game.errors import UserError
from game.panic.net.protocol import public_id
from game.panic.server.relay import Placement, RefusedError

FORMAT = 1
MOST_SESSIONS, MOST_CONSOLES = 50, 200
LOGIN_SECONDS = 30 * 24 * 3600
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, folded TEXT NOT NULL UNIQUE, hash TEXT NOT NULL);
CREATE TABLE logins (
    token_hash TEXT PRIMARY KEY, account INTEGER NOT NULL REFERENCES accounts, expires REAL NOT NULL);
CREATE TABLE sessions (id TEXT PRIMARY KEY, account INTEGER NOT NULL REFERENCES accounts, name TEXT NOT NULL);
CREATE TABLE consoles (
    uuid TEXT PRIMARY KEY, session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE, label TEXT NOT NULL,
    pinned INTEGER NOT NULL DEFAULT 0);
CREATE INDEX sessions_by_account ON sessions (account);
CREATE INDEX consoles_by_session ON consoles (session);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_OWN_CONSOLE = "uuid = ? AND session IN (SELECT id FROM sessions WHERE account = ?)"


class Account(NamedTuple):
    id: int
    name: str


class ListedConsole(NamedTuple):
    uuid: str
    label: str
    pinned: bool


class ListedSession(NamedTuple):
    id: str
    name: str
    consoles: list[ListedConsole]


def _digest(token: str) -> str:
    """A stolen database signs nobody in."""
    return hashlib.sha256(token.encode()).hexdigest()


class Accounts:
    """A change that is not allowed raises `RefusedError`. An account can reach only what is its own."""

    def __init__(self, path: Path) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
            self._db = sqlite3.connect(path)
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise UserError(f"{path} was written by a newer Roomcade. Update this one.")
            if version == 0:
                if self._db.execute("SELECT 1 FROM sqlite_master").fetchone():
                    raise UserError(f"{path} is another program's database. Name a new file.")
                self._db.executescript(_SCHEMA)
            if self._db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise UserError(f"{path} is damaged. Put a backup in its place, or name a new file.")
            self._db.execute("PRAGMA foreign_keys = ON")
        except (OSError, sqlite3.Error) as error:
            raise UserError(f"Cannot keep accounts in {path}: {error}.") from None

    def close(self) -> None:
        self._db.close()

    def _change(self, statement: str, *values: object, taken: str = "") -> int:
        try:
            with self._db:
                cursor = self._db.execute(statement, values)
        except sqlite3.IntegrityError:
            raise RefusedError(taken) from None
        if not cursor.rowcount:
            raise RefusedError("That is no longer there.")
        return cursor.lastrowid or 0

    def sign_up(self, name: str, password_hash: str) -> int:
        statement = "INSERT INTO accounts VALUES (NULL, ?, ?, ?)"
        return self._change(statement, name, name.casefold(), password_hash, taken="That name is taken.")

    def password_hash(self, name: str) -> tuple[int, str] | None:
        row = self._db.execute(
            "SELECT id, hash FROM accounts WHERE folded = ?", (name.casefold(),)
        ).fetchone()
        return (row[0], row[1]) if row else None

    def sign_in(self, account: int) -> str:
        token = secrets.token_urlsafe(32)
        self._db.execute("DELETE FROM logins WHERE expires < ?", (time.time(),))
        self._change(
            "INSERT INTO logins VALUES (?, ?, ?)", _digest(token), account, time.time() + LOGIN_SECONDS
        )
        return token

    def sign_out(self, token: str) -> None:
        with contextlib.suppress(RefusedError):
            self._change("DELETE FROM logins WHERE token_hash = ?", _digest(token))

    def signed_in(self, token: str) -> Account | None:
        query = (
            "SELECT id, name FROM accounts JOIN logins ON account = id WHERE token_hash = ? AND expires > ?"
        )
        row = self._db.execute(query, (_digest(token), time.time())).fetchone()
        return Account(*row) if row else None

    def sessions(self, account: int) -> list[ListedSession]:
        consoles = "SELECT uuid, label, pinned FROM consoles WHERE session = ? ORDER BY rowid"
        rows = self._db.execute("SELECT id, name FROM sessions WHERE account = ? ORDER BY rowid", (account,))
        return [
            ListedSession(key, name, [ListedConsole(*row) for row in self._db.execute(consoles, (key,))])
            for key, name in rows.fetchall()
        ]

    def add_session(self, account: int, name: str) -> str:
        if len(self.sessions(account)) >= MOST_SESSIONS:
            raise RefusedError(f"An account can have {MOST_SESSIONS} sessions.")
        self._change("INSERT INTO sessions VALUES (?, ?, ?)", key := str(uuid.uuid4()), account, name)
        return key

    def rename_session(self, account: int, session: str, name: str) -> None:
        self._change("UPDATE sessions SET name = ? WHERE id = ? AND account = ?", name, session, account)

    def delete_session(self, account: int, session: str) -> None:
        if any(own.consoles for own in self.sessions(account) if own.id == session):
            raise RefusedError("Move or remove the session's consoles first.")
        self._change("DELETE FROM sessions WHERE id = ? AND account = ?", session, account)

    def add_console(self, account: int, session: str, console: str, label: str) -> None:
        if sum(len(own.consoles) for own in self.sessions(account)) >= MOST_CONSOLES:
            raise RefusedError(f"An account can have {MOST_CONSOLES} consoles.")
        statement = "INSERT INTO consoles SELECT ?, id, ?, 0 FROM sessions WHERE id = ? AND account = ?"
        taken = "That UUID is in a session already. Move it, or give the console a new one."
        self._change(statement, console, label, session, account, taken=taken)

    def move_console(self, account: int, console: str, session: str) -> None:
        statement = f"""UPDATE consoles SET pinned = pinned AND session = ?, session = ? WHERE {_OWN_CONSOLE}
                        AND EXISTS (SELECT 1 FROM sessions WHERE id = ? AND account = ?)"""
        self._change(statement, session, session, console, account, session, account)

    def remove_console(self, account: int, console: str) -> None:
        self._change(f"DELETE FROM consoles WHERE {_OWN_CONSOLE}", console, account)

    def pin(self, account: int, console: str, pinned: bool) -> None:
        statement = f"""UPDATE consoles SET pinned = ? AND uuid = ?
                        WHERE session = (SELECT session FROM consoles WHERE {_OWN_CONSOLE})"""
        self._change(statement, pinned, console, console, account)

    def place(self, console: str | None) -> Placement:
        """The session that a console belongs in."""
        query = """SELECT id, name, (SELECT uuid FROM consoles WHERE session = id AND pinned)
                   FROM sessions JOIN consoles ON session = id WHERE uuid = ?"""
        if not (row := self._db.execute(query, (console,)).fetchone()):
            raise RefusedError(
                "This server does not know this console's UUID. Add it to a session on its site."
            )
        return Placement(row[0], row[1], row[2] and public_id(row[2]))

import contextlib
import sqlite3
import subprocess
import sys

import pytest

from game.panic.rules.round import Attempt, Result
from game.panic.scores import ScoreBook


def result(score):
    return Result(
        "coop", "normal", 2, score, 30.5, 1, (Attempt("One", "'); DROP TABLE rounds; --", 1.5, True),)
    )


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder" / "scores.sqlite"


def write(path, notices, *scores, console="this"):
    with contextlib.closing(ScoreBook(path, console, notices)) as book:
        for score in scores:
            book.add(result(score))
        return [high.score for high in book.top("coop", "normal")]


def test_the_top_five_of_each_console_last(path, notices):
    assert write(path, notices, 3, 9, 0, 1, 7, 2, 8) == [9, 8, 7, 3, 2]
    assert write(path, notices, 50, console="another") == [50]
    assert write(path, notices) == [9, 8, 7, 3, 2]
    with contextlib.closing(sqlite3.connect(path)) as database:
        assert database.execute("SELECT count(*), min(label) FROM orders").fetchone() == (
            8,
            result(0).attempts[0].label,
        )
    assert notices.texts() == []


def test_a_power_cut_in_mid_write_loses_only_that_write(path, notices):
    write(path, notices, 4)
    cut = """import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1]); db.execute('PRAGMA cache_size = 1')
db.execute('UPDATE rounds SET score = 99')
db.executemany('INSERT INTO orders VALUES (1, ?, ?, 1, 1)', [('x' * 500, 'y')] * 2000); os._exit(1)"""
    subprocess.run([sys.executable, "-c", cut, path], check=False)
    assert path.with_name(path.name + "-journal").exists()
    assert write(path, notices, 2) == [4, 2]


def test_a_damaged_file_is_kept_and_play_goes_on(path, notices):
    path.parent.mkdir()
    path.write_bytes(b"not a database" * 100)
    write(path, notices, 5)
    assert write(path, notices) == [5]
    assert path.with_name(path.name + ".old-1").read_bytes() == b"not a database" * 100


def test_a_newer_format_is_left_alone(path, notices):
    write(path, notices, 5)
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    assert write(path, notices, 6) == [6]
    assert path.read_bytes() == before
    assert "newer Roomcade" in notices.texts()[0]

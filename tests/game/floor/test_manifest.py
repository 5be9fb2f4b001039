import pytest

from game.floor.manifest import find_games, read_listing
from game.floor.runner import read_billing
from tests.game.floor.helpers import write_game

CLEAN = '{"title": "Paper.io", "command": "npm start --", "players": {"min": 2, "max": 3}}'


def listing_of(folder, text):
    (folder / "game.json").write_bytes(text.encode())
    return read_listing(folder)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff\r\n" + CLEAN.replace(", ", ",\r\n"),
        CLEAN.replace("}}", ",},} // mine"),
        CLEAN.replace("title", "Title").replace("max", "MAX").replace("3", '"3"'),
        CLEAN.replace("{", '{"commands": [], "author": "x", ', 1),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(tmp_path, text):
    game = listing_of(tmp_path, text)
    assert (game.title, game.manifest.command, game.players) == ("Paper.io", "npm start --", "2-3")
    assert not game.report.faults
    assert read_billing(tmp_path) == ("Paper.io", "", 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN[:-1], "line 1"),
        ("[]", "one object"),
        (CLEAN.replace("command", "comand"), "'command' is missing"),
        (CLEAN.replace("npm start --", " "), "command: it is empty"),
        (CLEAN.replace("3", "5"), "players.max: 5 will not do"),
        (CLEAN.replace("Paper.io", "x" * 999), "at most 100"),
    ],
)
def test_a_fault_names_its_place_and_cause(tmp_path, text, cause):
    assert cause in str(listing_of(tmp_path, text).report)


def test_a_title_cannot_steer_a_terminal(tmp_path):
    assert listing_of(tmp_path, CLEAN.replace("Paper", "\\u001b[2J")).title == " [2J.io"


def test_games_are_found_in_folder_order_and_once_each(tmp_path):
    for name in ("b", "a", "off"):
        write_game(tmp_path / "games" / name)
    (tmp_path / "games/off/game.json").rename(tmp_path / "games/off/game.json_deactivated")
    games = find_games([tmp_path, tmp_path / "games/a", tmp_path / "missing"])
    assert [game.title for game in games] == ["a", "b"]

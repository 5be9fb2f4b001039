import functools
import json

import pytest

from game.cli import main
from game.errors import UserError
from game.kaboomen import levels
from game.kaboomen.rules.level import pillars
from game.kaboomen.rules.tiles import WAYS
from game.report import Report

ROWS = [list(row) for row in pillars("", 7, 5).grid]


def write(folder, text=None, **changes):
    path = folder / "mine.json"
    path.write_text(
        text or json.dumps({"title": "Mine", "width": 7, "height": 5, "map": ROWS} | changes), "utf-8"
    )
    return path


def test_five_levels_ship_and_every_floor_cell_can_be_reached():
    assert len(levels.available()) == 5
    for path in levels.available().values():
        floor = levels.load(path).floor
        reached = [min(floor)]
        left = set(floor) - set(reached)
        for cell in reached:
            beside = {way.of(cell) for way in WAYS} & left
            reached += beside
            left -= beside
        assert not left


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"width": "7", "height": "5", "map": [[str(v) for v in row] for row in ROWS]}),
        "\ufeff" + json.dumps({"Map": ROWS}, indent=1).replace("\n", "\r\n"),
        f"// Mine\n{{map: {json.dumps(ROWS).replace(']', ',]')},}}",
        json.dumps({"map": [[v - 384 if v else v for v in row] for row in ROWS]}),
    ],
)
def test_a_level_loads_as_people_save_it(tmp_path, text):
    assert levels.load(write(tmp_path, text)).grid == pillars("", 7, 5).grid


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"width": 9}, "width: it says 9, but the map has 7"),
        ({"map": [*ROWS[:4], [512]]}, "map[4]: it has 1 cells"),
        ({"map": [*ROWS[:4], [1] * 7]}, "map[4][0]: 1 will not do"),
        ({"map": [[512] * 7] * 5}, "at least 4 floor cells"),
        ({"map": [[0] * 200] * 5}, "from 5 to 127"),
        ({"map": "classic"}, "a list of rows"),
        ({"format": 2}, "newer Roomcade"),
    ],
)
def test_check_names_what_is_wrong_with_a_level(tmp_path, capsys, changes, words):
    assert main(["check", str(write(tmp_path, **changes))]) == 1
    assert words in capsys.readouterr().out


def test_a_settings_file_is_not_taken_for_a_level(tmp_path):
    assert levels.check(write(tmp_path, '{"kaboomen": {"level": "pocket"}}')) is None


def test_a_saved_level_is_found_by_name_in_any_case():
    level = pillars("Über", 9, 7)
    levels.save(level, levels.own_folder() / "ours.json")
    assert levels.load(levels.find("OURS")) == level
    with pytest.raises(UserError, match="Did you mean 'classic'"):
        levels.find("clasic")


def test_a_level_with_curly_quotes_is_checked_as_a_level(tmp_path):
    assert "Curly quotes" in str(levels.check(write(tmp_path, "{\u201cmap\u201d: []}")))


def test_a_deep_value_in_an_uploaded_level_is_a_fault():
    deep = functools.reduce(lambda inner, _: [inner], range(5000), [])
    levels.build({"title": deep, "map": [*ROWS[:4], [deep] * 7]}, "Up", report := Report(""))
    assert report.faults[0].startswith("map[4][0]: [[[")

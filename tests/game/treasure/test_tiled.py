import base64
import gzip
import json
import re
import struct
import zlib

import pytest

from game.cli import main
from game.treasure import library, tiled
from game.treasure.rules.level import Tile


@pytest.fixture
def file(tmp_path):
    return library.start_level(str(tmp_path / "mine.tmx"))


def edit(file, old, new):
    text, count = re.subn(old, new, file.read_text(), count=1, flags=re.DOTALL)
    assert count
    file.write_text(text)


def gids(file):
    return [int(gid) for gid in re.search(r'csv">(.*?)<', file.read_text(), re.DOTALL)[1].split(",")]


def test_a_new_level_passes_the_check_and_is_never_overwritten(capsys):
    assert main(["treasure-level", "cove"]) == 0
    assert main(["check", str(library.own_folder() / "cove.tmx")]) == 0
    assert main(["treasure-level", "cove"]) == 1
    assert "is there already" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (",11,", ",0,", "there is no start"),
        (",12,", ",11,", "tile 37, 11: a second start; the first is at tile 2, 11"),
        (",12,", ",0,", "there is no chest"),
        (",13,", ",18,", "tile 31, 11: nothing works this gate or bridge. Paint a switch2"),
        (",13,", ",99,", "tile 31, 11: this tile has no class"),
        (",13,", ",", "it has 599 tiles, and the map has 600"),
        (",13,", ",x,", "CSV"),
        (
            'type="lift"',
            'type="lfit"',
            "object 1: the class 'lfit' is not one for a path. Did you mean 'lift'?",
        ),
        ('x="528"', 'x="nan"', "object 1: it lies outside the map"),
        ("beach", "beech", "Did you mean 'beach'?"),
        ('type="int" value="15"', 'value="1,5"', "the par is '1,5'"),
        ('infinite="0"', 'infinite="1"', "Untick Infinite"),
        ("orthogonal", "isometric", "Set Orientation"),
        ('width="40"', 'width="40000"', "The limit is 1000"),
        ("treasure.tsx", "gone.tsx", "gone.tsx: No such file"),
        ("</map>", "", "damaged: no element found: line"),
        (".*", "", "the first line is empty"),
    ],
)
def test_check_explains_a_bad_level(file, capsys, old, new, said):
    edit(file, old, new)
    assert main(["check", str(file)]) == 1
    assert said in capsys.readouterr().out


def test_a_chest_behind_ground_is_a_fault(file):
    walled = [1 if index % 40 == 20 else gid for index, gid in enumerate(gids(file))]
    edit(file, 'csv">.*?<', f'csv">{",".join(map(str, walled))}<')
    assert "walls the start off" in tiled.read(file)[1].faults[0]


@pytest.mark.parametrize("packer", [zlib, gzip])
def test_a_level_is_the_same_however_it_was_saved(file, packer):
    wanted = library.load(file).fingerprint
    packed = base64.b64encode(packer.compress(struct.pack("<600I", *gids(file)))).decode()
    edit(file, 'csv">.*?<', f'base64" compression="{packer.__name__}">{packed}<')
    edit(file, 'type="lift"', 'class=" Lift"')
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert library.load(file).fingerprint == wanted


def test_a_json_map_is_read_and_settings_are_left_to_their_own_checker(file, capsys):
    size, shown = {"width": 4, "height": 2}, {"name": "", "opacity": 1, "visible": True}
    chest = shown | {"id": 1, "gid": 12, "x": 48, "y": 16, "width": 16, "height": 16, "rotation": 0}
    drawn = size | {
        "type": "map", "version": "1.10", "orientation": "orthogonal", "renderorder": "right-down",
        "tilewidth": 16, "tileheight": 16, "nextobjectid": 2,
        "tilesets": [{"firstgid": 1, "source": "treasure.tsx"}],
        "layers": [
            size | shown | {"type": "tilelayer", "data": [11, 4 | 0x40000000, 0, 0, 1, 1, 1, 1]},
            shown | {"type": "objectgroup", "draworder": "topdown", "objects": [chest]},
        ],
    }  # fmt: skip
    (as_json := file.with_suffix(".json")).write_text(json.dumps(drawn))
    assert main(["check", str(as_json)]) == 0
    level = library.load(as_json)
    assert (level.tiles[1, 0], level.tiles[3, 0]) == (Tile.SPIKES_DOWN, Tile.CHEST)
    as_json.write_text('{"treasure": {"players": ["arows"]}}')
    assert main(["check", str(as_json)]) == 1
    assert "Did you mean 'arrows'?" in capsys.readouterr().out


def test_a_bad_level_in_a_folder_is_left_out_with_a_notice(file, notices):
    file.with_name("bad.TMX").write_text("<map>")
    assert [level.name for level in library.in_folder(file.parent, notices)] == ["mine"]
    assert "bad.TMX is left out" in notices.texts()[0]


def packed(data):
    return f'base64" compression="zlib">{base64.b64encode(data).decode()}<'


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('csv">.*?<', packed(zlib.compress(bytes(9_000_000))), "over 2000000 tiles"),
        ('csv">.*?<', packed(zlib.compress(bytes(2400)) * 2), "more data after its end"),
        ('csv">.*?<', 'base64" compression="zstd">AAAA<', "Choose CSV"),
        ("(<tileset.*?>)", r"\1" * 20_000, "come to over 16 MB"),
        ("treasure.tsx", "/dev/zero", "cannot read /dev/zero"),
        ("treasure.tsx", "treasure.png", "not UTF-8"),
        ("<map ", '<!DOCTYPE map [<!ENTITY a "b">]><map ', "XML entities"),
        ("UTF-8", "ANSI-1", "unknown encoding"),
        ('csv">.*?<', 'base64">AAAA<', "it has 0 tiles"),
        ('name="Tiles" width="40"', 'name="Tiles" width="0"', "cannot read the map"),
    ],
    ids=range(10),
)
def test_a_map_that_the_library_would_choke_on_is_refused(file, old, new, said):
    edit(file, old, new)
    assert said in tiled.read(file)[1].faults[0]


def test_a_template_is_read_and_a_hidden_object_is_pointed_out(file):
    file.with_name("bat.tx").write_text('<template><object type="bat"><point/></object></template>')
    edit(file, "</objectgroup>", '<object id="9" template="bat.tx" x="64" y="64" visible="0"/></objectgroup>')
    level, report = tiled.read(file)
    assert level.routes[-1].kind == "bat"
    assert report.warnings == ["object 9: it is hidden in Tiled, but not in the game."]


def test_what_macos_leaves_beside_a_copy_is_no_level(file, notices):
    file.with_name("._mine.tmx").write_bytes(b"\0\5\26\7")
    assert (len(library.in_folder(file.parent, notices)), notices.texts()) == (1, [])

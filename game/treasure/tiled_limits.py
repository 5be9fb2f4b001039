"""Judges a Tiled map before the library gets it, since that unpacks layers and opens files of any size."""

import base64
import json
import xml.etree.ElementTree as ElementTree
import zlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from game import paths
from game.report import Report
from game.settings.reading import read_text

MOST_BYTES = 4 * 1024 * 1024
MOST_LINKED_BYTES = 4 * MOST_BYTES
"""Tilesets and templates, each counted as often as the library reads it."""
MOST_SIDE, MOST_CELLS = 1000, 100_000
MOST_IN_LAYERS = 20 * MOST_CELLS
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


class UnfitError(Exception):
    """The text has the cause and the fix."""


def judge(path: Path, text: str) -> None:
    """A damaged file raises whatever its parser does."""
    parts = _parts(text)
    _judge_heading(next(parts, {}))
    room = 4 * MOST_IN_LAYERS
    links: list[Path] = []
    for part in parts:
        links += _links(path.parent, [part])
        if part.get("chunks") or part.get("tag") == "chunk":
            raise UnfitError("its layers are in chunks. Untick Infinite in Map Properties.")
        if part.get("compression") == "zstd":
            raise UnfitError("its layers are in Zstandard. Choose CSV as the Tile Layer Format.")
        if part.get("compression") and (room := room - _unpacked_size(part["data"], room)) < 0:
            raise UnfitError(f"its layers hold over {MOST_IN_LAYERS} tiles. Merge or delete some.")
    _judge_links(links)


def _parts(text: str) -> Iterator[Mapping[str, Any]]:
    """Every element or object, the outermost first, with XML in the shape that JSON has."""
    if not text.partition("\n")[0].strip():
        raise UnfitError("the first line is empty. Remove it, or save the map again in Tiled.")
    if not text.lstrip().startswith("<"):
        objects: list[Mapping[str, Any]] = []

        def keep(found: dict[str, Any]) -> dict[str, Any]:
            objects.append(found)
            return found

        json.loads(text, object_hook=keep)
        return iter(objects[::-1])
    if "<!ENTITY" in text:
        raise UnfitError("it defines XML entities. Save it again in Tiled.")
    elements = ElementTree.fromstring(text).iter()
    return (element.attrib | {"tag": element.tag, "data": element.text or ""} for element in elements)


def _judge_heading(top: Mapping[str, Any]) -> None:
    width, height = int(top["width"]), int(top["height"])
    if top.get("infinite") in ("1", True):
        raise UnfitError("the map is infinite. Untick Infinite in Map Properties.")
    if top["orientation"] != "orthogonal":
        raise UnfitError(f"the map is {top['orientation']}. Set Orientation to Orthogonal in Map Properties.")
    if max(width, height) > MOST_SIDE or width * height > MOST_CELLS:
        limit = f"The limit is {MOST_SIDE} tiles a side, {MOST_CELLS} in all."
        raise UnfitError(f"the map is {width} by {height}. {limit}")
    if min(width, height, int(top["tilewidth"]), int(top["tileheight"])) < 1:
        raise UnfitError("the map or its tiles have no size. Set it in Map Properties.")


def _unpacked_size(packed: str, most: int) -> int:
    """Stops just past `most`."""
    stream = zlib.decompressobj(_ZLIB_OR_GZIP)
    size = len(stream.decompress(base64.b64decode(packed), most + 1))
    if stream.unused_data:
        raise UnfitError("a layer has more data after its end. Save the map again in Tiled.")
    return size


def _links(folder: Path, parts: Iterable[Mapping[str, Any]]) -> Iterator[Path]:
    for part in parts:
        is_tileset = "firstgid" in part or part.get("tag") == "tileset"
        if name := part.get("template") or (is_tileset and part.get("source")):
            yield folder / name


def _judge_links(pending: list[Path]) -> None:
    known: dict[Path, tuple[int, list[Path]]] = {}
    room = MOST_LINKED_BYTES
    while pending:
        if (file := pending.pop()) not in known:
            text = _linked_text(file)
            known[file] = (max(500, len(text)), list(_links(file.parent, _parts(text))))
        size, further = known[file]
        if (room := room - size) < 0:
            limit = f"over {MOST_LINKED_BYTES // 2**20} MB"
            raise UnfitError(f"its tilesets and templates come to {limit}. Detach the templates.")
        pending += further


def _linked_text(file: Path) -> str:
    if not paths.is_file(file):
        fix = "Keep the tileset where the map expects it, or embed it in the map."
        raise UnfitError(f"cannot read {file}: No such file. {fix}")
    report = Report(str(file))
    if (text := read_text(file, report, MOST_BYTES)) is None:
        raise UnfitError(f"in {file}, {report.faults[0]}")
    return text

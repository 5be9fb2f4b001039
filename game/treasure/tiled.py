"""Levels from Tiled's TMX and JSON maps, with every fault in words."""

import json
import math
import re
import xml.etree.ElementTree as ElementTree
import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pytiled_parser
from pytiled_parser import tiled_object

from game.printable import printable
from game.report import Report
from game.settings.reading import read_text
from game.settings.section import hint
from game.treasure.rules.level import (
    BRIDGES,
    GATES,
    SWITCHES,
    THEMES,
    TICKS,
    TILE,
    Cell,
    Level,
    Mover,
    MoverKind,
    Point,
    Sign,
    Tile,
    cell_at,
)
from game.treasure.tiled_limits import MOST_BYTES, UnfitError, judge

MOST_COINS = MOST_MOVERS = 300
"""These two keep a world's state within one datagram."""
_SPEEDS: dict[MoverKind, float] = {"lift": 2.5, "bat": 2.5, "saw": 3.5}
_TILES = {tile.name.lower(): tile for tile in Tile}
_FLIPS, _UPSIDE_DOWN = 0xF0000000, 0x40000000
_OVERTURNED = {Tile.SPIKES: Tile.SPIKES_DOWN, Tile.SPIKES_DOWN: Tile.SPIKES}


def read(path: Path) -> tuple[Level | None, Report]:
    """The level is None if the report has a fault."""
    report = Report(str(path))
    level = _parse(path, report)
    if level and not report.faults:  # What could not be read would be reported again as missing.
        _check(level, report)
    return None if report.faults else level, report


def _parse(path: Path, report: Report) -> Level | None:
    try:
        if (text := read_text(path, report, MOST_BYTES)) is not None:
            judge(path, text)
            return _Reader(pytiled_parser.parse_map(path, "utf-8-sig"), report).level(path.stem)
    except UnfitError as error:
        report.fault("", str(error))
    except (ElementTree.ParseError, json.JSONDecodeError) as error:
        report.fault("", f"the map or its tileset is damaged: {error}. Save it again in Tiled.")
    except KeyError as error:
        report.fault("", f"{error} is missing from the map or its tileset. Save it again in Tiled.")
    # The library checks nothing, so an odd file fails with whatever error comes first.
    except (
        ValueError, TypeError, AttributeError, LookupError, RuntimeError, EOFError, OverflowError,
        ZeroDivisionError, AssertionError, OSError, zlib.error, pytiled_parser.UnknownFormat,
    ) as error:  # fmt: skip
        fix = "Save it in Tiled with CSV as the Tile Layer Format."
        report.fault("", f"cannot read the map ({str(error)[:80]}). {fix}")
    return None


def _word(text: object) -> str:
    return re.sub(r"[\s-]", "_", str(text or "").strip().casefold())


def _properties(raw: Mapping[str, Any] | None) -> dict[str, Any]:
    return {_word(name): value for name, value in (raw or {}).items()}


def _place(cell: Cell) -> str:
    """As Tiled's status bar shows it."""
    return f"tile {cell[0]}, {cell[1]}"


class _Reader:
    def __init__(self, drawn: pytiled_parser.TiledMap, report: Report) -> None:
        self._map, self._report = drawn, report
        self._size = (int(drawn.map_size.width), int(drawn.map_size.height))
        self._classes = {
            first + number: _word(tile.class_)
            for first, tileset in drawn.tilesets.items()
            for number, tile in (tileset.tiles or {}).items()
        }
        self._unknown: set[int] = set()
        self._tiles: dict[Cell, Tile] = {}
        self._routes: list[Mover] = []
        self._signs: list[Sign] = []

    def level(self, name: str) -> Level:
        for layer, offset in self._layers(self._map.layers, (0, 0)):
            if isinstance(layer, pytiled_parser.TileLayer):
                self._tile_layer(layer, offset)
            elif isinstance(layer, pytiled_parser.ObjectLayer):
                for thing in layer.tiled_objects:
                    if not thing.visible:
                        self._report.warn(f"object {thing.id}", "it is hidden in Tiled, but not in the game.")
                    if not self._report.full:
                        self._object(thing, offset)
        given = _properties(self._map.properties)
        return Level(
            name,
            printable(str(given.get("title") or name))[:40],
            self._size,
            self._tiles,
            self._routes,
            self._signs,
            self._choice(given, "theme", THEMES, "map"),
            round(self._number(given, "par", 10 + self._size[0] // 4, 3600, "map") * TICKS),
        )

    def _layers(
        self, layers: Sequence[pytiled_parser.Layer], offset: tuple[float, float]
    ) -> Iterator[tuple[pytiled_parser.Layer, tuple[float, float]]]:
        for layer in layers:
            moved = (offset[0] + layer.offset.x, offset[1] + layer.offset.y)
            if not layer.visible:
                self._report.warn(f"layer {layer.name!r}", "it is hidden, so it is left out.")
            elif isinstance(layer, pytiled_parser.LayerGroup):
                yield from self._layers(layer.layers or (), moved)
            else:
                yield layer, moved

    def _tile_layer(self, layer: pytiled_parser.TileLayer, offset: tuple[float, float]) -> None:
        rows, place = layer.data or [], f"layer {layer.name!r}"
        if offset != (0, 0):
            self._report.fault(place, "it is moved off the grid. Set its offset to 0.")
        elif [len(row) for row in rows] != [self._size[0]] * self._size[1]:
            count = f"it has {sum(map(len, rows))} tiles, and the map has {math.prod(self._size)}"
            self._report.fault(place, f"{count}. Save it again in Tiled.")
        else:
            for y, row in enumerate(rows):
                for x, gid in enumerate(row):
                    if gid:
                        self._put((x, y), int(gid))

    def _put(self, cell: Cell, gid: int) -> None:
        name = self._classes.get(gid & ~_FLIPS, "")
        if name not in _TILES:
            if gid not in self._unknown and len(self._unknown) < 20:
                self._unknown.add(gid)
                cause = f"the class {name!r} is unknown" if name else "this tile has no class in its tileset"
                self._report.fault(_place(cell), f"{cause}. {hint(name, list(_TILES))}")
            return
        tile = _OVERTURNED.get(_TILES[name], _TILES[name]) if gid & _UPSIDE_DOWN else _TILES[name]
        if tile != Tile.PLANT or cell not in self._tiles:
            self._tiles[cell] = tile

    def _object(self, thing: tiled_object.TiledObject, offset: tuple[float, float]) -> None:
        place, given = f"object {thing.id}", _properties(thing.properties)
        kind = _word(thing.class_ or thing.name)
        width, height = thing.size
        corners = getattr(thing, "points", None) or [(width / 2, height / 2)]
        if isinstance(thing, tiled_object.Tile):
            corners = [(width / 2, -height / 2)]
        elif isinstance(thing, tiled_object.Polygon):
            corners = [*corners, corners[0]]
        path = self._path(thing, corners, offset)
        if path is None:
            self._report.fault(place, "it lies outside the map. Move it in, or delete it.")
        elif isinstance(thing, tiled_object.Tile):
            self._put(cell_at(*path[0]), int(thing.gid))
        elif isinstance(thing, tiled_object.Text):
            when = self._choice(given, "when", ("always", "alone", "together"), place)
            if text := printable(thing.text or ""):
                self._signs.append(Sign(path[0], text[:200], when))
        elif mover := next((known for known in _SPEEDS if known == kind), None):
            speed = self._number(given, "speed", _SPEEDS[mover], 12, place)
            self._routes.append(Mover(mover, path, max(1, round(speed * TILE / TICKS))))
        else:
            cause = f"the class {kind!r} is not one for a path" if kind else "it has no class"
            self._report.fault(place, f"{cause}. {hint(kind, list(_SPEEDS))}")

    def _path(
        self, thing: tiled_object.TiledObject, corners: Sequence[Any], offset: tuple[float, float]
    ) -> tuple[Point, ...] | None:
        """In world units, or None if it strays far from the map."""
        origin = complex(*thing.coordinates) + complex(*offset)
        turned = (origin + complex(*corner) * 1j ** (thing.rotation / 90) for corner in corners)
        path = [(at.real / self._map.tile_size.width, at.imag / self._map.tile_size.height) for at in turned]
        if all(-5 <= x <= self._size[0] + 5 and -5 <= y <= self._size[1] + 5 for x, y in path):
            return tuple((round(x * TILE), round(y * TILE)) for x, y in path)
        return None

    def _choice(self, given: Mapping[str, Any], name: str, known: Sequence[str], place: str) -> str:
        word = _word(given.get(name)) or known[0]
        if word not in known:
            self._report.fault(place, f"the {name} {word!r} is unknown. {hint(word, known)}")
        return word

    def _number(self, given: Mapping[str, Any], name: str, usual: float, most: float, place: str) -> float:
        text = str(given.get(name, usual)).strip()
        if re.fullmatch(r"\d{1,9}(\.\d*)?|\.\d+", text) and 0 < float(text) <= most:
            return float(text)
        self._report.fault(place, f"the {name} is {text[:20]!r}. Give a number above 0 and up to {most}.")
        return usual


def _check(level: Level, report: Report) -> None:
    starts = level.cells(Tile.START)
    if not starts:
        report.fault("", "there is no start. Paint the flag on the ground.")
    elif starts[1:]:
        report.fault(_place(starts[1]), f"a second start; the first is at {_place(starts[0])}. Keep one.")
    elif not any(level.tiles.get((starts[0][0], row)) for row in range(starts[0][1] + 1, level.size[1])):
        report.fault(_place(starts[0]), "there is nothing under the start. Paint ground there.")
    if not level.cells(Tile.CHEST):
        report.fault("", "there is no chest. Paint one where the level ends.")
    elif starts and starts[0] not in level.to_chest:
        report.fault(_place(starts[0]), "ground walls the start off from the chest. Open a way.")
    elif walled := [cell for cell in level.coins if cell not in level.to_chest]:
        report.warn(_place(walled[0]), "this coin is walled in, so nobody can collect them all.")
    for switch, *worked in zip(SWITCHES, GATES, BRIDGES, strict=True):
        name, switches, doors = switch.name.lower(), level.cells(switch), level.cells(*worked)
        if doors and not switches:
            report.fault(_place(doors[0]), f"nothing works this gate or bridge. Paint a {name}.")
        elif switches and not doors:
            report.warn(_place(switches[0]), f"this {name} has no gate or bridge of its colour.")
    if len(level.coins) > MOST_COINS:
        report.fault("", f"there are {len(level.coins)} coins. The limit is {MOST_COINS}.")
    if (movers := len(level.routes) + len(level.cells(Tile.CRAB))) > MOST_MOVERS:
        report.fault("", f"there are {movers} enemies and lifts. The limit is {MOST_MOVERS}.")

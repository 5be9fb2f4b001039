"""Floorcade's wiring: the host, with each display and pad that the settings ask for."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from emulator.floor.scene import FloorScene
from game import paths
from game.cabinet.base import Cabinet
from game.cabinet.floor_gamepads import Gamepads
from game.devices.buffalo import BuffaloPads, system_hid
from game.devices.floor_link import FloorLink
from game.devices.frames import Display
from game.devices.matrix import MatrixDisplay
from game.devices.terminal import Terminal
from game.devices.wled import WledPixels
from game.errors import UserError
from game.floor.deploy import Deployment, checkout_of
from game.floor.host import Host, Start
from game.floor.manifest import Listing, find_games, game_folders, is_game, read_listing
from game.settings.floor import RUN_PROGRAMS, Dancefloor, FloorSettings
from game.settings.section import hint
from game.shell.scene import Scene


def scene(cabinet: Cabinet) -> Scene:
    settings = _settings(cabinet)
    host = _host(cabinet, settings)
    notes = []
    if settings.dev:
        notes.append(("Select + L or R", "Move a pad to another player. Turbo and Clear do so too"))
    if server := settings.dancefloor:
        notes.append(("The real floor", f"{server.host}:{server.http_port}. Two ports are open for its call"))
    screen = FloorScene(host, Gamepads(host).hear, notes)
    screen.devices.enter_context(_running(cabinet, settings, host, [screen]))
    return screen


def headless(cabinet: Cabinet) -> None:
    settings = _settings(cabinet)
    if not (settings.terminal or settings.dancefloor or settings.matrices):
        cabinet.notices.post("floor/unseen", "Nothing shows the floor. Add --terminal or --floor HOST:PORT.")
    host = _host(cabinet, settings)
    with _running(cabinet, settings, host, []):
        Gamepads(host).run_without_window(cabinet.options.after)


def _settings(cabinet: Cabinet) -> FloorSettings:
    """The file's, overruled by the command line."""
    loaded, options, given = cabinet.loaded, cabinet.options, cabinet.settings.floor
    if not loaded.trusted and (unused := [key for key in RUN_PROGRAMS if getattr(given, key)]):
        text = f"Ignored `floor.{unused[0]}`, which runs programs. To allow it, add --settings {loaded.path}."
        cabinet.notices.post("floor/untrusted", text)
    given = given.model_copy(update={"dancefloor": given.dancefloor or cabinet.settings.dancefloor})
    settings = given.allowed(loaded.trusted, loaded.folder)
    changes: dict[str, object] = {
        "terminal": settings.terminal or options.terminal,
        "dev": settings.dev or options.dev or bool(os.environ.get("DEV")),
    }
    if options.floor:
        host, port = options.floor
        changes["dancefloor"] = Dancefloor(
            host=host, http_port=port or (settings.dancefloor or Dancefloor()).http_port
        )
    if options.games:
        if not game_folders(options.games):
            raise UserError(f"--games: no folder in {options.games} has a game.json.")
        changes |= {"games": (str(options.games),), "built_in_games": False, "repository": None}
    return settings.model_copy(update=changes)


def _host(cabinet: Cabinet, settings: FloorSettings) -> Host:
    options = cabinet.options
    places = [checkout_of(settings.repository)] if settings.repository else []
    for place in map(Path, settings.games):
        places.append(place)
        if not game_folders(place):
            cabinet.notices.post(
                f"floor/games/{place}", f"`floor.games`: no folder in {place} has a game.json."
            )
    if settings.built_in_games:
        places.append(paths.shipped("levels", "floor"))
    first = _named_game(options.name, places) if options.name else None
    if first and first not in find_games(places):
        places.insert(0, first.folder)
    start = Start(first, options.demo, options.seed)
    return Host(places, settings, cabinet.audio, cabinet.notices, cabinet.preferences, start)


def _named_game(name: str, places: Sequence[Path]) -> Listing:
    """By its folder's name, its title or its path."""
    games = find_games(places)
    names = {game.title.casefold(): game for game in games[::-1]}
    names |= {game.folder.name.casefold(): game for game in games[::-1]}
    game = names.get(name.casefold()) or (read_listing(Path(name).resolve()) if is_game(Path(name)) else None)
    if game is None:
        raise UserError(
            f"There is no floor game {name!r}. {hint(name, [game.folder.name for game in games])}"
        )
    if game.report.faults:
        raise UserError(str(game.report))
    return game


@contextlib.contextmanager
def _running(
    cabinet: Cabinet, settings: FloorSettings, host: Host, displays: list[Display]
) -> Iterator[None]:
    notices = cabinet.notices
    with contextlib.ExitStack() as stack:
        stack.callback(notices.clear, "floor")
        if settings.terminal:
            displays.append(stack.enter_context(contextlib.closing(Terminal(host, notices))))
        if settings.dancefloor:
            link = FloorLink(settings.dancefloor, notices, host.requested)
            displays.insert(0, stack.enter_context(contextlib.closing(link)))
        for matrix in settings.matrices:
            strip = stack.enter_context(contextlib.closing(WledPixels(matrix, notices)))
            displays.append(MatrixDisplay(matrix, (settings.width, settings.height), strip))
        stack.callback(BuffaloPads(system_hid(), host, notices).close)
        if settings.repository:
            stack.callback(Deployment(settings.repository, host, notices).close)
        host.open(displays)
        stack.callback(host.close)
        yield

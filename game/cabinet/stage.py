"""Wires Stage: the story to a relay and its phones, or to the simulated crowd and the phone on screen."""

import contextlib
import logging
import re
import threading
import time
from collections.abc import Callable
from pathlib import Path

from emulator.crowd import Crowd
from game import paths
from game.cabinet.base import Cabinet
from game.child import flags
from game.errors import UserError
from game.net import address, keys, vote
from game.net.vote.client import RelayAudience
from game.net.vote.process import RelayProcess, operator_address
from game.settings.serving import web_address
from game.shell import events
from game.shell.scene import Scene
from game.stage import library
from game.stage.rules.show import Pace
from game.stage.theatre import House, Theatre

log = logging.getLogger("roomcade")
# Python runs signal handlers only between waits on Windows.
LONGEST_WAIT = 0.5


def _own_relay(cabinet: Cabinet, key: str) -> RelayProcess:
    options = cabinet.options
    arguments = flags(settings=cabinet.loaded.path, host=options.host, port=options.port)
    try:
        return RelayProcess(key, arguments)
    except UserError:
        if options.port is not None or cabinet.settings.stage.port is not None:
            raise
    # Many programs like the usual port, and the QR code can carry any other.
    relay = RelayProcess(key, [*arguments, "--port=0"])
    cabinet.notices.post(
        "stage/port", f"Port {vote.PORT} is taken, so phones join at {relay.addresses.join}."
    )
    return relay


def _house(cabinet: Cabinet, closing: contextlib.ExitStack, wake: Callable[[], None]) -> House:
    options, settings = cabinet.options, cabinet.settings.stage
    try:
        remote = (
            web_address(re.sub(r"^ws(s?://)", r"http\1", options.relay)) if options.relay else settings.relay
        )
    except ValueError as error:
        raise UserError(f"--relay {options.relay}: {error}.") from None
    key = options.key or settings.key
    if remote and not key and not address.is_local(remote):
        raise UserError(f"The relay at {remote} needs its key. Give --key, or `key` in the stage settings.")
    key = key or keys.kept_key(vote.KEY_NAME)
    if remote:
        local, join = remote, settings.public_address or remote
    else:
        local, join, _ = closing.enter_context(contextlib.closing(_own_relay(cabinet, key))).addresses
    audience = RelayAudience(local, key, cabinet.notices, wake, ours=not remote)
    closing.callback(audience.close)
    return House(audience, join, operator_address(join, key), audience.lock)


def _theatre(cabinet: Cabinet, closing: contextlib.ExitStack, wake: Callable[[], None]) -> Theatre:
    options, settings, chance = cabinet.options, cabinet.settings.stage, cabinet.random()
    stories = library.shelf((paths.user_data(), cabinet.loaded.folder, Path.cwd()))
    folder = Path() if options.story else cabinet.loaded.folder
    script = library.load(library.locate(options.story or settings.story or library.USUAL, stories, folder))
    theatre = Theatre(
        script,
        list(stories.values()),
        None if options.demo or options.rehearse else _house(cabinet, closing, wake),
        lambda: Crowd(settings.crowd, chance),
        Pace(settings.auto_advance),
        cabinet.audio,
        cabinet.notices,
        options.demo,
    )
    closing.callback(theatre.close)
    return theatre


def scene(cabinet: Cabinet) -> Scene:
    from emulator.phone import ScreenPhone
    from game.stage.view.scene import StageScene

    def phone() -> ScreenPhone | None:
        crowd = theatre.show.audience
        return ScreenPhone(crowd, cabinet.audio) if isinstance(crowd, Crowd) else None

    with contextlib.ExitStack() as closing:
        theatre = _theatre(cabinet, closing, events.wake)
        return StageScene(theatre, phone, cabinet.notices, closing.pop_all().close)


def headless(cabinet: Cabinet) -> None:
    """The phones carry the words and the operator's page starts the show."""
    woken, after = threading.Event(), cabinet.options.after
    with contextlib.ExitStack() as closing:
        theatre = _theatre(cabinet, closing, woken.set)
        end = time.monotonic() + (float("inf") if after is None else after)
        if theatre.house:
            print(
                f"Phones join at {theatre.house.join}\nThe operator's page: {theatre.house.operator}",
                flush=True,
            )
        else:
            theatre.show.start(time.monotonic())
        told = None
        while (now := time.monotonic()) < end:
            woken.clear()
            theatre.advance(now)
            if told is not (told := theatre.show.page) and told.text:
                log.info("%s", told.text)
            woken.wait(max(0, min(theatre.due, end, now + LONGEST_WAIT) - time.monotonic()))

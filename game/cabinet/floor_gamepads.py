"""SDL gamepads as floor pads, with a window or without."""

import math
import os
import time

import pygame

from game.devices import buffalo
from game.devices.floor_ports import Arcade
from game.shell.events import Pad, PadButton
from game.shell.pads import Pads

# By place, not by letter: the right-hand face button is a Buffalo's A and an Xbox pad's B.
CODES: dict[PadButton, str] = {
    "up": "DU", "down": "DD", "left": "DL", "right": "DR", "east": "FR", "south": "FB", "north": "FT",
    "west": "FL", "l": "LS", "r": "RS", "select": "SL", "start": "SR",
}  # fmt: skip


class Gamepads:
    def __init__(self, arcade: Arcade) -> None:
        self._arcade = arcade
        self._plugged: dict[int, tuple[int, int]] = {}

    def hear(self, pads: Pads, event: Pad | None = None) -> None:
        """Passes on the pads that came and went, and then the event."""
        before, self._plugged = self._plugged, pads.usb_ids()
        for seat, _ in before.items() - self._plugged.items():
            self._arcade.unplug(f"sdl {seat}")
        for seat, ids in sorted(self._plugged.items() - before.items()):
            twin = ids == (buffalo.VENDOR, buffalo.PRODUCT)
            self._arcade.plug(f"sdl {seat}", "buffalo through sdl" if twin else "gamepad")
        if event:
            self._arcade.press(f"sdl {event.seat}", CODES[event.button], event.down)

    def run_without_window(self, seconds: float | None) -> None:
        """SDL wants its events read on the main thread. Ctrl-C ends this."""
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
        pygame.display.init()
        pads, until = Pads(), time.monotonic() + (math.inf if seconds is None else seconds)
        while (left := until - time.monotonic()) > 0:
            for event in pads.translate(pygame.event.wait(math.ceil(1000 * min(left, 0.2)))):
                self.hear(pads, event)
            self.hear(pads)

"""SDL gamepads as seats whose buttons go down and up strictly in turn."""

import itertools
import struct
from dataclasses import dataclass, field

import pygame
from pygame._sdl2 import controller

from game.shell.events import Pad, PadButton

_MAPPED: dict[int, PadButton] = {
    pygame.CONTROLLER_BUTTON_A: "south",
    pygame.CONTROLLER_BUTTON_B: "east",
    pygame.CONTROLLER_BUTTON_X: "west",
    pygame.CONTROLLER_BUTTON_Y: "north",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "l",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "r",
    pygame.CONTROLLER_BUTTON_BACK: "select",
    pygame.CONTROLLER_BUTTON_START: "start",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
}
# The usual order on a pad that SDL has no mapping for.
_UNMAPPED: dict[int, PadButton] = {
    0: "south", 1: "east", 2: "west", 3: "north", 4: "l", 5: "r", 6: "select", 7: "start",
}  # fmt: skip
_AXES: dict[int, tuple[PadButton, PadButton]] = {0: ("left", "right"), 1: ("up", "down")}
# A stick lets go nearer the middle than it takes hold, so that it does not chatter.
_PRESS, _RELEASE = 0.6, 0.4


@dataclass
class _Plugged:
    seat: int
    joystick: pygame.joystick.JoystickType
    mapped: controller.Controller | None
    guid: str
    sources: dict[str, PadButton | None] = field(default_factory=dict)
    """What each button, stick axis and hat axis is holding down."""

    def hold(self, changes: dict[str, PadButton | None]) -> list[Pad]:
        before = {button for button in self.sources.values() if button}
        self.sources.update(changes)
        after = {button for button in self.sources.values() if button}
        ups = [Pad(self.seat, button, False) for button in sorted(before - after)]
        return ups + [Pad(self.seat, button, True) for button in sorted(after - before)]

    def lean(self, source: str, axis: int, value: float) -> list[Pad]:
        if axis not in _AXES:
            return []
        button = _AXES[axis][value > 0]
        needed = _RELEASE if self.sources.get(source) == button else _PRESS
        return self.hold({source: button if abs(value) > needed else None})


class Pads:
    def __init__(self) -> None:
        pygame.joystick.init()
        controller.init()
        self._plugged: dict[int, _Plugged] = {}

    def seats(self) -> list[int]:
        return sorted(pad.seat for pad in self._plugged.values())

    def usb_ids(self) -> dict[int, tuple[int, int]]:
        """The vendor and product of the pad in each seat, which SDL keeps in its GUID."""
        guids = {pad.seat: pad.guid for pad in self._plugged.values()}
        return {seat: struct.unpack_from("<4xH2xH", bytes.fromhex(guid)) for seat, guid in guids.items()}

    def translate(self, event: pygame.Event) -> list[Pad]:
        if event.type == pygame.JOYDEVICEADDED:
            self._add(event.device_index)
            return []
        pad = self._plugged.get(getattr(event, "instance_id", -1))
        if pad is None:
            return []
        if event.type == pygame.JOYDEVICEREMOVED:
            del self._plugged[event.instance_id]
            return pad.hold(dict.fromkeys(pad.sources))
        # SDL reports a mapped pad twice, as a controller and as a joystick; each pad is heard one way.
        if pad.mapped:
            buttons, moved = _MAPPED, pygame.CONTROLLERAXISMOTION
            down, up = pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP
        else:
            buttons, moved = _UNMAPPED, pygame.JOYAXISMOTION
            down, up = pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP
        if event.type in (down, up):
            return pad.hold(
                {f"button {event.button}": buttons.get(event.button) if event.type == down else None}
            )
        if event.type == moved:
            return pad.lean(f"axis {event.axis}", event.axis, event.value / (32768 if pad.mapped else 1))
        if event.type == pygame.JOYHATMOTION and not pad.mapped:
            return pad.lean("hat x", 0, event.value[0]) + pad.lean("hat y", 1, -event.value[1])
        return []

    def _add(self, index: int) -> None:
        try:
            joystick = pygame.Joystick(index)
            mapped = controller.Controller(index) if controller.is_controller(index) else None
        except pygame.error:
            return  # It was unplugged again before we came to it.
        seat = next(seat for seat in itertools.count() if seat not in self.seats())
        self._plugged.setdefault(
            joystick.get_instance_id(), _Plugged(seat, joystick, mapped, joystick.get_guid())
        )

"""SDL's own virtual joysticks stand in for gamepads."""

import ctypes
from pathlib import Path

import psutil
import pygame
import pytest

from game.cabinet.floor_pads import FloorPads
from game.shell.events import Pad
from tests.game.floor.helpers import Recorder

UNKNOWN, GAME_CONTROLLER = 0, 1


class Description(ctypes.Structure):
    """SDL_VirtualJoystickDesc."""

    _fields_ = (
        *(
            (name, ctypes.c_uint16)
            for name in ("version", "type", "axes", "buttons", "hats", "vendor", "product")
        ),
        ("padding", ctypes.c_uint16),
        ("masks", ctypes.c_uint32 * 2),
        ("pointers", ctypes.c_void_p * 8),
    )


class Desk:
    def __init__(self, pads):
        maps = psutil.Process().memory_maps()
        self.sdl = ctypes.CDLL(next(m.path for m in maps if Path(m.path).name.startswith("libSDL2-2")))
        self.sdl.SDL_JoystickFromInstanceID.restype = ctypes.c_void_p
        self.pads, self.ids = pads, []

    def events(self):
        return [pad for event in pygame.event.get() for pad in self.pads.translate(event)]

    def plug(self, kind=GAME_CONTROLLER, vendor=0, product=0):
        description = Description(1, kind, 2, 15, int(kind == UNKNOWN), vendor, product)
        index = self.sdl.SDL_JoystickAttachVirtualEx(ctypes.byref(description))
        self.ids.append(self.sdl.SDL_JoystickGetDeviceInstanceID(index))
        self.events()
        return self.ids[-1]

    def unplug(self, pad):
        self.sdl.SDL_JoystickDetachVirtual(self.ids.index(pad))
        self.ids.remove(pad)
        return self.events()

    def set(self, pad, part, index, value):
        joystick = ctypes.c_void_p(self.sdl.SDL_JoystickFromInstanceID(pad))
        getattr(self.sdl, f"SDL_JoystickSetVirtual{part}")(joystick, index, value)
        return self.events()


@pytest.fixture
def desk(app):
    if not psutil.LINUX:
        pytest.skip("finds SDL through the process's memory map")
    desk = Desk(app.pads)
    yield desk
    for pad in list(desk.ids):
        desk.unplug(pad)


@pytest.mark.parametrize("kind", [GAME_CONTROLLER, UNKNOWN])
def test_a_button_is_heard_once(desk, kind):
    pad = desk.plug(kind)
    assert desk.set(pad, "Button", 1, 1) == [Pad(0, "east", True)]
    assert desk.set(pad, "Button", 1, 0) == [Pad(0, "east", False)]


def test_a_stick_does_not_chatter_or_repeat_the_d_pad(desk):
    pad = desk.plug()
    assert desk.set(pad, "Axis", 0, 30000) == [Pad(0, "right", True)]
    assert desk.set(pad, "Axis", 0, 16000) == []
    assert desk.set(pad, "Button", pygame.CONTROLLER_BUTTON_DPAD_RIGHT, 1) == []
    assert desk.set(pad, "Axis", 0, 0) == []
    assert desk.set(pad, "Button", pygame.CONTROLLER_BUTTON_DPAD_RIGHT, 0) == [Pad(0, "right", False)]


def test_unplugging_releases_and_the_others_keep_their_seats(desk, roster):
    first, second = desk.plug(), desk.plug()
    desk.set(first, "Button", 0, 1)
    assert desk.unplug(first) == [Pad(0, "south", False)]
    assert list(roster.seated()) == [1]
    assert desk.set(second, "Button", 0, 1) == [Pad(1, "south", True)]
    assert desk.set(desk.plug(), "Button", 0, 1) == [Pad(0, "south", True)]


def test_the_floor_hears_gamepads(desk, roster):
    arcade = Recorder()
    pads = FloorPads(roster, arcade)
    with roster.watched(pads.follow_seats):
        first = desk.plug()
        pads.hear(*desk.set(first, "Button", 1, 1))
        desk.unplug(first)
    assert arcade.calls == [
        ("plug", "seat 0", "gamepad"),
        ("sit", "seat 0", 0),
        ("press", "seat 0", "FR", True),
        ("unplug", "seat 0"),
    ]


def test_pads_of_one_model_have_names_of_their_own_and_a_buffalo_is_known(desk, roster):
    for _ in range(2):
        desk.plug(vendor=0x0583, product=0x2060)
    first, second = roster.controllers()
    assert first.kind == second.kind == "buffalo through sdl"
    assert (first.name[:-1], first.name[-1], second.name[-1]) == (second.name[:-1], "1", "2")

"""Opening the window, and switching it to and from full screen."""

import os
import warnings

import pygame

from game import paths
from game.errors import UserError

SMALLEST = (800, 480)
_HINTS = {
    "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1",
    # Fingers arrive as fingers. SDL would otherwise report each first touch as a click too.
    "SDL_TOUCH_MOUSE_EVENTS": "0",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
}


class Display:
    def __init__(self, fullscreen: bool, size: tuple[int, int] | None = None, unseen: bool = False) -> None:
        """`unseen` accepts SDL's off-screen driver, which it falls back to when there is no display."""
        for name, value in _HINTS.items():
            os.environ.setdefault(name, value)
        asked = os.environ.get("SDL_VIDEODRIVER")
        try:
            pygame.display.init()
            pygame.font.init()
            driver = pygame.display.get_driver()
            if driver in ("offscreen", "dummy") and not (asked or unseen):
                raise pygame.error("no display was found")
            if driver in ("x11", "offscreen"):
                # Otherwise SDL uploads the whole window through OpenGL for each small change.
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            pygame.display.set_caption("Roomcade")
            pygame.display.set_icon(pygame.image.load(paths.shipped("assets", "pictures", "icon.png")))
            # With no desktop, a window's size is the screen's video mode.
            usual = pygame.display.get_desktop_sizes()[0] if driver.lower() == "kmsdrm" else _first_size()
            pygame.display.set_mode(size or usual, pygame.RESIZABLE)
        except pygame.error as error:
            raise UserError(
                f"Cannot open a window (video driver: {asked or 'any'}; SDL says: {error}). With no "
                "desktop, install libegl1, libgbm1 and libgles2 and join the video, render and input groups, "
                "or run `roomcade play GAME --headless`."
            ) from None
        # Only a set_mode window can be updated in parts, and only a Window has a minimum size.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            self._window = pygame.Window.from_display_module()
        self._window.minimum_size = SMALLEST
        self.fullscreen = False
        if fullscreen:
            self.toggle_fullscreen()

    @property
    def surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface is not None
        return surface

    def toggle_fullscreen(self) -> None:
        self.fullscreen = not self.fullscreen
        if self.fullscreen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()


def _first_size() -> tuple[int, int]:
    desktop = pygame.display.get_desktop_sizes()[0]
    scale = min(desktop[0] / 16, desktop[1] / 9) * 0.85
    return max(SMALLEST[0], round(16 * scale)), max(SMALLEST[1], round(9 * scale))

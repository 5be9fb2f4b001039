"""A QR code that a phone can read from across the room."""

import functools

import numpy as np
import pygame

from game.net.address import qr_matrix

QUIET_MODULES = 2


@functools.lru_cache(maxsize=8)
def qr_code(text: str, side: int) -> pygame.Surface:
    """A shared white square of this side. Its modules are whole pixels, so that they stay sharp."""
    dark = np.array(qr_matrix(text)).T
    module = max(1, side // (len(dark) + 2 * QUIET_MODULES))
    code = pygame.surfarray.make_surface(np.where(dark[:, :, None], (0, 0, 0), (255, 255, 255)))
    code = pygame.transform.scale_by(code, module)
    surface = pygame.Surface((max(side, code.width), max(side, code.width)))
    surface.fill((255, 255, 255))
    surface.blit(code, code.get_rect(center=surface.get_rect().center))
    return surface

"""Draws the window's icon, a big red button: `python -m assets.make_icon`."""

import pygame

from game import paths
from game.shell import parts, theme

if __name__ == "__main__":
    icon = pygame.Surface((256, 256), pygame.SRCALPHA)
    parts.plate(icon, icon.get_rect(), 52)
    for radius, top, bottom in (
        (104, theme.AMBER, theme.darker(theme.AMBER, 0.3)),
        (84, theme.WELL, theme.STEEL),
        (74, theme.lighter(theme.RED, 0.3), theme.darker(theme.RED, 0.4)),
    ):
        theme.put(icon, parts.rounded((radius * 2, radius * 2), radius, top, bottom), center=(128, 128))
    pygame.image.save(icon, paths.shipped("assets", "pictures", "icon.png"))

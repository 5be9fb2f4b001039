"""The strip along the window's foot: the keys that work everywhere, the volume and the newest notice."""

from typing import NamedTuple

import pygame

from game.shell import parts, theme


class BarState(NamedTuple):
    back: str
    pause: str | None
    volume: int | None
    """None while there is no sound."""
    notices: tuple[str, ...]


def height(size: theme.Size) -> int:
    return max(30, round(38 * theme.unit(size)))


def draw(surface: pygame.Surface, rect: pygame.Rect, state: BarState) -> list[tuple[pygame.Rect, int]]:
    """Returns each button with the key that it stands for."""
    surface.blit(parts.gradient(rect.size, (20, 24, 32), theme.WELL), rect)
    surface.fill(theme.STEEL, (rect.x, rect.y, rect.width, max(1, rect.height // 30)))
    tall, gap = round(rect.height * 0.76), rect.height // 7
    buttons: list[tuple[pygame.Rect, int]] = []

    def add(words: str, name: str, key: int, x: int, side: str) -> pygame.Rect:
        box = pygame.Rect(0, 0, parts.button_width(tall, words, name), tall)
        setattr(box, side, (x, rect.centery + 1))
        buttons.append((parts.button(surface, box, words, name), key))
        return box

    left = add(state.back, "Esc", pygame.K_ESCAPE, gap, "midleft").right + gap
    left = add("Help", "F1", pygame.K_F1, left, "midleft").right + gap
    if state.pause:
        left = add(state.pause, "F2", pygame.K_F2, left, "midleft").right + gap
    roomy = rect.width > 30 * rect.height
    right = add("Full screen" if roomy else "Full", "F11", pygame.K_F11, rect.right - gap, "midright").left
    right = add("+", "F4", pygame.K_F4, right - gap, "midright").left - gap
    level = "No sound" if state.volume is None else f"Vol {state.volume}"
    room = theme.text("No sound", tall * 0.44).width + gap
    theme.put(
        surface, theme.text(level, tall * 0.44, theme.MUTED), center=(right - room / 2, rect.centery + 1)
    )
    right = add("\N{MINUS SIGN}", "F3", pygame.K_F3, right - room - gap, "midright").left - gap

    if state.notices:
        more = f"(1 of {len(state.notices)}) " if len(state.notices) > 1 else ""
        box = pygame.Rect(left + gap, rect.y, right - left - 2 * gap, rect.height)
        words = theme.clipped(f"⚠ {more}{state.notices[0]}", box.width, tall * 0.46, theme.AMBER, "body")
        theme.put(surface, words, center=(box.centerx, box.centery + 1))
        buttons.append((box, pygame.K_F1))
    return buttons

"""A list of settings and actions for mouse, touch, keyboard and gamepad."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame

from game.shell import parts, theme
from game.shell.events import Event, Wheel, clicked, direction


class Row(NamedTuple):
    label: str
    change: Callable[[int], object]
    """Gets 1 for forward or for choosing, and -1 for back."""
    value: str | None = None
    """None makes the row an action."""


class Menu:
    """Keeps only the selection: pass the rows, with their present values, to each call."""

    def __init__(self) -> None:
        self.selected = 0
        self.rects: dict[int, pygame.Rect] = {}
        """Where each row that shows was last drawn."""

    def handle(self, event: Event, rows: Sequence[Row]) -> bool:
        """True if the event moved the selection or used a row."""
        move = direction(event)
        if isinstance(event, Wheel):
            move = "up" if event.steps > 0 else "down"
        if pos := clicked(event):
            for index, rect in self.rects.items():
                if index < len(rows) and rect.collidepoint(pos):
                    self.selected = index
                    on_left_arrow = abs(pos[0] - rect.centerx - rect.height / 2) < rect.height
                    move = "left" if on_left_arrow and rows[index].value is not None else "choose"
        if move in ("up", "down"):
            self.selected = (self.selected + (1 if move == "down" else -1)) % len(rows)
        elif move:
            row = rows[min(self.selected, len(rows) - 1)]
            if move == "choose" or row.value is not None:
                row.change(-1 if move == "left" else 1)
        return move is not None

    def draw(self, surface: pygame.Surface, area: pygame.Rect, rows: Sequence[Row], most: int = 0) -> None:
        """More than `most` rows scroll, with a row's notice of what comes next."""
        count = min(most or len(rows), len(rows))
        self.selected = min(self.selected, len(rows) - 1)
        first = max(min(min(self.rects, default=0), self.selected - 1), self.selected + 2 - count)
        first = max(0, min(first, len(rows) - count))
        u = theme.unit(surface.size)
        step, width = min(area.height / count, 58 * u), float(area.width)
        if count < len(rows):
            width -= 22 * u
            track = pygame.Rect(area.right - 14 * u, area.y, 14 * u, step * (count - 0.12))
            _draw_scroll_bar(surface, track, count / len(rows), first / (len(rows) - count))
        self.rects = {
            first + i: pygame.Rect(area.x, area.y + i * step, width, step * 0.88) for i in range(count)
        }
        for index, rect in self.rects.items():
            row = rows[index]
            chosen = index == self.selected
            parts.plate(surface, rect, step / 6, theme.AMBER if chosen else theme.darker(theme.STEEL, 0.3))
            ink, size, tall = theme.NIGHT if chosen else theme.INK, min(step / 2, 23 * u), rect.height
            room = (rect.width if row.value is None else rect.width / 2) - tall * 0.6
            label = theme.abridged(row.label, room, size, ink)
            theme.put(surface, label, midleft=(rect.x + tall * 0.4, rect.centery))
            if row.value is not None:
                value = theme.clipped(row.value, rect.width / 2 - tall * 1.6, size, ink)
                theme.put(surface, value, center=(rect.x + rect.width * 0.75, rect.centery))
                for x, arrow in ((rect.centerx + tall / 2, "◀"), (rect.right - tall / 2, "▶")):
                    theme.put(surface, theme.text(arrow, size * 0.75, ink), center=(x, rect.centery))


def _draw_scroll_bar(surface: pygame.Surface, track: pygame.Rect, showing: float, scrolled: float) -> None:
    """Both shares are from 0 to 1."""
    parts.well(surface, track, track.width / 2)
    tall = max(2 * track.width, round(track.height * showing))
    thumb = parts.rounded((track.width, tall), track.width / 2, theme.MUTED)
    surface.blit(thumb, (track.x, track.y + (track.height - tall) * scrolled))

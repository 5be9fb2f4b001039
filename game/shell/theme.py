"""The one look of the launcher and every game: colours, fonts and text."""

import functools
from typing import Literal

import pygame

from game import paths
from game.printable import masked

Colour = tuple[int, int, int]
Size = tuple[int, int]
Face = Literal["title", "bold", "body", "label"]

NIGHT: Colour = (13, 16, 22)
BACKDROP: Colour = (24, 29, 39)
WELL: Colour = (8, 10, 14)
STEEL: Colour = (44, 51, 63)
EDGE: Colour = (92, 103, 121)
INK: Colour = (236, 240, 245)
MUTED: Colour = (158, 169, 186)
AMBER: Colour = (255, 184, 48)
RED: Colour = (255, 72, 64)
GREEN: Colour = (72, 224, 120)
BLUE: Colour = (66, 160, 255)
PLAYERS: tuple[Colour, ...] = (
    BLUE, GREEN, AMBER, (240, 98, 190), (64, 216, 216), (255, 128, 64), (168, 128, 255), (196, 220, 72),
)  # fmt: skip

_FONT_FILES = {
    "title": "RussoOne.woff",
    "bold": "Inter-SemiBold.otf",
    "body": "Inter-Regular.otf",
    "label": "RobotoCondensed-Bold.ttf",
}


def mix(a: Colour, b: Colour, share: float) -> Colour:
    """`a` at 0 and `b` at 1."""
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


def lighter(colour: Colour, share: float) -> Colour:
    return mix(colour, (255, 255, 255), share)


def darker(colour: Colour, share: float) -> Colour:
    return mix(colour, (0, 0, 0), share)


def unit(size: Size) -> float:
    """The scale of a surface: 1 at 1280x720."""
    return min(size[0] / 1280, size[1] / 720)


@functools.lru_cache(maxsize=96)
def font(face: Face, size: int) -> pygame.Font:
    return pygame.Font(paths.shipped("assets", "fonts", _FONT_FILES[face]), max(1, size))


@functools.lru_cache(maxsize=1024)
def _line(words: str, size: int, colour: Colour, face: Face) -> pygame.Surface:
    chosen, words = font(face, size), masked(words)
    if not chosen.size(words)[0]:
        return pygame.Surface((0, chosen.get_height()), pygame.SRCALPHA)
    return chosen.render(words, True, colour)


def text(words: str, size: float, colour: Colour = INK, face: Face = "bold") -> pygame.Surface:
    """One line. The surface is shared, so do not draw on it."""
    return _line(words, round(size), colour, face)


def clipped(
    words: str, width: float, size: float, colour: Colour = INK, face: Face = "bold"
) -> pygame.Surface:
    """One line, ended with an ellipsis if it is wider than `width`."""
    chosen, words = font(face, round(size)), masked(words)
    while len(words) > 1 and (wide := chosen.size(words)[0]) > width:
        keep = min(len(words) - 2, int(len(words) * width / wide))
        words = words[: max(0, keep)].rstrip() + "…"
    return text(words, size, colour, face)


def abridged(words: str, width: float, size: float, colour: Colour = INK) -> pygame.Surface:
    """One line that loses its middle if it is too wide, since devices' names often differ only at the end."""
    chosen, words = font("bold", round(size)), masked(words)
    shown, keep = words, len(words)
    while keep > 2 and (wide := chosen.size(shown)[0]) > width:
        keep = max(2, min(keep - 1, int(keep * width / wide) + 1))
        shown = f"{words[: keep - keep // 2].rstrip()}…{words[-(keep // 2) :].lstrip()}"
    return text(shown, size, colour)


def wrap(words: str, width: float, size: float, face: Face = "body") -> list[str]:
    chosen = font(face, round(size))
    lines: list[str] = []
    for word in masked(words).split():
        if lines and chosen.size(f"{lines[-1]} {word}")[0] <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def paragraph(
    words: str, box: Size, size: float, colour: Colour = INK, face: Face = "body", centred: bool = False
) -> pygame.Surface:
    """Wrapped text at the largest size up to `size` that fits the box, and no taller than it needs."""
    size = max(7, round(size))
    spacing = 1.02 if face == "label" else 1.3
    while True:
        lines = wrap(words, box[0], size, face)
        step = round(size * spacing)
        widest = max((font(face, size).size(line)[0] for line in lines), default=0)
        if size <= 7 or (len(lines) * step <= box[1] and widest <= box[0]):
            break
        size -= max(1, size // 12)
    lines = lines[: max(1, box[1] // step)]
    height = max(0, len(lines) - 1) * step + font(face, size).get_height()
    surface = pygame.Surface((max(1, box[0]), height), pygame.SRCALPHA)
    for row, line in enumerate(lines):
        image = clipped(line, box[0], size, colour, face)
        surface.blit(image, ((box[0] - image.width) // 2 if centred else 0, row * step))
    return surface


def put(target: pygame.Surface, image: pygame.Surface, **anchor: tuple[float, float]) -> pygame.Rect:
    """Draws an image by one of a rectangle's points: `put(screen, image, midtop=(x, y))`."""
    rect = image.get_rect(**anchor)
    target.blit(image, rect)
    return rect

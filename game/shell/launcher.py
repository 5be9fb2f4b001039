"""The first screen: a card for each game."""

from collections.abc import Callable, Sequence

import pygame

from game import paths
from game.catalog import Entry
from game.shell import parts, theme
from game.shell.events import Event, Pad, Pointer, clicked, direction
from game.shell.scene import Scene

PICTURE_SHAPE = 16 / 9
CARD_SHAPE = 0.98


class Launcher(Scene):
    pausable = False
    controls = (
        ("Click or touch", "Play that game"),
        ("Arrow keys, Enter", "Choose a game and play it"),
        ("Gamepad", "Choose with the d-pad or the stick, and play with A or Start"),
        ("Esc", "Go back from any screen"),
    )

    def __init__(self, games: Sequence[Entry], play: Callable[[str], None]) -> None:
        self._games = games
        self._play = play
        self._selected = 0
        self._shown = -1
        self._cards: list[pygame.Rect] = []
        self._background = pygame.Surface((0, 0))

    def handle(self, event: Event) -> None:
        move = (
            "choose"
            if isinstance(event, Pad) and event.down and event.button == "start"
            else direction(event)
        )
        selected = self._selected
        if isinstance(event, Pointer):
            for index, card in enumerate(self._cards):
                if card.collidepoint(event.pos):
                    selected, move = index, "choose" if clicked(event) else None
        elif move and move != "choose":
            selected = (selected + (1 if move in ("right", "down") else -1)) % len(self._games)
        if selected != self._selected:
            self._selected = selected
            self.window.audio.play("shell/move")
        if move == "choose":
            self.window.audio.play("shell/choose")
            self._play(self._games[selected].name)

    def draw(self, surface: pygame.Surface, now: float, fresh: bool) -> list[pygame.Rect]:
        if surface.size != self._background.size:
            self._build(surface.size)
        if not fresh and self._shown == self._selected:
            return []
        self._shown = self._selected
        surface.blit(self._background, (0, 0))
        for index, card in enumerate(self._cards):
            chosen, rim = index == self._selected, max(2, card.width // 90)
            if chosen:
                pygame.draw.rect(surface, theme.AMBER, card.inflate(rim * 4, rim * 4), rim, card.width // 22)
            box = pygame.Rect(0, 0, card.width * 0.42, card.width * 0.105)
            box.bottomright = (card.right - card.width // 22, card.bottom - card.width // 22)
            parts.button(surface, box, "Play", "Enter" if chosen else "", lit=chosen)
        return [surface.get_rect()]

    def _build(self, size: theme.Size) -> None:
        self._background = surface = pygame.Surface(size)
        u, middle = theme.unit(size), size[0] / 2
        parts.backdrop(surface)
        marquee = pygame.Rect(0, 0, 720 * u, 128 * u)
        marquee.midtop = (round(middle), round(22 * u))
        parts.hazard(
            surface, pygame.Rect(0, marquee.centery - 9 * u, size[0], 18 * u), theme.darker(theme.AMBER, 0.3)
        )
        parts.plate(surface, marquee, 18 * u)
        parts.screws(surface, marquee, 5 * u)
        sign = marquee.inflate(-48 * u, -24 * u)
        parts.well(surface, sign, 12 * u)
        halo = pygame.transform.smoothscale(parts.glow(32, theme.AMBER, 0.4), sign.size)
        surface.blit(halo, sign)
        theme.put(
            surface, theme.text("ROOMCADE", 68 * u, theme.AMBER, "title"), center=(middle, sign.y + 42 * u)
        )
        motto = theme.text("GAMES THAT A WHOLE ROOM PLAYS", 17 * u, theme.INK, "label")
        theme.put(surface, motto, center=(middle, sign.bottom - 17 * u))

        area = pygame.Rect(
            24 * u, marquee.bottom + 20 * u, size[0] - 48 * u, size[1] - marquee.bottom - 40 * u
        )
        pitch = min(area.width / len(self._games), area.height * CARD_SHAPE * 1.04)
        self._cards = []
        for index, game in enumerate(self._games):
            card = pygame.Rect(0, 0, pitch * 0.93, pitch * 0.93 / CARD_SHAPE)
            card.center = (round(middle + (index - (len(self._games) - 1) / 2) * pitch), area.centery)
            self._cards.append(card)
            _draw_card(surface, card, game)


def _draw_card(surface: pygame.Surface, card: pygame.Rect, game: Entry) -> None:
    w = card.width
    parts.plate(surface, card, w / 28)
    frame = pygame.Rect(card.x + w * 0.045, card.y + w * 0.045, w * 0.91, w * 0.91 / PICTURE_SHAPE)
    parts.well(surface, frame.inflate(w / 60, w / 60), w / 70)
    picture = pygame.image.load(paths.shipped("assets", "pictures", f"{game.name}.png")).convert()
    surface.blit(pygame.transform.smoothscale(picture, frame.size), frame)
    title = theme.clipped(game.title.upper(), frame.width, w * 0.078, theme.INK, "title")
    below = theme.put(surface, title, topleft=(frame.x, frame.bottom + w * 0.035)).bottom
    blurb = theme.paragraph(game.blurb, (frame.width, round(w * 0.16)), w * 0.045, theme.MUTED)
    surface.blit(blurb, (frame.x, below + w * 0.01))
    players = theme.text(game.players.upper(), w * 0.045, theme.AMBER, "label")
    theme.put(surface, players, midleft=(frame.x, card.bottom - w * 0.097))

"""People who play at this machine, by keys or pad. They are clients like any other."""

from dataclasses import dataclass

import pygame

from game.kaboomen.bot.sight import Sight
from game.kaboomen.rules import tiles
from game.kaboomen.rules.state import State
from game.kaboomen.view.feed import Feed
from game.shell.events import Event, Key, Pad

_KEYS = {
    pygame.K_UP: ("Arrows", "up"),
    pygame.K_DOWN: ("Arrows", "down"),
    pygame.K_LEFT: ("Arrows", "left"),
    pygame.K_RIGHT: ("Arrows", "right"),
    pygame.K_SPACE: ("Arrows", "bomb"),
    pygame.K_RETURN: ("Arrows", "bomb"),
    pygame.K_w: ("WASD", "up"),
    pygame.K_s: ("WASD", "down"),
    pygame.K_a: ("WASD", "left"),
    pygame.K_d: ("WASD", "right"),
    pygame.K_q: ("WASD", "bomb"),
}


@dataclass
class _Seat:
    token: str = ""
    player: int = 0
    """0 while it has no living player."""
    joining: bool = False
    seen: bool = False
    held: tuple[str, ...] = ()


def _meaning(event: Event) -> tuple[str, str, bool] | None:
    """The seat's name, the order, and whether it is pressed."""
    if isinstance(event, Key) and event.key in _KEYS:
        return *_KEYS[event.key], event.down
    if isinstance(event, Pad) and (event.button == "south" or event.button in tiles.WAY_BY_WORD):
        return f"Player {event.seat + 1}", "bomb" if event.button == "south" else event.button, event.down
    return None


class Seats:
    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self._seats: dict[str, _Seat] = {}
        feed.on_state = self._keep_walking

    def players(self) -> set[int]:
        return {seat.player for seat in self._seats.values() if seat.player}

    def let_go(self) -> None:
        for seat in self._seats.values():
            seat.held = ()

    def handle(self, event: Event) -> None:
        if not (meaning := _meaning(event)):
            return
        name, word, down = meaning
        seat = self._seats.setdefault(name, _Seat())
        if word != "bomb":
            seat.held = (*(held for held in seat.held if held != word), *([word] if down else []))
        if down and seat.player:
            self._feed.link.order(seat.token, word)
        elif down and word == "bomb" and not seat.joining:
            seat.joining = True
            self._feed.later(lambda: self._join(seat, name))

    def _join(self, seat: _Seat, name: str) -> None:
        try:
            token, player = self._feed.link.create(name)
            seat.seen, seat.token, seat.player = False, token, player
        finally:
            seat.joining = False

    def _keep_walking(self, state: State) -> None:
        """On the link's thread, so that a held direction never waits for a frame."""
        level = self._feed.level
        if not level or not self._seats or self._feed.room["phase"] == "replay":
            return
        sight = Sight(level, state)
        for name, seat in tuple(self._seats.items()):
            man = sight.men.get(seat.player)
            if not man or man["name"] != name or man["action"] == tiles.DIES:
                if seat.seen or (man and man["name"] == name):
                    seat.player, seat.seen = 0, False
                    self._feed.say(f"{name}: press your bomb button to join again.")
                continue
            seat.seen = True
            here = tiles.nearest(man["x"], man["y"])
            # Of two held directions the newer comes first, and the other takes it round a corner.
            ways = (tiles.WAY_BY_WORD[word] for word in reversed(seat.held))
            way = next(
                (w for w in ways if w.of(here) in sight.open and w.of(here) not in sight.standing), None
            )
            if way and man["action"] == tiles.WAITS and not man["next"]:
                self._feed.link.order(seat.token, f"i{way.word}")

"""Who is playing: people across their lives, the token of each life, and who may create another."""

import itertools
import re
import secrets
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from game.kaboomen.rules.pieces import Man, Tally
from game.net.limits import Bucket

ORDERS_A_SECOND = 100
MOST_PUPILS = 2000
SETTLES_AFTER = 1.0
IDLE_NAMESAKES = 8


@dataclass(eq=False)
class Pupil:
    """A name at an address. The game has no respawn, so this is what a ranking can follow."""

    id: int
    name: str
    address: str
    """Empty for the server's own bots."""
    tally: Tally = field(default_factory=Tally)
    muted: bool = False
    barred_until: float = 0.0
    """Not 0 from its removal until it joins again."""
    has_played: bool = False


@dataclass(eq=False)
class Seat:
    """One life."""

    token: str
    pupil: Pupil
    man: Man
    born: float
    traits: tuple[Hashable, ...]
    """What it is counted under until it shows that somebody plays it."""
    orders: Bucket = field(default_factory=lambda: Bucket(ORDERS_A_SECOND, ORDERS_A_SECOND))

    @property
    def login(self) -> str:
        return f"{self.token},{self.man.id}"


def short(name: str) -> str:
    """A name as the API shows it."""
    return name if len(name) <= 10 else name[:7] + "..."


class Roll:
    def __init__(self) -> None:
        self.pupils: dict[tuple[str, str], Pupil] = {}
        self.seats: dict[str, Seat] = {}
        self.dead: dict[str, Pupil] = {}
        """The newest spent tokens, so that their owners can be told."""
        self._by_man: dict[Man, Seat] = {}
        self._unplayed: Counter[Hashable] = Counter()
        self._ids = itertools.count(1)

    @staticmethod
    def allowances(name: str, address: str, connection: int, floors: int) -> dict[Hashable, int]:
        """How many unplayed players each trait of a request may have.

        A loop repeats a name, numbers it, or keeps one connection. It meets those limits long before the
        address's, which leaves room for a class that shares the address.
        """
        share = max(36, floors // 8)
        return {
            (address, "name", name): IDLE_NAMESAKES,
            (address, "stem", re.sub(r"[\W\d_]", "", name)): share,
            (address, "connection", connection): share,
            address: 2 * share + IDLE_NAMESAKES,
        }

    def exceeded(self, allowances: dict[Hashable, int]) -> list[Hashable]:
        return [trait for trait, most in allowances.items() if self._unplayed[trait] >= most]

    def oldest_unplayed(self, trait: Hashable) -> Man:
        return next(seat.man for seat in self.seats.values() if trait in seat.traits)

    def pupil(self, name: str, address: str) -> Pupil:
        if (address, name) not in self.pupils:
            if len(self.pupils) >= MOST_PUPILS:
                seated = {seat.pupil for seat in self.seats.values()}
                gone = min((p for p in self.pupils.values() if p not in seated), key=lambda p: p.tally.score)
                del self.pupils[gone.address, gone.name]
            self.pupils[address, name] = Pupil(next(self._ids), name, address)
        return self.pupils[address, name]

    def seat(self, pupil: Pupil, man: Man, now: float, traits: tuple[Hashable, ...]) -> Seat:
        # Fifteen digits cannot be guessed, and still survive as a JavaScript number.
        seat = Seat(str(10**14 + secrets.randbelow(9 * 10**14)), pupil, man, now, traits)
        self.seats[seat.token] = self._by_man[man] = seat
        self._unplayed.update(traits)
        return seat

    def reseat(self, seat: Seat, man: Man) -> None:
        del self._by_man[seat.man]
        seat.man, self._by_man[man] = man, seat

    def played(self, seat: Seat, now: float) -> None:
        if now - seat.born >= SETTLES_AFTER:
            seat.pupil.has_played = True
            self._settle(seat)

    def _settle(self, seat: Seat) -> None:
        if seat.traits:
            self._unplayed -= Counter(seat.traits)
            seat.traits = ()

    def unseat(self, man: Man) -> None:
        seat = self._by_man.pop(man)
        self._settle(seat)
        self.dead[seat.token] = self.seats.pop(seat.token).pupil
        if len(self.dead) > MOST_PUPILS:
            del self.dead[next(iter(self.dead))]

    def standings(self) -> list[dict[str, Any]]:
        """Best first. Equal scores share a place."""
        alive = {seat.pupil: seat.man.id for seat in self.seats.values()}
        ranked = (p for p in self.pupils.values() if not p.barred_until)
        shown = (p for p in ranked if p in alive or p.tally.score or (p.has_played and p.tally.deaths))
        rows: list[dict[str, Any]] = []
        for place, pupil in enumerate(sorted(shown, key=lambda p: (-p.tally.score, p.id)), 1):
            tally = pupil.tally
            rows.append(
                {
                    "id": pupil.id,
                    "place": rows[-1]["place"] if rows and rows[-1]["score"] == tally.score else place,
                    "name": pupil.name,
                    "score": tally.score,
                    "kills": tally.kills,
                    "deaths": tally.deaths,
                    "boxes": tally.boxes,
                    "player": alive.get(pupil),
                    "muted": pupil.muted,
                    "bot": not pupil.address,
                }
            )
        return rows

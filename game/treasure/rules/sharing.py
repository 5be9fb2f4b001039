"""One world on several PCs.

The host alone steps the game, and sends its whole state every tick. A guest numbers its inputs and sends
all that the host has not used yet, so a lost message costs nothing. It shows the host's last state with
those inputs played on top, which is why its own runner answers at once.
"""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, TypeAdapter, ValidationError

from game.treasure.rules import controls, world
from game.treasure.rules.game import State, pc_of
from game.treasure.rules.level import TICKS, TILE, Level
from game.treasure.rules.world import MOST_PLAYERS, World

STOP_TICKS = TICKS // 4
SILENT_TICKS = 3 * TICKS // 4
FORGOTTEN_TICKS = 5 * TICKS
MOST_UNUSED = TICKS
MOST_GUESTS = 8
SPARE_INPUTS = 2
"""How many of a guest's inputs may always be waiting before the host works them off."""

Name = Annotated[str, Field(pattern=r"^[a-z0-9]{1,16}$")]
Bits = Annotated[int, Field(ge=-1, le=controls.ALL)]


class Moves(NamedTuple):
    version: Literal["moves1"]
    guest: Name
    last: Annotated[int, Field(ge=0, lt=2**53)]
    """The number of the last tick in `inputs`."""
    inputs: Annotated[
        dict[Name, Annotated[list[Bits], Field(max_length=MOST_UNUSED)]], Field(max_length=MOST_PLAYERS)
    ]
    """For each controller its latest ticks, with -1 while it is silent."""


class News(NamedTuple):
    version: Literal["news1"]
    host: Name
    number: int
    used: dict[str, int]
    """For each guest, its last tick that `state` includes."""
    state: State


_MOVES, _NEWS = TypeAdapter(Moves), TypeAdapter(News)


@dataclass
class _Inbox:
    """One guest's inputs on their way into the game."""

    used: int
    waiting: deque[dict[str, int]] = field(default_factory=deque)
    held: dict[str, int] = field(default_factory=dict)
    quiet: int = 0
    crowded: int = 0

    def add(self, moves: Moves) -> None:
        self.quiet = 0
        missing = moves.last - self.used - len(self.waiting)
        for back in range(min(missing, MOST_UNUSED), 0, -1):
            sent = ((name, ticks[-back]) for name, ticks in moves.inputs.items() if back <= len(ticks))
            self.waiting.append({f"{moves.guest}/{name}": bits for name, bits in sent if bits >= 0})
        self.used += max(0, missing - MOST_UNUSED)

    def take(self) -> dict[str, int]:
        self.quiet += 1
        if not self.waiting:
            held = self.held if self.quiet < STOP_TICKS else dict.fromkeys(self.held, 0)
            return held if self.quiet < SILENT_TICKS else {}
        self.crowded = self.crowded + 1 if len(self.waiting) > SPARE_INPUTS + 1 else 0
        count = 2 if self.crowded > TICKS // 2 else 1
        count = max(count, len(self.waiting) - TICKS // 4)
        self.used += count
        inputs: dict[str, int] = {}
        for _ in range(count):  # Ticks that are used together keep all of their presses.
            later = self.waiting.popleft()
            inputs = {name: bits | inputs.get(name, 0) & ~controls.HELD for name, bits in later.items()}
        self.held = {name: bits & controls.HELD for name, bits in inputs.items()}
        return inputs


class Host:
    def __init__(self, name: str) -> None:
        self._name = name
        self._number = 0
        self._guests: dict[str, _Inbox] = {}

    @property
    def guests(self) -> int:
        return len(self._guests)

    def hear(self, message: bytes) -> None:
        try:
            moves = _MOVES.validate_json(message)
        except ValidationError:
            return
        if moves.guest in self._guests or len(self._guests) < MOST_GUESTS:
            known = max(map(len, moves.inputs.values()), default=1)
            self._guests.setdefault(moves.guest, _Inbox(moves.last - known)).add(moves)

    def inputs(self) -> dict[str, int]:
        """The guests' controllers for one tick."""
        self._guests = {name: box for name, box in self._guests.items() if box.quiet < FORGOTTEN_TICKS}
        return {name: bits for box in self._guests.values() for name, bits in box.take().items()}

    def news(self, state: State) -> bytes:
        self._number += 1
        used = {name: box.used for name, box in self._guests.items()}
        return _NEWS.dump_json(News("news1", self._name, self._number, used, state))


class Guest:
    def __init__(self, name: str, levels: Sequence[Level]) -> None:
        self.name = name
        self._levels = {level.fingerprint: level for level in levels}
        self._tick = 0
        self._unused: deque[dict[str, int]] = deque(maxlen=MOST_UNUSED)
        self._awake: list[str] = []
        self._news: News | None = None
        self._quiet = SILENT_TICKS
        self.state: State | None = None
        """What to show. It is None until the host is heard, and while its level is not among ours."""

    @property
    def hears_host(self) -> bool:
        return self._quiet < SILENT_TICKS

    @property
    def level(self) -> Level | None:
        return self._levels.get(self._news.state.fingerprint) if self._news else None

    def hear(self, message: bytes) -> None:
        try:
            news = _NEWS.validate_json(message)
        except ValidationError:
            return
        last = self._news
        newer = last and news.host == last.host and news.number > last.number
        if (newer or not self.hears_host) and self._makes_sense(news.state):
            self._news, self._quiet = news, 0

    def _makes_sense(self, state: State) -> bool:
        runners, level = state.world.runners, self._levels.get(state.fingerprint)
        numbers = [number for runner in runners for number in (runner.x, runner.y, runner.vx, runner.vy)]
        return (
            len(state.seats) == len(runners) <= MOST_PLAYERS
            and 0 <= state.world.who < max(1, len(runners))
            and 0 <= state.choice < len(state.stars)
            and all(abs(number) < 2000 * TILE for number in numbers)
            and not (level and state.world.squashed >> len(level.movers))
        )

    def step(self, inputs: Mapping[str, int]) -> bytes:
        """One tick with this PC's controllers. Returns the message for the host."""
        self._tick += 1
        self._quiet += 1
        for name, bits in inputs.items():
            if bits & controls.JOIN and name not in self._awake:
                seated = self.state.seats if self.state else ()
                ours = [old for old in self._awake if any(f"{self.name}/{old}" == s[0] for s in seated)]
                spare = [old for old in self._awake if old not in ours]
                self._awake = [*ours, name, *spare][:MOST_PLAYERS]
        self._unused.append(dict(inputs))
        if self._news and self.hears_host:
            used = self._news.used.get(self.name, 0)
            while len(self._unused) > max(1, self._tick - used):
                self._unused.popleft()
            self.state = self._predicted(self._news.state, self.level) if self.level else None
        ticks = {name: [tick.get(name, -1) for tick in self._unused] for name in self._awake}
        return _MOVES.dump_json(Moves("moves1", self.name, self._tick, ticks))

    def _predicted(self, state: State, level: Level) -> State:
        ours = {
            index: seat.controller.partition("/")[2]
            for index, seat in enumerate(state.seats)
            if pc_of(seat.controller) == self.name
        }
        if not (state.running and ours):
            return state
        guess: World = state.world
        for tick in self._unused:
            inputs = [tick.get(ours[n], 0) if n in ours else seat.held for n, seat in enumerate(state.seats)]
            guess = world.step(level, guess, inputs, ours)
        return state._replace(world=guess)

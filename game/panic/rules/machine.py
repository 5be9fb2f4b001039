"""The whole console: the game, and the menu, demo and test that take its place at times."""

import math
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from game.devices.console import ConsoleFace, Layout
from game.panic.rules.demo import Demo
from game.panic.rules.faces import console_face
from game.panic.rules.game import Game
from game.panic.rules.menu import Item, option_items
from game.panic.rules.options import MODES, Options
from game.panic.rules.station import Station
from game.panic.rules.tester import Tester
from game.panic.rules.text import rows

# How long the start button is held to open the menu, to change a value in it, and to leave a test
# or a round that has no clock.
OPEN_SECONDS, CHANGE_SECONDS, LEAVE_SECONDS = 1.0, 0.6, 3.0
MENU_IDLE_SECONDS = 30.0


class Hold(NamedTuple):
    station: Station
    due: float
    tap: bool
    """Whether letting go now counts as a tap."""


class Machine:
    def __init__(
        self, layouts: Iterable[Layout], options: Options, rng: Random, extras: Sequence[Item] = ()
    ) -> None:
        """`extras` are menu items for what lies outside the rules, such as the volume."""
        self.game = Game(layouts, options, rng)
        self.items = [*option_items(options), *extras, Item("Hardware test", lambda _: self.start_test())]
        self.demo: Demo | None = None
        self.tester: Tester | None = None
        self.menu_at: int | None = None
        """The item that the displays show. One past the last is the way out."""
        self._leave = Item("Leave the menu", lambda _: self.stop())
        self._rng = rng
        self._now = 0.0
        self._hold: Hold | None = None
        self._menu_until = 0.0

    def start_demo(self) -> None:
        self.stop()
        layouts = [station.layout for station in self.game.stations.values()]
        self.demo = Demo(layouts, self.game.options, self._rng, self._now)

    def start_test(self) -> None:
        self.stop()
        self.tester = Tester(self.game.stations, self.game.options.strip_length, self._now)

    def stop(self) -> None:
        """Ends whatever runs: a round, the menu, the demo or the test."""
        self.game.finish(self._now)
        self.game.ready.clear()
        if self.demo and self.game.options.mode.name == "demo":
            self.game.options.mode = MODES[0]
        self.demo = self.tester = self.menu_at = self._hold = None

    def move(self, key: str, control: int, position: int, now: float) -> None:
        self.tick(now)
        station = self.game.stations[key]
        if self.demo or self.tester or self.menu_at is not None:
            act = station.set(control, position)
            if self.tester:
                self.tester.saw(key, control, act)
                self.game.cues += [station.controls[control].kind] if act else []
            elif act and (self.demo or control == station.layout.arm):
                self.stop()
                self.game.cues.append("armingSwitch" if station.armed else "menu")
            elif act and control != station.menu_button:
                self._change(now)
        else:
            self.game.move(key, control, position, now)
        if control == station.menu_button:
            self._follow_menu_button(station, bool(position), now)
        self.tick(now)

    def _follow_menu_button(self, station: Station, down: bool, now: float) -> None:
        hold, self._hold = self._hold, None
        round_ = self.game.playing
        if not down:
            if hold and hold.tap and self.menu_at is not None:
                self._open((self.menu_at + 1) % (len(self.items) + 1), now)
        elif self.menu_at is not None:
            self._hold = Hold(station, now + CHANGE_SECONDS, tap=True)
        elif self.tester or (round_ and not round_.timed and station.key in round_.team_of):
            self._hold = Hold(station, now + LEAVE_SECONDS, tap=False)
        elif self.game.phase == "lobby" and not station.armed:
            self._hold = Hold(station, now + OPEN_SECONDS, tap=False)

    def _open(self, item: int, now: float) -> None:
        self.menu_at, self._menu_until = item, now + MENU_IDLE_SECONDS
        self.game.cues.append("menu")

    def _change(self, now: float) -> None:
        assert self.menu_at is not None
        self._open(self.menu_at, now)
        [*self.items, self._leave][self.menu_at].change(1)

    def tick(self, now: float) -> None:
        self._now = now
        if self._hold and now >= self._hold.due:
            self._held(self._hold.station, now)
        if self.menu_at is not None and now >= self._menu_until:
            self.stop()
        if self.demo:
            self.demo.tick(now)
            self.game.cues += self.demo.game.cues
            self.demo.game.cues.clear()
        elif not self.tester and self.menu_at is None:
            self.game.tick(now)
            if self.game.playing and self.game.playing.mode.name == "demo":
                self.game.finish(now)
                self.game.round = None
                self.start_demo()

    def _held(self, station: Station, now: float) -> None:
        self._hold = None
        round_ = self.game.playing
        if self.menu_at is not None:
            repeats = self.menu_at < len(self.items) and self.items[self.menu_at].value
            self._change(now)
            self._hold = Hold(station, now + CHANGE_SECONDS, tap=False) if repeats else None
        elif self.tester or (round_ and not round_.timed):
            self.stop()
        elif self.game.phase == "lobby":
            self.stop()
            self._open(0, now)

    def face(self, now: float) -> ConsoleFace:
        show = self.demo or self.tester
        face = show.face(now) if show else console_face(self.game, now)
        if self.menu_at is None:
            return face
        item = [*self.items, self._leave][self.menu_at]
        heading = f"MENU {self.menu_at + 1} of {len(self.items) + 1}"
        if item.value:
            text = rows(heading, item.label[:20], f"< {item.value()[:16]} >", "Tap:next Hold:change")
        else:
            text = rows(heading, item.label[:20], "", "Tap:next  Hold:do it")
        return face._replace(
            stations={k: s._replace(rows=text, mood="idle") for k, s in face.stations.items()}
        )

    def next_wake(self, now: float) -> float:
        """When the console next changes with no input."""
        return min(
            (self.demo or self.tester or self.game).next_wake(now),
            self._hold.due if self._hold else math.inf,
            self._menu_until if self.menu_at is not None else math.inf,
        )

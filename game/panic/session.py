"""Runs the rules in real time. An input is answered on the thread that brought it, not at the next frame."""

import contextlib
import logging
import math
import threading
import time
from collections.abc import Callable, Iterator, Mapping

from game.devices.console import ConsoleFace, Panel
from game.devices.ports import Speaker
from game.panic.rules.machine import Machine
from game.panic.scores import ScoreBook

log = logging.getLogger("roomcade")


class Session:
    """The `Controls` port."""

    def __init__(
        self,
        machine: Machine,
        speaker: Speaker,
        scores: ScoreBook,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.machine = machine
        self.scores = scores
        self.panels: list[Panel] = []
        self.face = ConsoleFace({})
        self._speaker = speaker
        self._clock = clock
        self._lock = threading.Condition()
        self._wake_at = math.inf
        self._closed = False
        self._timer = threading.Thread(target=self._keep_time, name="panic clock", daemon=True)
        machine.game.best = scores.best()

    def start(self) -> None:
        """Call once the panels are plugged in."""
        with self.changing():
            self._timer.start()

    @contextlib.contextmanager
    def changing(self) -> Iterator[float]:
        """Holds the machine for a change and gives the time. Afterwards every panel shows the outcome."""
        with self._lock:
            now = self._clock()
            self.machine.tick(now)
            yield now
            self.machine.tick(now)
            self._publish(now)

    def _publish(self, now: float) -> None:
        game = self.machine.game
        face = self.machine.face(now)
        if face != self.face:
            self.face = face
            for panel in self.panels:
                panel.show(face)
        for cue in game.cues:
            self._speaker.play(f"panic/{cue}")
        for result in game.results:
            self.scores.add(result)
        game.cues.clear()
        game.results.clear()
        before, self._wake_at = self._wake_at, self.machine.next_wake(now)
        if self._wake_at < before:
            self._lock.notify()

    def _keep_time(self) -> None:
        with self._lock:
            while not self._closed:
                if (wait := self._wake_at - self._clock()) > 0:
                    self._lock.wait(None if wait == math.inf else wait)
                else:
                    with self.changing():
                        pass

    def move(self, station: str, control: int, position: int) -> None:
        with self.changing() as now:
            self.machine.move(station, control, position, now)
        log.debug("station %s, input %s: %s", station, control, position)

    def touch(self, station: str, control: int, position: int) -> bool:
        with self._lock:
            if self.machine.demo:  # The screen shows the demo's controls, so this touch only ends it.
                with self.changing():
                    self.machine.stop()
                return True
            if self.machine.game.stations[station].real:
                return False
            self.move(station, control, position)
            return True

    def plugged(self, station: str, positions: Mapping[int, int]) -> None:
        with self.changing() as now:
            game = self.machine.game
            game.stations[station].real = True
            game.place(station, positions, now)
            game.resume(station, "board", now)

    def unplugged(self, station: str) -> None:
        with self.changing() as now:
            game = self.machine.game
            game.stations[station].real = False
            game.pause(station, "board", now)
            game.ready.discard(station)
            controls = game.stations[station].layout.controls
            # In a round the switches stay as they were, for the on-screen panel to take over. Otherwise
            # the station disarms, or the others would wait for it.
            arm = game.stations[station].layout.arm
            let_go = [c.id for c in controls if c.kind == "button" or (c.id == arm and not game.pauses)]
            game.place(station, dict.fromkeys(let_go, 0), now)

    def display_changed(self, station: str, working: bool) -> None:
        with self.changing() as now:
            game = self.machine.game
            (game.resume if working else game.pause)(station, "display", now)

    def close(self) -> None:
        """A round in progress ends here and keeps its score."""
        with self._lock:
            self._closed = True
            self.panels = []
            self.machine.tick(self._clock())
            self.machine.stop()
            for result in self.machine.game.results:
                self.scores.add(result)
            self.machine.game.results.clear()
            self._lock.notify()
        if self._timer.is_alive():
            self._timer.join()
        self.scores.close()

"""The window's loop: waits for an event or a scene's next frame, then draws what changed."""

import math
import time
from typing import Literal

import pygame

from game.notices import Notices
from game.shell import bar, events, overlays, parts
from game.shell.audio import VOLUME_STEP, Audio
from game.shell.display import Display
from game.shell.events import Event, Key, Pad, Text
from game.shell.menu import Menu, Row
from game.shell.pads import Pads
from game.shell.scene import NEVER, Scene

# A flood of events, such as a 1 kHz mouse, is handled at once but drawn no more often than this.
SHORTEST_FRAME = 1 / 125
# Python runs signal handlers only between waits, so Ctrl-C takes at most this long.
LONGEST_WAIT = 0.5
Overlay = Literal["pause", "help"] | None


class App:
    def __init__(self, display: Display, audio: Audio, notices: Notices) -> None:
        self.display = display
        self.audio = audio
        self.pads = Pads()
        self.scenes: list[Scene] = []
        self.overlay: Overlay = None
        self._notices = notices
        self._fresh = True
        self._size = (0, 0)
        self._due = 0.0
        self._drawn = -NEVER
        self._behind: pygame.Surface | None = None
        self._pause_menu = Menu()
        self._bar: bar.BarState | None = None
        self._buttons: list[tuple[pygame.Rect, int]] = []
        self._typing: bool | None = None
        notices.on_change = events.wake

    def push(self, scene: Scene) -> None:
        scene.window = self
        self.scenes.append(scene)
        scene.start()
        self.refresh()

    def pop(self) -> None:
        self._show(None)
        self.scenes.pop().close()
        self.refresh()

    def refresh(self) -> None:
        self._fresh = True
        self._due = 0.0

    def run(self, until: float = NEVER) -> None:
        """Returns when the last scene is left, or at the time given."""
        while self.scenes and (now := time.monotonic()) < until:
            due = max(self._due, self._drawn + SHORTEST_FRAME)
            if now >= due:
                self.frame(now)
            elif (event := pygame.event.wait(_milliseconds(min(due, until) - now))).type != pygame.NOEVENT:
                self.take(event)
            for event in pygame.event.get():
                self.take(event)

    def close(self) -> None:
        while self.scenes:
            self.pop()

    def take(self, event: pygame.Event) -> None:
        """Acts on one SDL event."""
        self._due = 0.0
        if event.type == pygame.QUIT:
            self.close()
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self.refresh()
        for translated in (events.translate(event, self._size), *self.pads.translate(event)):
            if translated:
                self.handle(translated)

    def handle(self, event: Event) -> None:
        if not self.scenes:
            return
        scene = self.scenes[-1]
        if self._command(self._key_for(event, scene)):
            return
        if isinstance(event, Text) and not scene.typing:
            return
        if self.overlay is None or events.released(event):
            scene.handle(event)
        elif self.overlay == "pause":
            if self._pause_menu.handle(event, self._pause_rows()):
                self.audio.play("shell/move")
                self.refresh()
        elif events.clicked(event) or isinstance(event, Key | Pad):
            self._show(None)

    def _key_for(self, event: Event, scene: Scene) -> int | None:
        """The key that the event is, or stands for."""
        if isinstance(event, Key) and event.down:
            return event.key
        if isinstance(event, Pad) and event.down and (self.overlay or not scene.owns_pads):
            if event.button == "start":
                return pygame.K_F2 if scene.pausable else None
            # A pad goes back but never quits: a cabinet may have no keyboard to start again with.
            if event.button == "east" and (self.overlay or (not scene.pausable and len(self.scenes) > 1)):
                return pygame.K_ESCAPE
        if pos := events.clicked(event):
            return next((key for rect, key in self._buttons if rect.collidepoint(pos)), None)
        return None

    def _command(self, key: int | None) -> bool:
        scene = self.scenes[-1]
        if key == pygame.K_ESCAPE:
            self.audio.play("shell/back")
            if self.overlay:
                self._show(None)
            elif not scene.back():
                self.pop()
        elif key == pygame.K_F1:
            self._show(None if self.overlay == "help" else "help")
        elif key in (pygame.K_F2, pygame.K_PAUSE) and scene.pausable:
            self._show(None if self.overlay == "pause" else "pause")
        elif key in (pygame.K_F3, pygame.K_F4):
            self._change_volume(1 if key == pygame.K_F4 else -1)
        elif key == pygame.K_F11:
            self.display.toggle_fullscreen()
        else:
            return False
        if key not in (pygame.K_ESCAPE, pygame.K_F3, pygame.K_F4):
            self.audio.play("shell/move")
        self.refresh()
        return True

    def _change_volume(self, step: int) -> None:
        self.audio.set_volume(self.audio.volume + step * VOLUME_STEP)
        self.audio.play("shell/move")

    def _pause_rows(self) -> list[Row]:
        return [
            Row("Resume", lambda _: self._show(None)),
            Row("Volume", self._change_volume, str(self.audio.volume)),
            Row(
                "Full screen",
                lambda _: self.display.toggle_fullscreen(),
                "On" if self.display.fullscreen else "Off",
            ),
            Row("Controls", lambda _: self._show("help")),
            Row("Leave the game", lambda _: self.pop()),
        ]

    def _show(self, overlay: Overlay) -> None:
        if bool(overlay) != bool(self.overlay):
            self.scenes[-1].set_paused(bool(overlay))
        self.overlay = overlay
        self._behind = None
        self._pause_menu.selected = 0
        self.refresh()

    def frame(self, now: float) -> None:
        """Draws one frame and puts it on screen."""
        surface, scene = self.display.surface, self.scenes[-1]
        if surface.size != self._size:
            self._size, self._behind, self._fresh = surface.size, None, True
        foot = surface.get_rect(height=bar.height(surface.size), bottom=surface.height)
        canvas = surface.subsurface((0, 0, surface.width, max(1, foot.top)))
        state = bar.BarState(
            "Back" if self.overlay else scene.escape,
            ("Resume" if self.overlay == "pause" else "Pause") if scene.pausable else None,
            self.audio.volume if self.audio.working else None,
            tuple(self._notices.texts()),
        )
        fresh, self._fresh = self._fresh or bool(self.overlay and state != self._bar), False
        dirty = [] if self.overlay else scene.draw(canvas, now, fresh)
        if self.overlay and fresh:
            self._draw_overlay(canvas, scene, now, state)
        if fresh or state != self._bar:
            self._bar, self._buttons = state, bar.draw(surface, foot, state)
            dirty.append(foot)
        if dirty:
            pygame.display.update([surface.get_rect()] if fresh else dirty)
        if scene.typing != self._typing:
            self._typing = scene.typing
            (pygame.key.start_text_input if scene.typing else pygame.key.stop_text_input)()
        self._drawn = now
        self._due = 0.0 if self._fresh else NEVER if self.overlay else scene.next_frame(now)

    def _draw_overlay(self, canvas: pygame.Surface, scene: Scene, now: float, state: bar.BarState) -> None:
        if self._behind is None:
            scene.draw(canvas, now, True)
            parts.dim(canvas)
            self._behind = canvas.copy()
        canvas.blit(self._behind, (0, 0))
        if self.overlay == "pause":
            overlays.draw_pause(canvas, self._pause_menu, self._pause_rows())
        else:
            overlays.draw_help(canvas, scene, state.notices)


def _milliseconds(seconds: float) -> int:
    return max(1, math.ceil(min(seconds, LONGEST_WAIT) * 1000))

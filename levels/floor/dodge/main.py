"""Dodge the shots that come from the right, in waves that grow thicker."""

import math

import numpy as np

from game.floor.kit import ACTION, GOLD, GREY, RED, WHITE, Canvas, Game, Player, clamp, shade, sprite

SHIP = sprite("##./.##/##.")
BOMB = sprite(".#./###/.#.")
FLY, BLAST_RADIUS = 22, 16
MOVES = np.array([(dx, dy) for dx in (0, -1, 1) for dy in (0, -1, 1)])


class Dodge(Game):
    lives = 3

    def start(self) -> None:
        self.shots = np.zeros((0, 4))
        """A row a shot: x, y, and the speed along each."""
        self.bombs = dict.fromkeys(self.players, True)
        self.reload: tuple[float, float] | None = None
        self.next_wave = 0.5
        for player in self.players:
            player.x, player.y = player.number * self.width // 12, (self.height - 3) * player.number // 5

    def press(self, player: Player, button: str) -> None:
        if button in ACTION and self.bombs[player]:
            self.bombs[player] = False
            self.shots = self.shots[np.hypot(*(self.shots[:, :2] - (player.x, player.y)).T) > BLAST_RADIUS]
            self.burst(player.x + 1, player.y + 1, WHITE, 30)
            self.sound("smash")
        elif button in ACTION:
            self.sound("bump", player)

    def think(self, player: Player) -> None:
        """Tries each way to fly, against where the shots will soon be."""
        if self.random.random() < 0.2:
            return
        places = np.clip(MOVES * 2.5 + (player.x, player.y), 0, (self.width - 3, self.height - 3)) + 1.5
        soon = self.shots[:, :2] + self.shots[:, 2:] * 0.25
        apart = places[:, None] - soon
        danger = (1 / (0.3 + (apart[..., 0] / 2.5) ** 2 + apart[..., 1] ** 2) ** 2).sum(axis=1)
        home = (player.number * self.width / 12, self.height * player.number / 5)
        goal = self.reload if self.reload and not self.bombs[player] else home
        danger += np.abs(places - goal).sum(axis=1) * 0.002
        player.steer(*MOVES[danger.argmin()])
        if danger.min() > 1:
            self.press(player, "a")

    def wave(self) -> list[tuple[float, float, float, float]]:
        speed, y = (14 + self.time / 5) * (self.width / 72) ** 0.5, self.random.uniform(0, self.height)
        kind = self.random.randrange(min(4, 1 + int(self.time / 5)))
        if kind == 0:
            rows = self.random.sample(range(self.height), 2 + self.height // 12)
            return [(self.width + self.random.uniform(0, 14), row + 0.5, -speed, 0) for row in rows]
        if kind == 1:
            return [(self.width, y, -speed * math.cos(a / 6), speed * math.sin(a / 6)) for a in range(-2, 3)]
        if kind == 2:
            target = self.random.choice(self.alive)
            slope = (target.y + 1.5 - y) / max(12, self.width - target.x)
            return [
                (self.width + 3 * n, y - 3 * n * slope, -1.4 * speed, 1.4 * speed * slope) for n in range(4)
            ]
        return [
            (self.width, row + 0.5, -0.8 * speed, 0) for row in range(0, self.height, 2) if abs(row - y) > 5
        ]

    def step(self, dt: float) -> None:
        if self.time >= self.next_wave:
            self.next_wave = self.time + max(0.3, 1.3 - self.time / 70)
            self.shots = np.vstack([self.shots[self.shots[:, 0] > -2], *self.wave()])
        self.shots[:, :2] += self.shots[:, 2:] * dt
        if self.every(12):
            self.reload = (self.width, self.random.uniform(1, self.height - 4))
        if self.reload:
            self.reload = (self.reload[0] - 11 * dt, self.reload[1]) if self.reload[0] > -3 else None
        for player in self.alive:
            player.x = clamp(player.x + player.dx * FLY * dt, 0, self.width - 3)
            player.y = clamp(player.y + player.dy * FLY * dt, 0, self.height - 3)
            player.score = int(self.time)
            middle = (int(player.x) + 1.5, int(player.y) + 1.5)
            if (np.abs(self.shots[:, :2] - middle).max(axis=1) < 1.3).any():
                self.hurt(player)
            if self.reload and math.dist(self.reload, (player.x, player.y)) < 3 and not self.bombs[player]:
                self.bombs[player], self.reload = True, None
                self.sound("coin", player)

    def draw(self, canvas: Canvas) -> None:
        for star in range(10):
            x = (star * 29 - self.time * (3 + star % 3 * 2)) % self.width
            canvas.dot(x, star * 11 % self.height, shade(GREY, 0.3))
        for back, colour in ((0.08, shade(RED, 0.4)), (0, shade(RED, 1.25))):
            for x, y in (self.shots[:, :2] - self.shots[:, 2:] * back).tolist():
                canvas.dot(x, y, colour)
        if self.reload:
            canvas.stamp(BOMB, *self.reload, GOLD)
        for player in self.alive:
            self.draw_player(canvas, player, SHIP)
            if self.bombs[player]:
                canvas.dot(player.x + 1, player.y + 1, WHITE)
